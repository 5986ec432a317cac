import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { buildScene } from "../../../core/preview/scene";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { previewEdits } from "../../../core/refactor/refactor";
import { withEditsInAnimation } from "../../../core/refactor/with-edits-in-animation";
import { FLAG_DEFORM, POLE_TIMELINES } from "../../../core/rules/example-places";
import { applyEdits } from "../../../core/text/apply-edits";
import { smallRigWith } from "../../support/small-rig";

const at = { animation: "wave", time: 0.25 };
const pose = Array(5).fill({ a: 1, b: 0, c: 0, d: 1 });
const attachment = { skin: "default", slot: "cloth", key: "sail" };
const dragVertex = { kind: "dragVertices", at, attachment, vertices: [1], by: { x: 7, y: 0 }, pose };
const dragBone = { kind: "dragBone", bone: "tip", change: { translate: { x: 3, y: 4 } }, pose };
const editsOf = ({ rig }, intent, version = 1) => previewEdits(rig, 1, { version, intent });

describe.each(FORMAT_VERSIONS)("a drag on a %s rig shows the scene of the edited text", (version) => {
	const faulty = {
		[`${POLE_TIMELINES}/translate`]: [{ x: 1 }, { time: 1, x: "far" }],
		// Only a skin that the scene does not hold has it, which is no fault.
		"/animations/wave/slots/fx/attachment": [{ name: "flake" }],
		"/skins/1/attachments/fx/flake": { width: 1, height: 1 },
	};
	test.each([
		["a vertex in an empty animation", {}, dragVertex],
		["a vertex beside a fault", faulty, dragVertex],
		["a bone's key", faulty, { ...dragBone, at }],
		["a bone in the setup pose", faulty, dragBone],
		["a vertex, with no stated version", { ...faulty, "/skeleton": {} }, dragVertex],
	])("for %s", (_, changes, intent) => {
		const text = smallRigWith(changes, version);
		const document = new RigDocument(text);
		const selection = { skins: [], animations: ["wave"], timelines: true };
		const before = buildScene(document, selection);
		const edits = editsOf(document, intent);
		const shown = buildScene(document, selection, edits);
		expect(shown.scene).not.toEqual(before.scene);
		expect(shown).toEqual(buildScene(new RigDocument(applyEdits(text, edits)), selection));
		expect(buildScene(document, selection)).toEqual(before);
	});
});

test("a drag that is refused, or is for another version, has no edits", () => {
	const document = new RigDocument(smallRigWith({}));
	expect(editsOf(document, dragVertex, 2)).toEqual([]);
	expect(editsOf(document, { ...dragVertex, vertices: [99] })).toEqual([]);
});

describe("edits in an animation", () => {
	const document = new RigDocument(smallRigWith({ [FLAG_DEFORM]: [{}] }));
	const { rig } = document;
	const { start, end } = rig.animations.get("wave").node;

	test("leave every other part as the same object, so that nothing else is checked again", () => {
		const edited = withEditsInAnimation(rig, editsOf(document, dragVertex));
		expect(edited.bones).toBe(rig.bones);
		expect(edited.animations.get("rest")).toBe(rig.animations.get("rest"));
		expect(edited.animations.get("wave").node.text).toContain('"sail"');
	});

	test.each([
		["break its syntax", { start: start + 1, end: start + 1, text: "[" }],
		["repeat a member", { start: start + 1, end: start + 1, text: '"attachments": {},' }],
		["add another animation", { start: end, end, text: ', "more": {}' }],
	])("take no short cut when they %s", (_, edit) => {
		expect(withEditsInAnimation(rig, [edit])).toBeUndefined();
	});

	test("that would break a runtime are left out of the scene", () => {
		const text = '"drawOrder": [{ "offsets": [{ "slot": "fx", "offset": -1 }, { "slot": "cloth", "offset": 1 }] }],';
		const { scene } = buildScene(document, { skins: [], animations: ["wave"] }, [
			{ start: start + 1, end: start + 1, text },
		]);
		expect(scene.animations[0].json).not.toContain("drawOrder");
	});
});
