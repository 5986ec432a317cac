import { describe, expect, test } from "vitest";
import { FLAG_DEFORM } from "../../../core/rules/example-places";
import { showing, smallRigWith } from "../../support/small-rig";
import { fixed, found, problemsIn } from "./problems";

const CLOTH = "/animations/wave/attachments/default/cloth";

describe.each(["4.0", "4.1", "4.2", "4.3"])("deform keys in %s", (version) => {
	const at = (key) => (version === "4.0" ? `/animations/wave/deform/default/cloth/${key}` : `${CLOTH}/${key}/deform`);

	test.each([
		["[ {} ]", []],
		['[ { "offset": 3, "vertices": [ 1, 2, 3, 4, 5 ] } ]', []],
		['[ { "curve": [ 0.6, -0.07, 0.4, 1.07 ] }, { "time": 1 } ]', []],
		['[ { "time": 0.3333, "curve": [ 0.333, 0, 0.667, 1 ] }, { "time": 0.6667 } ]', []],
		["[]", ["warning empty-timeline []"]],
		['{ "time": 1 }', ['error wrong-type { "time": 1 }']],
		["null", ["error wrong-type null"]],
		['[ null, { "time": 1 } ]', ["error wrong-type null"]],
		['[ { "time": 1 }, 5 ]', ["error wrong-type 5"]],
		["[ {}, {} ]", ["error key-time-missing {}"]],
		['[ {}, { "tiem": 1 } ]', ['error key-time-missing "tiem"']],
		['[ {}, { "time": null } ]', ["error wrong-type null"]],
		['[ { "time": "0.5" } ]', ['error wrong-type "0.5"']],
		['[ { "time": 1e999 } ]', ["error huge-number 1e999"]],
		['[ { "time": -1 }, {} ]', ["warning negative-time -1"]],
		['[ {}, { "time": 5 }, { "time": 1 }, { "time": 2 } ]', ["error keys-out-of-order 5"]],
		['[ { "offset": 2, "verts": [ 1 ] } ]', ['warning unknown-field "verts"']],
		['[ { "vertices": [] } ]', ["hint deform-key-moves-nothing []"]],
		['[ { "vertices": null } ]', ["warning engine-rejects-null null"]],
		['[ { "vertices": [ 1, "5", "6" ] } ]', ['error wrong-type "5"']],
		['[ { "vertices": [ 1, null ] } ]', ["error wrong-type null"]],
		['[ { "vertices": [ [ 1, 2 ], [ 3, 4 ] ] } ]', ["error wrong-type [ 1, 2 ]"]],
		['[ { "offset": 1.5, "vertices": [ 1 ] } ]', ["error invalid-deform-offset 1.5"]],
		['[ { "offset": 8, "vertices": [ 1 ] } ]', ["error deform-overflow 8"]],
		['[ { "offset": 1e9, "vertices": [ 1 ] } ]', ["error deform-overflow 1e9"]],
		['[ { "offset": 2, "vertices": [ 1,2,3,4,5,6,7,8,9 ] } ]', ["error deform-overflow [ 1,2,3,4,5,6,7,8,9 ]"]],
		['[ { "curve": "linear" } ]', ['hint curve-on-last-key "linear"']],
		['[ { "curve": "Stepped" }, { "time": 1 } ]', ['error invalid-curve "Stepped"']],
		['[ { "curve": [] }, { "time": 1 } ]', ["error invalid-curve []"]],
		['[ { "curve": [ 0, 0, 1 ] }, { "time": 1 } ]', ["error invalid-curve [ 0, 0, 1 ]"]],
		['[ { "curve": 0, "c2": 0.5 }, { "time": 1 } ]', ["error other-version-curve 0"]],
		[
			'[ { "time": 2, "curve": [ 0.2, 0, 0.8, 1 ] }, { "time": 3 } ]',
			["warning curve-in-fractions [ 0.2, 0, 0.8, 1 ]"],
		],
	])("%s", (keys, expected) => {
		expect(found({ [at("flag")]: keys }, version)).toEqual(expected);
	});

	test("a weighted mesh has room for a pair for each bone influence", () => {
		expect(found({ ...showing("sail"), [at("sail")]: [{ offset: 10, vertices: [1, 2] }] }, version)).toEqual([]);
		expect(found({ ...showing("sail"), [at("sail")]: [{ offset: 11, vertices: [1, 2] }] }, version)).toEqual([
			"error deform-overflow 11",
		]);
	});

	test("a link that does not inherit takes keys, as long as its source's", () => {
		const own = { [`/skins/0/attachments/cloth/torn/${version === "4.0" ? "deform" : "timelines"}`]: false };
		expect(found({ ...own, ...showing("torn"), [at("torn")]: [{ offset: 6, vertices: [1, 2] }] }, version)).toEqual([]);
		expect(found({ ...own, ...showing("torn"), [at("torn")]: [{ offset: 7, vertices: [1, 2] }] }, version)).toEqual([
			"error deform-overflow 7",
		]);
	});
});

test("an overflow gives the figures, the pointer and the place", () => {
	const [problem] = problemsIn(smallRigWith({ [FLAG_DEFORM]: [{ offset: 6, vertices: [1, 2, 3, 4] }] }));
	expect(problem).toMatchObject({
		message: 'This key writes 4 numbers from index 6, but mesh "flag" has 8; the last 2 do not fit.',
		pointer: `${FLAG_DEFORM}/0/offset`,
	});
});

test("a path can be deformed", () => {
	expect(found({ "/animations/wave/attachments/default/track/rail/deform": [{ offset: 11, vertices: [1] }] })).toEqual(
		[],
	);
});

test("an attachment is looked up in the named skin only", () => {
	const keys = { "/animations/wave/attachments/winter/cloth/flag/deform": [{}] };
	expect(found(keys)).toEqual(['error unknown-attachment "flag"']);
});

test("an unknown slot is one problem, not one for each attachment under it", () => {
	expect(found({ "/animations/wave/attachments/default/clot/flag/deform": [{}] })).toEqual([
		'error unknown-slot "clot"',
	]);
});

test("a misspelt timeline name is an error", () => {
	expect(found({ [`${CLOTH}/flag/deforms`]: [{}] })).toEqual(['error unknown-timeline "deforms"']);
});

test("keys in another version's place are moved to this one's", () => {
	const old = '{ "deform": { "default": { "cloth": { "flag": [ {} ] } } } }';
	const newer = '{ "attachments": { "default": { "cloth": { "flag": { "deform": [ {} ] } } } } }';
	expect(fixed({ "/animations/wave": old }, "/animations/wave", "4.1")).toBe(newer);
	expect(fixed({ "/animations/wave": newer }, "/animations/wave", "4.0")).toBe(old);
	const nested = "/animations/wave/deform/default/cloth/flag";
	expect(fixed({ [nested]: '{ "deform": [ {} ] }' }, nested, "4.0")).toBe("[ {} ]");
});

test.each([2 ** 31, 2 ** 32 + 2, 1e12, 1e300])(
	"a weighted run at the offset %d is an error, and is not walked to",
	(offset) => {
		const keys = [
			{ offset, vertices: [4, 9, 4, 9] },
			{ time: 1, offset: 2, vertices: [4, 9, 4, 9] },
		];
		const problems = problemsIn(smallRigWith({ ...showing("sail"), [`${CLOTH}/sail/deform`]: keys }));
		expect(problems.map(({ severity, pointer }) => `${severity} ${pointer}`)).toEqual([
			`error ${CLOTH}/sail/deform/0/offset`,
		]);
	},
);
