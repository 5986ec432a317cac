import { expect, test } from "vitest";
import { FLAG, FLAG_DEFORM, POLE_TIMELINES, SPARK_KEYS } from "../../../core/rules/example-places";
import { smallRigWith } from "../../support/small-rig";
import { fixed, found, problemsIn } from "./problems";

function onlyProblem(changes, version = "4.2") {
	const [problem, ...others] = problemsIn(smallRigWith(changes, version));
	expect(others).toEqual([]);
	return problem;
}

test("a linked mesh is told that its parent is in another slot", () => {
	const link = "/skins/0/attachments/fx/copy";
	expect(onlyProblem({ [link]: { type: "linkedmesh", parent: "flag" } }).message).toBe(
		`Mesh "flag" is in slot "cloth", but a linked mesh's parent must be in the same slot, "fx".`,
	);
	expect(fixed({ [link]: { type: "linkedmesh", source: "flag" } }, `${link}/slot`, "4.3")).toBe('"cloth"');
});

test("an undeclared event is offered the nearest name, then a declaration", () => {
	const changes = { "/animations/wave/events": [{ name: "clop" }] };
	const { message, fixes } = onlyProblem(changes);
	expect(message).toContain('not declared in the top-level "events"');
	expect(fixes.map(({ title }) => title)).toEqual(['Change to "clap"', 'Declare event "clop"']);
	expect(found(changes)).toEqual(['error unknown-event "clop"']);
});

test.each([
	[{}, 'A missing "order" counts as 0'],
	[{ "/ik/0/order": 0 }, "All kinds of constraint share one order"],
])("a second order of 0 names its cause (%j)", (changes, cause) => {
	const copy = { name: "copy", order: 0, bones: ["tip"], target: "goal" };
	expect(onlyProblem({ ...changes, "/transform/0": copy }).message).toContain(cause);
});

test("renumbering constraints is not safe while it would settle a tie", () => {
	const copy = (name, order) => ({ name, order, bones: ["tip"], target: "goal" });
	const problems = problemsIn(smallRigWith({ "/transform": [copy("tied", 0), copy("late", 7)] }));
	expect(problems.map(({ fixes }) => fixes[0].safe)).toEqual([false, false]);
});

const levelsOf = (changes, version) => found(changes, version).map((line) => line.split(" ")[0]);

test.each([
	[2.5, ["hint"]],
	[5, ["suspicion"]],
	[9, ["warning"]],
	[-9, ["warning"]],
])("a handle of %d is judged by how far the pose overshoots", (height, levels) => {
	expect(levelsOf({ [FLAG_DEFORM]: [{ curve: [0.25, 0, 0.75, height] }, { time: 1 }] })).toEqual(levels);
});

test("a 3.8 handle between equal keys moves nothing", () => {
	const keys = [
		{ angle: 5, curve: 0.25, c2: 80 },
		{ time: 1, angle: 5 },
	];
	expect(found({ [`${POLE_TIMELINES}/rotate`]: keys }, "3.8")).toEqual([]);
});

test.each([
	[[0, 1, 2, 2, 3, 0], "hint"],
	[[0, 1, 2], "warning"],
])("an unused inner vertex among the triangles %j is a %s", (triangles, level) => {
	const uvs = [0, 1, 1, 1, 1, 0, 0, 0, 0.25, 0.5];
	const mesh = { type: "mesh", uvs, vertices: uvs, triangles, hull: 4 };
	expect(levelsOf({ [FLAG]: mesh })).toEqual([level]);
});

test.each([
	["once", 4, "hint"],
	["loop", 4, "suspicion"],
	["once", 5, "warning"],
])("after %s through 4 frames, holding index %d is a %s", (mode, index, level) => {
	expect(
		levelsOf({
			[SPARK_KEYS]: [
				{ mode, delay: 0.1 },
				{ time: 0.55, index },
			],
		}),
	).toEqual([level]);
});

const KEYS = [{ vertices: [4, 9] }];

test.each([
	["4.2", "attachments", { cloth: { flag: { deform: KEYS } }, fx: { spark: { sequence: [{}] } } }, "skin"],
	["4.2", "attachments", { cloth: { flag: KEYS } }, "skin"],
	["4.2", "attachments", { default: { flag: { deform: KEYS } } }, "slot"],
	["4.0", "deform", { cloth: { flag: KEYS } }, "skin"],
	["4.0", "deform", { cloth: { flag: { deform: KEYS } } }, "skin"],
	["3.8", "deform", { default: { flag: KEYS } }, "slot"],
])("a missing level in %s is one problem that names it: %s %j", (version, group, keys, level) => {
	const { message } = onlyProblem({ [`/animations/wave/${group}`]: keys }, version);
	expect(message).toContain(`the ${level} above it is missing`);
});

test("two objects that lost the braces between them keep the members that they share", () => {
	const bones = '[{ "name": "root" }, { "name": "a", "length": 50, "name": "b", "length": 50 }]';
	const problems = problemsIn(`{ "skeleton": { "hash": "", "spine": "4.2.43" }, "bones": ${bones} }`);
	const repeats = problems.filter(({ code }) => code === "duplicate-member");
	expect(repeats.map(({ fixes }) => fixes[0].safe)).toEqual([false, false]);
});

test.each([1, 2, 30])("%i stale curves are told once, and as gravely as what they explain", (count) => {
	const stale = Array.from({ length: count }, (_, at) => ({ time: (at + 1) / 10, curve: [0, 5, 0.01, 5] }));
	const leftBehind = [
		{ time: 4, curve: [4.1, 0, 4.3, 40] },
		{ time: 5, value: 10 },
	];
	const text = smallRigWith({ "/animations/wave/bones/pole/rotate": [...stale, ...leftBehind] });
	const problems = problemsIn(text, { severities: new Map([["curve-handles-left-behind", "error"]]) });
	expect(problems.map(({ severity, code }) => `${severity} ${code}`)).toEqual(["error curve-handle-outside-segment"]);
});

test("a mesh that lacks its type is given it", () => {
	const mesh = { uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2], vertices: [0, 0, 9, 0, 0, 9] };
	expect(fixed({ "/skins/1/attachments/cloth/cape": mesh }, "/skins/1/attachments/cloth/cape/type")).toBe('"mesh"');
});
