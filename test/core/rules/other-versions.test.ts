import { describe, expect, test } from "vitest";
import { JsonDocument } from "../../../core/json/json-document";
import { fixAll } from "../../../core/rules/fix-all";
import { applyEdits } from "../../../core/text/apply-edits";
import { officialRig } from "../../runtime/official";
import { smallRigWith } from "../../support/small-rig";
import { edit } from "../refactor/judge";
import { found, problemsIn } from "./problems";

const ROTATE = "/animations/wave/bones/hat/rotate";
const MIXES = "/animations/wave/transform/copy";
const COPY = { name: "copy", bones: ["goal"], target: "hat" };
const PROPERTIES = { scaleY: { to: { scaleY: {} } } };

/** The small rig with a transform constraint, and these changes. */
function rigWith(changes, version) {
	const { target: source, ...copy } = COPY;
	const constraint =
		version === "4.3"
			? { "/constraints/2": { type: "transform", ...copy, source, properties: PROPERTIES, mixScaleY: 1 } }
			: { "/transform": [{ ...COPY, order: 1 }] };
	return smallRigWith({ ...constraint, ...changes }, version);
}

const valueAt = (text, pointer) => JSON.parse(new JsonDocument(text).resolve(pointer).text);

function fixedWhole(text) {
	const fixed = fixAll(text, problemsIn).text;
	expect(problemsIn(fixed)).toEqual([]);
	return fixed;
}

describe.each(["4.0", "4.1", "4.2", "4.3"])("3.8 keys in a %s file", (version) => {
	const fixedKeys = (pointer, keys) => valueAt(fixedWhole(rigWith({ [pointer]: keys }, version)), pointer);

	test("a nod stays a nod", () => {
		const keys = [{ angle: 5 }, { time: 1, angle: 350 }];
		const text = fixedWhole(smallRigWith({ "/animations/wave/bones/goal/rotate": keys }, version));
		const { a, c } = officialRig(version, text, null).pose("wave", 0.5).bones[3];
		expect((Math.atan2(c, a) * 180) / Math.PI).toBeCloseTo(-2.5, 3);
	});

	test("curves, and keys that leave out their angle, follow the short way", () => {
		const keys = [{ angle: 170, curve: 0.25, c3: 0.75 }, { time: 1, angle: -100, curve: 0 }, { time: 2 }];
		expect(fixedKeys(ROTATE, keys)).toEqual([
			{ value: 170, curve: [0.25, 170, 0.75, 260] },
			{ time: 1, value: 260, curve: [1, 260, 2, 360] },
			{ time: 2, value: 360 },
		]);
	});

	test("one mix and its curve serve both axes, as they do after convert", () => {
		const keys = [{ translateMix: 0.25, scaleMix: 0.5, curve: 0 }, { time: 1 }];
		const curve = [1, 0.25, 0.25, 0.5, 0.5, 1].flatMap((from) => [0, from, 1, 1]);
		const expected = [{ mixX: 0.25, mixScaleX: 0.5, ...(version === "4.3" && { mixScaleY: 0.5 }), curve }, { time: 1 }];
		expect(fixedKeys(MIXES, keys)).toEqual(expected);
		const converted = edit(rigWith({ [MIXES]: keys }, "3.8"), { kind: "upgrade", to: version });
		expect(valueAt(converted.text, MIXES)).toEqual(expected);
	});
});

test("a timeline's problems share one fix, and each counts as fixed", () => {
	const text = smallRigWith({
		[ROTATE]: [
			{ angle: 5, curve: 0.25 },
			{ time: 1, angle: 9 },
		],
		"/bones/4/transform": '"noScale"',
	});
	const fixes = problemsIn(text).flatMap(({ fixes }) => fixes.filter(({ safe }) => safe));
	expect([fixes.length, new Set(fixes).size, fixAll(text, problemsIn).count]).toEqual([4, 2, 4]);
});

