import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { buildScene } from "../../../core/preview/scene";
import { smallRigWith } from "../../support/small-rig";
import { edit } from "./judge";

// npm has no 3.8 runtime. Each rig with a caveat was seen to pose differently in the official one, and each without alike.

const ONLY_TURNS = { translateMix: 0, scaleMix: 0, shearMix: 0 };
const lean = (bone, settings) => ({ name: "lean", bones: [bone], target: "goal", ...ONLY_TURNS, ...settings });
const ride = (settings) => ({ name: "ride", order: 1, target: "track", spacing: 20, ...settings });
const UNDONE = { "/ik/0/bones": ["tip"], "/transform/0": lean("pole", { order: 1 }) };
const LEANING_FIRST = { "/ik/0/order": 1, "/transform/0": lean("tip", { rotation: 40 }) };

const caveatsOf = (changes) => edit(smallRigWith(changes, "3.8"), { kind: "upgrade", to: "4.0" }).sideEffects;

test.each([
	[/^IK constraint "aim" was undone in 3.8 by transform constraint "lean", which moves a bone above/, UNDONE],
	[/"lean" was undone in 3.8 by IK constraint "aim", while that has a mix of 0/, { ...LEANING_FIRST, "/ik/0/mix": 0 }],
	[/"lean" was undone in 3.8 by IK/, { ...LEANING_FIRST, "/animations/wave/ik/aim": [{ mix: 0 }] }],
	[/"aim" puts bone "tip" at a y of 0/, { "/ik/0/stretch": true, "/bones/2/y": 5 }],
	[
		/"aim" puts bone "tip" at a y of 0/,
		{ "/animations/wave": { ik: { aim: [{ stretch: true }] }, bones: { tip: { translate: [{ y: 5 }] } } } },
	],
	[/"aim" stretches along y too/, { "/ik/0/stretch": true, "/ik/0/uniform": true, "/bones/3/y": 200 }],
	[/"lean" ignored a scale mix below 0/, { "/transform/0": lean("tip", { order: 1, scaleMix: -0.5, scaleX: 1 }) }],
	[/"lean" copied no local shear/, { "/transform/0": lean("tip", { order: 1, local: true, shearMix: 1, shearY: 30 }) }],
	[
		/"ride" left no space/,
		{
			"/path/0": ride({ bones: ["goal"], rotateMode: "chainScale" }),
			"/skins/0/attachments/track/rail/vertices/9": 40,
		},
	],
])("an upgrade lists %s", (caveat, changes) => {
	expect(caveatsOf(changes)).toEqual([expect.stringMatching(caveat)]);
});

test.each([
	["a constraint that comes after the one above it", { ...UNDONE, "/ik/0/order": 1, "/transform/0/order": 0 }],
	["IK that is never mixed out", LEANING_FIRST],
	["a straight chain that stretches", { "/ik/0/stretch": true, "/bones/3/y": 200 }],
	["a bent chain that does not", { "/bones/2/y": 5 }],
	["a last bone with no length along the tangent", { "/path/0": ride({ bones: ["goal"] }) }],
])("it lists nothing for %s", (_, changes) => {
	expect(caveatsOf(changes)).toEqual([]);
});

const noticeOf = (text, selection?) => buildScene(new RigDocument(text), selection).scene.versionNotice;

test("the preview warns of a stretching chain that 4.0 straightens by a unit or more", () => {
	const stretchy = (y, keyed) =>
		smallRigWith(
			{ "/ik/0/stretch": true, "/bones/2/y": y, "/animations/wave/bones/tip/translate": [{ y: keyed }] },
			"3.8",
		);
	const warning = `3.8 leaves a bone off its parent's axis in IK "aim", but this pose from 4.0 lines up the two.`;
	expect([stretchy(-5, 5), stretchy(0, -5), stretchy(0.07, 0.5)].map((it) => noticeOf(it))).toEqual([
		warning,
		warning,
		undefined,
	]);
	expect(noticeOf(stretchy(0, -5), { skins: [], animations: [] })).toBeUndefined();
});

test("the preview warns of a constraint that only 3.8 undoes", () => {
	const text = smallRigWith(UNDONE, "3.8");
	expect(noticeOf(text)).toBe('3.8 undoes constraint "aim", but this pose from 4.0 does not.');
	expect(noticeOf(edit(text, { kind: "upgrade", to: "4.0" }).text)).toBeUndefined();
	expect(noticeOf(smallRigWith({}, "3.8"))).toBeUndefined();
});
