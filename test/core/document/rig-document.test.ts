import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAtlas } from "../../../core/atlas/parse-atlas";
import { RigDocument } from "../../../core/document/rig-document";
import { LARGE_EDITED_SECTION, LARGE_SECTION } from "../../../core/json/placed-scan";
import { allAttachments } from "../../../core/rig/attachments";
import { checkRig } from "../../../core/rules/check-rig";
import { FLAG, FLAG_DEFORM } from "../../../core/rules/example-places";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything } from "../../fixtures/everything";
import { smallRig, smallRigWith } from "../../support/small-rig";

const typed = fc.constantFrom(...'{}[]",:-19x', "", "", "//", "\n", '"time": 9, ', '}, "new": {');
const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 3, 400), typed), { minLength: 1, maxLength: 5 });
/** White space makes an animation, and some of what is in it, long enough to be scanned and checked in parts. */
function withLongAnimation(length = LARGE_SECTION) {
	const padding = " ".repeat(length);
	const keys = '[ { "curve": [ 0.2, 0, 0.8, 1 ] }, { "time": 1, "note": 1 } ]';
	const bones = `{ "pole": { "rotate": ${keys}, "scalex": ${keys.replace("[", `[${padding}`)} }, "tp": { "rotate": [] }, "tip": 1 }`;
	const attachments = `{ "default": { "cloth": { "flag": { "deform": ${keys} }, "sail": { "deform": [ { "offset": 3, "vertices": [ 1, 2 ] } ] } } } }`;
	return smallRigWith({
		"/animations": `{ "wave": { "bones": ${bones}, "attachments": ${attachments}, "events": [] } }`,
	});
}

const rigs = fc.constantFrom(
	withLongAnimation(),
	withLongAnimation(),
	withLongAnimation(LARGE_EDITED_SECTION),
	everything("4.3").text,
	smallRigWith({}),
	smallRigWith({ "/skeleton": {} }, "4.0"),
);

test("the analysis after any series of edits equals a fresh one", () => {
	fc.assert(
		fc.property(rigs, edits, fc.boolean(), (first, series, checksBetween) => {
			const document = new RigDocument(first);
			let text = first;
			checkRig(document);
			for (const [at, length, inserted] of series) {
				// Counted from the end, where the animations are, and past any padding.
				const padding = / {1000,}/.exec(text) ?? { index: 0, 0: "" };
				const fromEnd = text.length - (at % (padding.index > 0 ? 400 : text.length));
				const start = fromEnd < padding.index + padding[0].length ? fromEnd - padding[0].length : fromEnd;
				const edit = { start, end: Math.min(start + length, text.length), text: inserted };
				document.edit(edit);
				text = applyEdits(text, [edit]);
				if (checksBetween) checkRig(document);
			}
			const result = checkRig(document);
			expect(JSON.stringify(result)).toBe(JSON.stringify(checkRig(new RigDocument(text))));
			expect(result.problems.filter(({ code }) => code === "rule-failed")).toEqual([]);
		}),
		{ seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) },
	);
}, 3_600_000);

/** White space makes the first skin, and an attachment in it, long enough to be scanned and checked in parts. */
function withLongSkin(text, length) {
	return text.replace('"uvs"', `${" ".repeat(length)}"uvs"`);
}

