import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { replaceValue, setMember } from "../../../core/json/edits";
import { LARGE_SECTION } from "../../../core/json/placed-scan";
import { buildScene } from "../../../core/preview/scene";
import { brokenAt } from "../../../core/refactor/broken-at";
import { checkEdits } from "../../../core/refactor/check-edits";
import { runAtOnce } from "../../../core/refactor/staged";
import { checkRig } from "../../../core/rules/check-rig";
import { POLE_TIMELINES } from "../../../core/rules/example-places";
import { findFaults, foldedFaults } from "../../../core/rules/find-faults";
import { Reported } from "../../../core/rules/finding";
import { withRepeatsFolded } from "../../../core/rules/fold-repeats";
import { RULES } from "../../../core/rules/registry";
import { forgetUnread } from "../../../core/rules/repeats";
import { toProblems } from "../../../core/rules/to-problems";
import { collectGarbage } from "../../support/collect-garbage";
import { smallRigWith } from "../../support/small-rig";

const ROTATE = `${POLE_TIMELINES}/rotate`;
const TIP_ROTATE = "/animations/rest/bones/tip/rotate";

const keys = (count, fieldsAt) =>
	Array.from({ length: count }, (_, index) => ({ time: (index + 1) / 32, value: index % 2, ...fieldsAt(index) }));
const withFrames = (count) => keys(count, (frame) => ({ frame }));
const angles = (count) => keys(count, () => ({ value: undefined, angle: 5 }));
const open = (changes) => new RigDocument(smallRigWith(changes));
const pointersOf = ({ problems }) => problems.map(({ pointer }) => pointer);
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

describe("a mistake in every key", () => {
	test("is one finding, and is told key by key up to the cap", () => {
		const document = open({ [ROTATE]: withFrames(1500) });
		expect(foldedFaults(document.rig, {}).map(({ count }) => count)).toEqual([1500]);
		const result = checkRig(document);
		expect(pointersOf(result)).toEqual(range(0, 1000).map((key) => `${ROTATE}/${key}/frame`));
		expect(result).toMatchObject({ omitted: 500, omittedBySeverity: { error: 0, warning: 500, hint: 0 } });
	});

	test("shares the cap with another in the order of the text", () => {
		const rotate = keys(1200, (index) => ({ angle: 1, value: String(index) }));
		const expected = range(0, 500).flatMap((key) => [`${ROTATE}/${key}/value`, `${ROTATE}/${key}/angle`]);
		expect(pointersOf(checkRig(open({ [ROTATE]: rotate })))).toEqual(expected);
	});

	test("that trips two rules is told by the graver", () => {
		const rotate = keys(1200, (index) =>
			index < 1199 ? { time: index + 2, curve: [0.25, 0, 0.75, 1] } : { time: 1201 },
		);
		const document = open({ [ROTATE]: rotate });
		const severities = new Map([["times-in-other-unit", "off"]]);
		const { problems, omittedBySeverity } = checkRig(document, { severities });
		expect(new Set(problems.map(({ code }) => code))).toEqual(new Set(["curve-in-fractions"]));
		expect(omittedBySeverity).toEqual({ error: 0, warning: 199, hint: 0 });
	});

	test("can be ignored in one of them", () => {
		const ignore = [{ rule: "unknown-field", pointer: `${ROTATE}/1` }];
		const expected = [0, ...range(2, 20)].map((key) => `${ROTATE}/${key}/frame`);
		expect(pointersOf(checkRig(open({ [ROTATE]: withFrames(20) }), { ignore }))).toEqual(expected);
	});

	test("is in a baseline key by key", () => {
		const { baselined } = checkRig(open({ [ROTATE]: withFrames(20) }), { baseline: "all" });
		const result = checkRig(open({ [ROTATE]: withFrames(21) }), { baseline: baselined });
		expect(pointersOf(result)).toEqual([`${ROTATE}/20/frame`]);
	});

	test("is not told in a key that has a syntax error", () => {
		const text = smallRigWith({ [ROTATE]: withFrames(20) }).replace('"frame":7}', '"frame":7,"x"}');
		const { problems } = checkRig(new RigDocument(text));
		const frames = problems.filter(({ code }) => code === "unknown-field");
		expect(frames.map(({ start }) => Number.parseInt(text.slice(start + 8), 10))).toEqual([
			...range(0, 7),
			...range(8, 20),
		]);
	});

	test("marks just its keys in the timeline strip", () => {
		const document = open({ [ROTATE]: keys(60, (frame) => (frame % 3 === 1 ? { frame } : {})) });
		const { scene } = buildScene(document, { skins: [], animations: ["wave"], timelines: true });
		expect(scene.animations[0].timelines[0].problemKeys).toEqual(range(0, 20).map((at) => at * 3 + 1));
	});

	test("stands in the way of an edit to its timelines, and of no other", () => {
		const quoted = keys(20, () => ({ value: "1" }));
		const bones = { pole: { rotate: quoted }, tip: { rotate: keys(3, () => ({})) }, goal: { rotate: quoted } };
		const { rig, json, source } = open({ "/animations/wave/bones": JSON.stringify(bones, null, 1) });
		const obstacleIn = (bone) => brokenAt(rig, [json.resolve(`/animations/wave/bones/${bone}`)])?.refusal;
		const { line } = source.positionAt(json.resolve("/animations/wave/bones/goal/rotate/0/value").start);
		expect(obstacleIn("tip")).toBeUndefined();
		expect(obstacleIn("goal")).toContain(`at line ${line + 1} first`);
	});
});

