import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { deformKeysOf, movesOfVertex } from "../../../core/features/deforms/deform-keys";
import { moveOf, movesOf } from "../../../core/features/deforms/key-moves";
import { attachmentAt } from "../../../core/rig/attachments";
import { officialRig } from "../../runtime/official";
import { smallRigWith } from "../../support/small-rig";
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
	const { key, shape } = keys[1];
	const moves = [1, 2].map((vertex) => ({ vertex, distance: expect.closeTo(move(vertex), 3) }));
	expect(movesOf(key, shape)).toEqual(moves);
	expect([0, 1, 2].map((vertex) => moveOf(key, shape, vertex))).toEqual([undefined, ...moves]);
	expect([-1, 1.5, 3].map((vertex) => moveOf(key, shape, vertex))).toEqual([undefined, undefined, undefined]);
});

test("the moves of a long timeline follow edits to its keys and to the bones", () => {
	const deform = Array.from({ length: 4000 }, (_, at) => ({ time: at, offset: 2, vertices: [4, 9, 4, at + 0.25] }));
	const text = smallRigWith({ "/animations/wave/attachments/default/cloth/sail/deform": deform });
	const document = new RigDocument(text);
	const distancesIn = ({ rig }) =>
		movesOfVertex(deformKeysOf(rig, attachmentAt(rig, { skin: "default", slot: "cloth", key: "sail" })).keys, 1).map(
			({ distance }) => distance,
		);
	for (const [before, after] of [
		["2000.25", "7.25"],
		["2001.25", "8.25"],
		["[4,9,4,8.25]", "[1,9,4,8.25]"],
		['"length": 40', '"scaleY": 3'],
	]) {
		const old = distancesIn(document);
		const start = document.source.toString().indexOf(before);
		document.edit({ start, end: start + before.length, text: after });
		expect(distancesIn(document)).not.toEqual(old);
		expect(distancesIn(document)).toEqual(distancesIn(new RigDocument(document.source.toString())));
	}
});