test("the analysis after edits to the values of the setup equals a fresh one", () => {
	const fixtures = [everything("3.8"), everything("4.2"), everything("4.3")];
	const rigs = fixtures.flatMap(({ text, atlas }) =>
		[0, LARGE_EDITED_SECTION, LARGE_SECTION].map((length) => ({ text: withLongSkin(text, length), atlas })),
	);
	const values = fc.constantFrom(
		"0",
		"0",
		"1",
		"2",
		"40",
		"-900",
		"1e30",
		"",
		"1, 1",
		'"a"',
		'"default"',
		"true",
		"}",
		"1]}, {",
	);
	const series = fc.array(fc.tuple(fc.nat(), fc.nat(), values, fc.boolean()), { minLength: 2, maxLength: 6 });
	fc.assert(
		fc.property(fc.constantFrom(...rigs), series, ({ text, atlas }, steps) => {
			const art = { kind: "atlas", fileName: "rig.atlas", atlas: parseAtlas(atlas), images: new Map() };
			const document = new RigDocument(text);
			checkRig(document, { art });
			for (const [part, value, inserted, isUndone] of steps) {
				const { rig } = document;
				const parts = [rig.bones.all, rig.slots.all, rig.constraints, allAttachments(rig)].flat();
				const members = parts[part % parts.length]?.node.members() ?? [];
				const places = members.flatMap((member) => [member, ...member.children().slice(0, 12)]);
				const { start, end, text: old } = places[value % places.length] ?? document.json.root;
				document.edit({ start, end, text: inserted });
				checkRig(document, { art });
				if (isUndone) document.edit({ start, end: start + inserted.length, text: old });
			}
			const fresh = checkRig(new RigDocument(document.source.toString()), { art });
			expect(JSON.stringify(checkRig(document, { art }))).toBe(JSON.stringify(fresh));
		}),
		{ seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 40) },
	);
}, 3_600_000);

test.each([
	["a bone's scale", "/bones/0/name", '"root", "scaleX": 3'],
	["a slot's colour", "/slots/0/name", '"cloth", "color": "ff0000ff"'],
	["a constraint's mix", "/ik/0/name", '"aim", "mix": 0.5'],
	["a mesh's vertex", `${FLAG}/vertices/0`, "3"],
])("an edit to %s upsets nothing that another part relies on", (_, pointer, text) => {
	const document = new RigDocument(smallRigWith({}));
	checkRig(document);
	const { outline, imageNaming } = document.rig;
	const { start, end } = document.json.resolve(pointer);
	document.edit({ start, end, text });
	expect(document.rig.outline).toBe(outline);
	expect(document.rig.imageNaming).toBe(imageNaming);
	expect(document.rig.upsetPremises).toEqual([]);
	expect(checkRig(document).problems).toEqual([]);
});

test.each([
	["a bone's name", "/bones/1/name", '"mast"', ["unknown-bone"]],
	["a slot's dark colour", "/slots/0/name", '"cloth", "dark": "000000"', []],
	["a mesh's image", `${FLAG}/type`, '"mesh", "path": "sail"', []],
])("an edit to %s brings just its own problems", (_, pointer, text, codes) => {
	const document = new RigDocument(smallRigWith({}));
	checkRig(document);
	const { start, end } = document.json.resolve(pointer);
	document.edit({ start, end, text });
	expect([...new Set(checkRig(document).problems.map(({ code }) => code))]).toEqual(codes);
});

test.each([
	[
		"dark",
		'"dark": "000000"',
		'"color": "000000ff"',
		{ slots: { cloth: { rgba2: [{ light: "ffffffff", dark: "000000" }] } } },
		"two-color-without-dark",
	],
	["attachment", '"attachment": "flag"', '"attachment": "sail"', undefined, "deform-never-shown"],
])("keys are checked again when their slot's %s changes", (_, old, typed, animation, code) => {
	const slot = `{ "name": "cloth", "bone": "pole", "attachment": "flag", "dark": "000000" }`;
	const keys = animation ? { "/animations/wave": animation } : { [FLAG_DEFORM]: [{ vertices: [1, 1] }] };
	const text = smallRigWith({ "/slots/0": slot, ...keys });
	const document = new RigDocument(text);
	expect(checkRig(document).problems).toEqual([]);
	document.edit({ start: text.indexOf(old), end: text.indexOf(old) + old.length, text: typed });
	expect(checkRig(document).problems).toContainEqual(expect.objectContaining({ code }));
});