describe("the reports past the cap", () => {
	const PAST_THE_CAP = { [ROTATE]: withFrames(1000), [TIP_ROTATE]: withFrames(100) };
	const reportsIn = (document, pointer) =>
		findFaults(document.rig, {})
			.filter(({ report }) => report.at.pointer.startsWith(pointer))
			.map(({ report }) => new WeakRef(report));

	test("are let go, and the others are kept", async () => {
		const document = open(PAST_THE_CAP);
		const [told, counted] = [reportsIn(document, ROTATE), reportsIn(document, TIP_ROTATE)];
		for (const _ of ["the check that follows the reading", "the next"]) checkRig(document);
		await collectGarbage();
		expect([told, counted].map((reports) => reports.filter((it) => it.deref()).length)).toEqual([1000, 0]);
		expect(checkRig(document).omitted).toBe(100);
	});

	test("come back in their new places, with their fixes", () => {
		const document = open({ ...PAST_THE_CAP, [TIP_ROTATE]: keys(100, (index) => ({ Time: index })) });
		checkRig(document);
		document.edit(setMember(document.json.resolve("/bones/1"), "rotation", "15"));
		document.edit(replaceValue(document.json.resolve(ROTATE), JSON.stringify(withFrames(2))));
		const result = checkRig(document);
		expect(result.problems).toHaveLength(102);
		expect(result).toEqual(checkRig(new RigDocument(document.source.toString())));
	});
});

describe("an edit to the setup", () => {
	const PADDED = { "/animations/rest/drawOrder": `[{}${" ".repeat(LARGE_SECTION / 10)}]` };

	test.each([
		["a few keys", { [ROTATE]: withFrames(3) }],
		["many keys", { [ROTATE]: withFrames(30) }],
		["a skin", { "/skins/1/attachments/cloth/cape": { id: 1, width: "20", height: 20 } }],
	])("leaves what is amiss in the fields of %s as it was found", (_, changes) => {
		const document = open({ ...PADDED, ...changes });
		const before = foldedFaults(document.rig, {});
		document.edit(setMember(document.json.resolve("/bones/1"), "rotation", "15"));
		expect(foldedFaults(document.rig, {}).map((finding) => before.includes(finding))).toEqual(before.map(() => true));
		expect(before).not.toEqual([]);
	});

	test.each([
		["a name in a key", { "/animations/wave/events": [{ name: "claps!" }] }, "/events", "claps", "{}"],
		[
			"a group of another version",
			{ "/animations/wave/deform/default/cloth/deform": [{ vertices: [1, 2] }] },
			"/skins/0/attachments/cloth",
			"deform",
			'{ "type": "linkedmesh", "parent": "flag" }',
		],
	])("changes the remedy for %s", (_, changes, pointer, name, value) => {
		const document = open({ ...PADDED, ...changes });
		const titles = (it) => checkRig(it).problems.flatMap(({ fixes }) => fixes.map(({ title }) => title));
		const before = titles(document);
		document.edit(setMember(document.json.resolve(pointer), name, value));
		expect(titles(document)).toEqual(titles(new RigDocument(document.source.toString())));
		expect(titles(document)).not.toEqual(before);
	});

	test("that gives an event audio changes what Unity makes of its keys", () => {
		const document = open({ ...PADDED, "/animations/wave/events": [{ name: "clap", volume: "1" }] });
		const messages = () =>
			checkRig(document, { engines: { named: ["csharp"] } }).problems.map(({ message }) => message);
		expect(messages()).toEqual([expect.not.stringContaining("spine-csharp")]);
		document.edit(setMember(document.json.resolve("/events/clap"), "audio", '"clap.ogg"'));
		expect(messages()).toContainEqual(expect.stringMatching(/"volume".*spine-csharp/));
	});
});