test("a long turn may be kept, by choice", () => {
	const text = smallRigWith({ [ROTATE]: [{}, { time: 1, angle: 360 }] });
	const [{ fixes }] = problemsIn(text);
	expect(fixes.map(({ safe, edits }) => [safe, valueAt(applyEdits(text, edits), `${ROTATE}/1/value`)])).toEqual([
		[true, 0],
		[false, 360],
	]);
});

test.each([
	["4.2", [{ value: 5 }, { time: 1, angle: 50 }], "value"],
	["3.8", [{ value: 5 }, { time: 1, value: 50 }], "angle"],
])("in %s, a short turn in either spelling is renamed", (version, keys, name) => {
	const text = fixedWhole(smallRigWith({ [ROTATE]: keys }, version));
	expect(valueAt(text, ROTATE)).toEqual([{ [name]: 5 }, { time: 1, [name]: 50 }]);
});

const twoKeys = (first, second = {}) => [first, { time: 1, ...second }];
const FLAG_KEYS = { default: { cloth: { flag: [{ vertices: [4, 9] }] } } };
const NESTED_FLAG_KEYS = { default: { cloth: { flag: { deform: [{ vertices: [4, 9] }] } } } };
const RIDE = { type: "path", name: "ride", bones: ["goal"], slot: "track" };

test.each([
	["a long turn in mixed spellings", "4.2", { [ROTATE]: twoKeys({ value: 5 }, { angle: 350 }) }],
	["a long turn with a 3.8 curve", "4.2", { [ROTATE]: twoKeys({ curve: 0.25 }, { value: 350 }) }],
	["a long turn that 3.8 would cut short", "3.8", { [ROTATE]: twoKeys({}, { value: 350 }) }],
	["handles that may be fractions", "4.2", { [ROTATE]: twoKeys({ curve: [0.25, 0, 0.75, 1] }, { angle: 30 }) }],
	["keys out of order", "4.2", { [ROTATE]: [{ time: 2, angle: 5 }, { angle: 350 }] }],
	["a shear mix that 4.2 would hold", "4.2", { [MIXES]: twoKeys({ shearMix: 0 }) }],
	["a shear mix that 3.8 skipped", "4.3", { [MIXES]: [{ shearMix: -1 }] }],
	["a key whose axes differ", "3.8", { [MIXES]: [{ mixX: 0.5, mixY: 0 }] }],
	["a constraint whose axes differ", "3.8", { "/transform/0/mixX": 0.5, "/transform/0/mixY": 0 }],
	[
		"a path's backward steps",
		"4.3",
		{ "/constraints/3": RIDE, "/animations/wave/path/ride/spacing": [{ spacing: -9 }] },
	],
	["a default that changed", "4.3", { [MIXES]: [{ mixScaleX: 0.5 }], "/animations/wave/deform": FLAG_KEYS }],
	["a constraint without properties", "4.3", { "/constraints/2": { type: "transform", ...COPY, local: true } }],
	["a bone that would stop its IK", "4.2", { "/bones/2/transform": '"noScale"' }],
	["keys of either timeline", "4.2", { "/animations/wave/attachments/default/fx/spark": [{ time: 1 }] }],
])("%s: --fix leaves it, and a fix is only offered", (_, version, changes) => {
	const text = rigWith(changes, version);
	expect(fixAll(text, problemsIn).text).toBe(text);
	const [fix] = problemsIn(text).flatMap(({ code, fixes }) => (code.startsWith("other-version") ? fixes : []));
	expect(JSON.parse(applyEdits(text, fix.edits))).not.toEqual(JSON.parse(text));
});

test("a 4.2 transform constraint in a 4.3 file is rewritten as convert would", () => {
	const old = { ...COPY, local: true, relative: true };
	const text = rigWith({ "/constraints/2": { type: "transform", ...old } }, "4.3");
	const converted = edit(smallRigWith({ "/transform": [{ ...old, order: 1 }] }), { kind: "upgrade", to: "4.3" });
	const fixed = applyEdits(text, problemsIn(text)[0].fixes[0].edits);
	expect(valueAt(fixed, "/constraints/2")).toEqual(converted.json.constraints[1]);
});