test("a physics setting keeps the outline, and its keys are checked again", () => {
	const text = smallRigWith({
		"/physics": [{ name: "sway", order: 1, bone: "goal", x: 1, strength: 1, mass: 1 }],
		"/animations/wave/physics": { sway: { strength: [{ value: 500 }] } },
	});
	const document = new RigDocument(text);
	expect(checkRig(document).problems).toEqual([]);
	const { outline } = document.rig;
	const { start, end } = document.json.resolve("/physics/0/mass");
	document.edit({ start, end, text: "0.01" });
	expect(document.rig.outline).toBe(outline);
	expect(checkRig(document).problems).toMatchObject([
		{ code: "physics-too-stiff", pointer: "/animations/wave/physics/sway/strength/0/value" },
	]);
});

test("a path's lengths are checked again when its bone is scaled", () => {
	const rail = { type: "path", constantSpeed: false, vertexCount: 6, lengths: [30, 60] };
	const vertices = [-10, 0, 0, 0, 10, 0, 20, 0, 30, 0, 40, 0];
	const document = new RigDocument(smallRigWith({ "/skins/0/attachments/track/rail": { ...rail, vertices } }));
	expect(checkRig(document).problems).toEqual([]);
	const { end } = document.json.resolve("/bones/0/name");
	document.edit({ start: end, end, text: ', "scaleX": 3' });
	expect(checkRig(document).problems).toMatchObject([{ code: "stale-path-lengths" }]);
});

test("a deform key that fitted is checked again when its mesh loses a vertex", () => {
	const document = new RigDocument(smallRigWith({ [FLAG_DEFORM]: [{ offset: 6, vertices: [1, 1] }] }));
	expect(checkRig(document).problems).toEqual([]);
	const { start, end } = document.json.resolve(FLAG);
	const triangle = '"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "vertices": [0, 0, 9, 0, 0, 9]';
	document.edit({ start: start + 1, end: end - 1, text: triangle });
	expect(checkRig(document).problems.map(({ code }) => code)).toContain("deform-overflow");
});

test("in a very long animation, keys are said to miss another skin's mesh once that mesh's own keys are gone", () => {
	const { cloth } = smallRig().skins[0].attachments;
	const keyed = `{ "cloth": { "flag": { "deform": [ { "vertices": [ 1, 1 ] } ]${" ".repeat(LARGE_SECTION)}} } }`;
	const document = new RigDocument(
		smallRigWith({
			"/skins/2": { name: "copy", attachments: { cloth: { flag: cloth.flag } } },
			"/animations": `{ "wave": { "attachments": { "default": ${keyed}, "copy": ${keyed} } } }`,
		}),
	);
	const messages = () => String(checkRig(document).problems.map(({ message }) => message));
	expect(messages()).not.toContain('Skin "copy" has its own mesh');
	document.edit({ ...document.json.resolve("/animations/wave/attachments/copy/cloth/flag/deform").fullSpan, text: "" });
	expect(messages()).toContain('Skin "copy" has its own mesh');
});

test("an edit in one animation leaves the rest of the rig as it was read", () => {
	const document = new RigDocument(smallRigWith({}));
	const before = document.rig;
	const start = before.animations.get("wave").node.start + 1;
	document.edit({ start, end: start, text: '"events": []' });
	expect(document.rig.skins).toBe(before.skins);
	expect(document.rig.animations.get("rest")).toBe(before.animations.get("rest"));
	expect(checkRig(document).problems).toMatchObject([{ code: "empty-timeline" }]);
});

test("an edit in a very long animation leaves its other parts as they were read", () => {
	const text = withLongAnimation();
	const document = new RigDocument(text);
	const before = document.rig.animations.get("wave").parts;
	const start = text.lastIndexOf('"note"');
	document.edit({ start, end: start + 6, text: '"offset"' });
	const after = document.rig.animations.get("wave").parts;
	expect(after.filter((part) => !before.includes(part)).map(({ node }) => node.name)).toEqual(["flag", "sail"]);
	expect(checkRig(document).problems.map(({ code }) => code)).toContain("deform-key-moves-nothing");
});
