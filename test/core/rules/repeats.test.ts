import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { replaceValue, setMember } from "../../../core/json/edits";
import { LARGE_SECTION } from "../../../core/json/placed-scan";
import { buildScene } from "../../../core/preview/scene";
import { brokenAt } from "../../../core/refactor/broken-at";
import { checkRig, isWorthTelling } from "../../../core/rules/check-rig";
import { POLE_TIMELINES } from "../../../core/rules/example-places";
import { findFaults, foldedFaults } from "../../../core/rules/find-faults";
import { findSlips } from "../../../core/rules/find-slips";
import { Reported } from "../../../core/rules/finding";
import { toProblems } from "../../../core/rules/to-problems";
import { collectGarbage } from "../../support/collect-garbage";
import { smallRigWith } from "../../support/small-rig";

const ROTATE = `${POLE_TIMELINES}/rotate`;
const TIP_ROTATE = "/animations/rest/bones/tip/rotate";

const keys = (count, fieldsAt) =>
	Array.from({ length: count }, (_, index) => ({ time: (index + 1) / 32, value: index % 2, ...fieldsAt(index) }));
const withFrames = (count) => keys(count, (frame) => ({ frame }));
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
		const rotate = keys(800, (index) => ({ angle: 1, value: String(index) }));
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

	test("that gives an event audio changes what Unity makes of its keys", () => {
		const document = open({ ...PADDED, "/animations/wave/events": [{ name: "clap", volume: "1" }] });
		const messages = () =>
			checkRig(document, { engines: { named: ["csharp"] } }).problems.map(({ message }) => message);
		expect(messages()).toEqual([expect.not.stringContaining("spine-csharp")]);
		document.edit(setMember(document.json.resolve("/events/clap"), "audio", '"clap.ogg"'));
		expect(messages()).toContainEqual(expect.stringMatching(/"volume".*spine-csharp/));
	});
});

const MISTAKES = [
	() => ({}),
	(frame) => ({ frame }),
	() => ({ angle: 5 }),
	() => ({ value: "5" }),
	() => ({ value: null }),
	() => ({ value: 1e12 }),
	() => ({ value: 361 }),
	() => ({ time: undefined }),
	(frame) => ({ time: frame * 250 }),
	() => ({ curve: "linear" }),
	() => ({ curve: [] }),
	() => ({ curve: 0.25, c3: 0.75 }),
	() => ({ curve: [0.25, 0, 0.75, 1] }),
	() => ({ curve: [0, 0, 0.01, 5] }),
];

const CODES = [
	"curve-handles-left-behind",
	"unknown-field",
	"wrong-type",
	"curve-in-fractions",
	"curve-handle-outside-segment",
	"huge-number",
];

test("folded findings are told as they would be one by one", () => {
	const timeline = fc
		.tuple(fc.constantFrom(2, 20, 400), fc.array(fc.constantFrom(...MISTAKES), { minLength: 1, maxLength: 4 }))
		.map(([count, mistakes]) => keys(count, (index) => mistakes[index % mistakes.length](index)));
	const code = fc.constantFrom(...CODES);
	const options = fc.record({
		severities: fc.array(fc.tuple(code, fc.constantFrom("off", "hint", "error"))).map((pairs) => new Map(pairs)),
		ignore: fc.array(fc.record({ rule: code, pointer: fc.constantFrom("", ROTATE, `${ROTATE}/3`) }), { maxLength: 1 }),
		engines: fc.subarray(["csharp", "cpp"]).map((named) => ({ named })),
	});
	fc.assert(
		fc.property(fc.tuple(timeline, timeline, timeline, timeline), options, (timelines, options) => {
			const places = [ROTATE, "/animations/wave/bones/tip/rotate", "/animations/wave/bones/goal/rotate", TIP_ROTATE];
			const document = open(Object.fromEntries(places.map((place, at) => [place, timelines[at]])));
			const { rig } = document;
			const folded = checkRig(document, { ...options, fixes: false });
			const singles = findFaults(rig, {}).map(({ rule, report }) => new Reported(rule, report));
			const all = [...singles, ...findSlips(rig, singles, {})].filter((it) => isWorthTelling(it, rig));
			expect(folded).toEqual(toProblems(all, { ...options, fixes: false }, rig.json));
		}),
		{ seed: 18, numRuns: 60 },
	);
});