describe("deform keys", () => {
	test.each([
		["attachments", { cloth: NESTED_FLAG_KEYS.default.cloth }],
		["attachments", { default: NESTED_FLAG_KEYS.default.cloth }],
		["deform", { cloth: NESTED_FLAG_KEYS.default.cloth }],
		["deform", FLAG_KEYS.default],
	])("--fix leaves %s alone when a level is missing: %j", (group, keys) => {
		const text = smallRigWith({ [`/animations/wave/${group}`]: keys });
		expect(problemsIn(text).map(({ code }) => code)).not.toContain("other-version-layout");
		expect(fixAll(text, problemsIn).text).toBe(text);
	});

	const STYLES = {
		tabs: (json) => JSON.stringify(json, null, "\t"),
		"spaces and CRLF": (json) => JSON.stringify(json, null, 2).replaceAll("\n", "\r\n"),
		minified: (json) => JSON.stringify(json),
	};
	const keys = [{ vertices: [4, 9] }];
	const sequence = [{ index: 1 }];

	describe.each(Object.entries(STYLES))("with %s", (_, print) => {
		const FLAG_SEQUENCE = { "/skins/0/attachments/cloth/flag/sequence": { count: 2 } };
		const rig = (wave, version = "4.2", more = {}) =>
			print(JSON.parse(smallRigWith({ "/animations/wave": wave, ...more }, version)));

		test("are indented anew when a fix moves them, either way", () => {
			expect(fixedWhole(rig({ deform: FLAG_KEYS }))).toBe(rig({ attachments: NESTED_FLAG_KEYS }));
			expect(fixedWhole(rig({ attachments: FLAG_KEYS }))).toBe(rig({ attachments: NESTED_FLAG_KEYS }));
			expect(fixedWhole(rig({ attachments: NESTED_FLAG_KEYS }, "4.0"))).toBe(rig({ deform: FLAG_KEYS }, "4.0"));
		});

		test("and when convert does", () => {
			const { text, json } = edit(rig({ deform: FLAG_KEYS }, "4.0"), { kind: "upgrade", to: "4.1" });
			expect(text).toBe(print(json));
		});

		test.each([
			[{}, NESTED_FLAG_KEYS.default],
			[{ fx: { spark: { sequence } } }, { fx: { spark: { sequence } }, ...NESTED_FLAG_KEYS.default }],
			[{ cloth: { sail: { deform: keys } } }, { cloth: { sail: { deform: keys }, flag: { deform: keys } } }],
			[{ cloth: { flag: { sequence } } }, { cloth: { flag: { sequence, deform: keys } } }],
		])("join the attachments that are there: %j", (there, merged) => {
			const text = rig({ deform: FLAG_KEYS, attachments: { default: there } }, "4.2", FLAG_SEQUENCE);
			expect(fixedWhole(text)).toBe(rig({ attachments: { default: merged } }, "4.2", FLAG_SEQUENCE));
		});
	});

	test("in both groups have no fix, since one list would be lost", () => {
		const text = smallRigWith({ "/animations/rest/deform": FLAG_KEYS });
		expect(problemsIn(text)).toMatchObject([{ code: "other-version-field", fixes: [] }]);
	});

	test("are not taken for sequence keys that have only an index", () => {
		const spark = "/animations/wave/attachments/default/fx/spark";
		expect(valueAt(fixedWhole(smallRigWith({ [spark]: sequence })), spark)).toEqual({ sequence });
	});
});

test.each([
	["3.7.94", "4.2"],
	["3.7.94", "3.8"],
	["9.1.00", "4.3"],
])("a %s file is not for runtime %s", (stated, version) => {
	const changes = { "/skeleton/spine": JSON.stringify(stated) };
	const problems = problemsIn(smallRigWith(changes), { runtime: { version, source: "option" } });
	expect(problems.map(({ severity, code }) => `${severity} ${code}`)).toEqual(["error runtime-mismatch"]);
	expect(problems[0].message).toContain(`${stated.slice(0, 3)} data`);
	expect(found(changes)).toEqual([`warning unsupported-version "${stated}"`]);
});
