import { expect, test } from "vitest";
import { deformKeysOf } from "../../../core/features/deforms/deform-index";
import { attachmentAt } from "../../../core/rig/attachments";
import { officialRig } from "../../runtime/official";
import { KNIGHT, marked } from "./marked-rig";

test("a weighted vertex's move is as long as the official runtime makes it", () => {
	const { ik, ...knight } = JSON.parse(KNIGHT);
	Object.assign(knight.bones[1], { rotation: 40, scaleX: 2, shearY: 15 });
	knight.animations.wave.bones = {};
	const text = JSON.stringify(knight);
	const official = officialRig("4.2", text, null);
	const cape = (animation) => official.pose(animation, 1).slots.find(({ name }) => name === "back").vertices;
	const [before, after] = [cape(undefined), cape("wave")];

	const { rig } = marked(text);
	const { keys } = deformKeysOf(rig, attachmentAt(rig, { skin: "default", slot: "back", key: "cape" }));
	const move = (vertex) => Math.hypot(...[0, 1].map((axis) => after[vertex * 2 + axis] - before[vertex * 2 + axis]));
	expect([...keys[1].distances]).toEqual([Number.NaN, expect.closeTo(move(1), 3), expect.closeTo(move(2), 3)]);
});
