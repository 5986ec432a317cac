import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { checkRig } from "../../../core/rules/check-rig";
import { FLAG_DEFORM, POLE_TIMELINES } from "../../../core/rules/example-places";
import { Reported } from "../../../core/rules/finding";
import { negativeTime } from "../../../core/rules/keys/negative-time";
import { indexByHook, RuleRunner } from "../../../core/rules/rule-runner";
import { toProblems } from "../../../core/rules/to-problems";
import { everything } from "../../fixtures/everything";
import { smallRigWith } from "../../support/small-rig";
import { found, problemsIn } from "./problems";

const OVERFLOW = { [FLAG_DEFORM]: [{ offset: 8, vertices: [1] }] };

test("the rest of a file with syntax errors is still checked", () => {
	const text = smallRigWith({ ...OVERFLOW, "/bones/0": '{ "name": "root" "x": NaN ' });
	expect(problemsIn(text).map(({ code, pointer }) => `${code} ${pointer}`)).toEqual([
		"syntax-error /bones/0",
		"syntax-error /bones/0/x",
		"syntax-error /bones/0/x",
		`deform-overflow ${FLAG_DEFORM}/0/offset`,
	]);
});

test("a fix is worked out once for a text, and anew when an edit elsewhere has moved it", () => {
	const text = smallRigWith({ ...OVERFLOW, "/animations/wave/events": [{ time: 1, name: "clap" }] });
	const document = new RigDocument(text);
	const fixOf = (it) => checkRig(it).problems[0].fixes[0];
	const before = fixOf(document);
	expect(fixOf(document)).toBe(before);
	const start = text.indexOf('"length": 60') + '"length": 60'.length;
	for (const edit of [start, text.indexOf('"time":1') + '"time":1'.length + 2].map((at) => ({
		start: at,
		end: at,
		text: ".5",
	}))) {
		document.edit(edit);
		expect(fixOf(document)).toEqual(fixOf(new RigDocument(document.source.toString())));
	}
	expect(fixOf(document)).not.toEqual(before);
});

test("the user's severities apply, and syntax errors can be left to another checker", () => {
	const text = smallRigWith({ ...OVERFLOW, "/bones/0": '{ "name": "root", "z": 1, }' });
	const severities = new Map([
		["deform-overflow", "hint"],
		["unknown-field", "off"],
	]);
	expect(problemsIn(text, { severities, syntax: false })).toMatchObject([
		{ code: "deform-overflow", severity: "hint" },
	]);
});

test("past a thousand problems, errors are kept and the rest counted", () => {
	const keys = Array.from({ length: 1500 }, (_, frame) => ({ time: frame / 30, note: 1 }));
	const text = smallRigWith({ [`${POLE_TIMELINES}/rotate`]: keys, ...OVERFLOW });
	const { problems, omitted } = checkRig(new RigDocument(text));
	expect([problems.length, omitted, problems.at(-1).code]).toEqual([1000, 501, "deform-overflow"]);
});

test("a rule that throws loses only its own result, and says so once", () => {
	const broken = { ...negativeTime, code: "broken", check: { setup: (rig) => rig.nothing.there } };
	const sound = {
		...negativeTime,
		check: { setup: (rig, { report }) => report({ at: rig.json.root, message: "ran" }) },
	};
	const { rig } = new RigDocument(smallRigWith({}));
	const runner = new RuleRunner(indexByHook([broken, sound]), (report) => ({ rig, report }));
	runner.show("setup", rig);
	runner.show("setup", rig);
	expect(runner.findings.map(({ rule }) => rule.code)).toEqual(["rule-failed", "negative-time", "negative-time"]);
	expect(runner.findings[0].report.message).toContain("broken");
});

test("a suspicion is a marked hint with its fixes in order, unless the user sets its severity", () => {
	const fixes = ["likely", "less likely"].map((title) => ({ title, safe: false, edits: [] }));
	const report = { at: { start: 0, end: 1 }, message: "", severity: "suspicion", fix: () => fixes };
	const told = (severities) => toProblems([new Reported(negativeTime, report)], { severities }).problems[0];
	expect(told()).toMatchObject({ severity: "hint", suspicion: true, fixes });
	expect(told(new Map([[negativeTime.code, "hint"]]))).not.toHaveProperty("suspicion");
});

test.each(FORMAT_VERSIONS)("%s is inferred from the content when the header is gone", (version) => {
	const { skeleton: _, ...headless } = JSON.parse(everything(version).text);
	const document = new RigDocument(JSON.stringify(headless));
	expect(document.rig.version).toBe(version);
	expect(checkRig(document).problems).toMatchObject([{ code: "inferred-version", severity: "hint" }]);
});

test("a header that alone disagrees with the content is pointed out, beside each fault", () => {
	const problems = problemsIn(everything("4.2").text.replace(/"spine": "4.2/, '"spine": "4.0'));
	expect(problems[0]).toMatchObject({ code: "content-of-other-version", fixes: [{ title: 'Change to "4.2"' }] });
	expect(problems.slice(1).map(({ code }) => code)).toContain("other-version-field");
});

test.each(["4.1", "4.1.00", "4.1.91-beta", "4.1-from-4.2.62"])("%s is read as 4.1", (stated) => {
	expect(found({ "/skeleton/spine": JSON.stringify(stated), "/bones/1/transform": '"noScale"' }, "4.1")).toEqual([]);
});

test.each([
	["option", "error"],
	["config", "error"],
	["package", "hint"],
])("a runtime named by %s that differs is a %s", (source, severity) => {
	const check = (version) => problemsIn(smallRigWith({}), { runtime: { version, source } });
	expect(check("4.1")).toMatchObject([{ code: "runtime-mismatch", severity, pointer: "/skeleton/spine" }]);
	expect(check("4.2")).toEqual([]);
});

test("a check that wants no fixes gives the same problems without them", () => {
	const document = new RigDocument(smallRigWith(OVERFLOW));
	const { problems } = checkRig(document);
	expect(problems[0].fixes).not.toEqual([]);
	expect(checkRig(document, { fixes: false }).problems).toEqual(problems.map((it) => ({ ...it, fixes: [] })));
});