test("a header is doubted by the number of keys that are spelt otherwise", () => {
	const { problems } = checkRig(
		new RigDocument(smallRigWith({ "/skeleton/spine": '"4.0"', [ROTATE]: angles(20) }, "3.8")),
	);
	expect(problems[0].message).toContain("20 things are spelt otherwise");
});

test("an edit is refused that makes the mistake in one more key", () => {
	const { rig, json } = open({ [ROTATE]: [...angles(20), { time: 1 }] });
	const edits = [setMember(json.resolve(`${ROTATE}/20`), "angle", "5")];
	const result = runAtOnce(checkEdits(rig, { title: "", edits, sideEffects: [] }));
	expect(result.refusal).toContain('"angle" belongs to Spine 3.8');
});

test("folded findings are told as they would be one by one", () => {
	const timelines = { rotate: withFrames(200), shear: withFrames(200) };
	const { json } = open({ [POLE_TIMELINES]: timelines });
	const part = json.resolve(POLE_TIMELINES);
	const allKeys = part.members().flatMap((timeline) => timeline.items());
	const rule = fc.constantFrom(...RULES.slice(0, 7).map(({ code }) => code));
	const form = fc.record(
		{
			field: fc.constantFrom("time", "frame"),
			part: fc.constant("name"),
			severity: fc.constantFrom("error", "warning", "hint"),
			engines: fc.constantFrom({ outcomes: { csharp: "throws" } }, { outcomes: { cpp: "crashes" } }),
			followsOn: fc.constantFrom(true, false, false),
		},
		{ requiredKeys: [] },
	);
	const mistake = fc.record({
		rule,
		every: fc.constantFrom(1, 2, 7, 150),
		from: fc.nat(3),
		isBackwards: fc.boolean(),
		standsAlone: fc.constantFrom(true, true, false),
		explained: fc.option(rule, { nil: undefined, freq: 2 }),
		// A rule's reports may differ from key to key, often in one trait.
		usual: form,
		other: fc.tuple(form, fc.nat(4)).map(([all, at]) => Object.fromEntries(Object.entries(all).slice(at, at + 1))),
	});
	const findingsOf = ({ rule: code, every, from, isBackwards, standsAlone, explained, usual, other }) => {
		const faulty = allKeys.filter((_, index) => index % every === from % every);
		const findings = faulty.map((key, index) => {
			const { field = "", ...verdict } = index % 2 && !explained ? { ...usual, ...other } : usual;
			const explains = explained && { within: [key.parent], codes: [explained] };
			const report = { ...verdict, at: key.member(field) ?? key, message: "", explains };
			return new Reported(
				RULES.find((it) => it.code === code),
				report,
				standsAlone,
			);
		});
		return isBackwards && !explained ? findings.reverse() : findings;
	};
	const pointer = fc.constantFrom("", POLE_TIMELINES, ROTATE, `${ROTATE}/3`);
	const options = fc.record({
		severities: fc.array(fc.tuple(rule, fc.constantFrom("off", "hint")), { maxLength: 1 }).map((it) => new Map(it)),
		ignore: fc.array(fc.record({ rule, pointer }), { maxLength: 1 }),
		engines: fc.subarray(["csharp", "cpp"]).map((named) => ({ named })),
	});
	// The findings of a part's keys come after its others.
	const several = fc
		.uniqueArray(mistake, { minLength: 2, maxLength: 7, selector: ({ rule }) => rule })
		.map((mistakes) => mistakes.sort((one, other) => one.standsAlone - other.standsAlone));
	const property = fc.property(several, options, (mistakes, options) => {
		const find = () => mistakes.flatMap(findingsOf);
		const folded = withRepeatsFolded(part, find(), find);
		forgetUnread(folded);
		const [got, expected] = [folded, find()].map((findings) => {
			const result = toProblems(
				findings.filter(({ verdict }) => !verdict.followsOn),
				options,
				json,
			);
			return { ...result, problems: result.problems.map(({ severity, pointer }) => `${severity} ${pointer}`).sort() };
		});
		expect(got).toEqual(expected);
	});
	fc.assert(property, { seed: 18, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
});
