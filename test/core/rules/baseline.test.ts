import { expect, test } from "vitest";
import { RigAnalysis } from "../../../core";
import { flagRig, OVERFLOWING_KEY } from "../../server/flag-rig";

const late = OVERFLOWING_KEY.replace("{", '{ "time": 1,');
const faulty = flagRig({ keys: [late] }).replace('"root" }', '"root" }, { "name": "pole", "parent": "rot" }');

function newIn(before, after) {
	const baseline = new RigAnalysis(before).check({ baseline: "all" }).baselined;
	const { problems, omitted } = new RigAnalysis(after).check({ baseline });
	expect(omitted).toBe(0);
	return problems.map(({ code }) => code);
}

test.each([
	["reformatting", JSON.stringify(JSON.parse(faulty), null, 4).replaceAll("\n", "\r\n")],
	["a number in another spelling", faulty.replace('"offset": 7', '"offset": 7.0')],
	[
		"a bone before the faulty one, which is also a better suggestion",
		faulty.replace('"root" }', '"root" }, { "name": "Rot", "parent": "root" }'),
	],
	["a key before the faulty one", faulty.replace(late, `{}, ${late}`)],
])("a baseline survives %s", (_, after) => {
	expect(new RigAnalysis(after).check().problems).toHaveLength(2);
	expect(newIn(faulty, after)).toEqual([]);
});

test.each([
	["the same fault in another key", faulty.replace(late, `${OVERFLOWING_KEY}, ${late}`), "deform-overflow"],
	[
		"the fault moved to a key at its old index",
		faulty.replace(late, `${OVERFLOWING_KEY}, { "time": 1 }`),
		"deform-overflow",
	],
	["a longer run at the same offset", faulty.replace("[1, 2]", "[1, 2, 3]"), "deform-overflow"],
	["another wrong name in the same place", faulty.replace('"rot"', '"hip"'), "unknown-bone"],
])("a baseline does not hide %s", (_, after, code) => {
	expect(newIn(faulty, after)).toEqual([code]);
});

test("problems past the limit for one file are recorded, and leave room for a new one", () => {
	const strangers = (count) => Array.from({ length: count }, (_, index) => `"stranger${index}": 1,`).join(" ");
	expect(newIn(flagRig({ root: strangers(1200) }), flagRig({ root: strangers(1201) }))).toEqual(["unknown-field"]);
});
