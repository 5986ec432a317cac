import { expect, test } from "vitest";
import { rounded } from "../../../core/base/numbers";
import { FLAG_DEFORM, SAIL_DEFORM } from "../../../core/rules/example-places";
import { applyEdits } from "../../../core/text/apply-edits";
import { officialRig } from "../../runtime/official";
import { showing, smallRigWith } from "../../support/small-rig";
import { fixed, found, problemsIn } from "./problems";

const COLUMNS = 6;
const VERTICES = Array.from({ length: COLUMNS * 4 }, (_, vertex) => [
	(vertex % COLUMNS) * 20,
	Math.floor(vertex / COLUMNS) * 20,
]);

/** "flag" as a grid. Weighted, each vertex hangs on "root" and on "goal", which stands at a right angle to it. */
function grid({ weighted = false, scale = 1 } = {}) {
	const cells = [...VERTICES.keys()].filter((at) => at % COLUMNS < COLUMNS - 1 && at < COLUMNS * 3);
	return {
		"/animations/rest": {},
		"/bones/3": { name: "goal", parent: "root", rotation: 90 },
		"/skins/0/attachments/cloth/flag": {
			type: "mesh",
			uvs: VERTICES.flat().map((value) => value / 100),
			triangles: cells.flatMap((at) => [at, at + 1, at + COLUMNS, at + 1, at + COLUMNS + 1, at + COLUMNS]),
			vertices: VERTICES.map((point) => point.map((value) => value * scale)).flatMap(([x, y]) =>
				weighted ? [2, 0, x, y, 0.5, 3, y, -x, 0.5] : [x, y],
			),
		},
	};
}

const MOVES = [
	[1.5, 3.25],
	[2.75, 6.5],
	[4.25, 8.75],
	[3.5, 5.25],
];
const WHOLE = MOVES.flatMap(([x, y]) => [x, y, y, -x]);
const withKeys = (rig, ...keys) => ({ ...rig, [FLAG_DEFORM]: keys.map((key, time) => ({ time, ...key })) });
const codes = (changes) => found(changes).map((line) => line.split(" ").slice(0, 2).join(" "));

test("a slipped run names the vertices that it tears, the moment, and where it fits", () => {
	const changes = withKeys(grid({ weighted: true }), {}, { offset: 30, vertices: WHOLE });
	expect(problemsIn(smallRigWith(changes))).toMatchObject([
		{
			code: "deform-run-slipped",
			suspicion: true,
			message: expect.stringMatching(/^This run tears 5 vertices apart; from index (28|32) it moves them whole\.$/),
			pointer: `${FLAG_DEFORM}/1/offset`,
			moment: { animation: "wave", time: 1, attachment: { key: "flag" }, vertices: [7, 8, 9, 10, 11] },
			fixes: [{ safe: false }, { safe: false }],
		},
	]);
});

test("a run is whole in the pose of its own time", () => {
	const turned = MOVES.flatMap(([x, y]) => [x, y, -x / 2, -y / 2]);
	const goal = { rotate: [{ value: 90 }], scale: [{ x: 2, y: 2 }] };
	const changes = withKeys(grid({ weighted: true }), { offset: 28, vertices: turned });
	expect(codes({ ...changes, "/animations/wave/bones/goal": goal })).toEqual([]);
	expect(codes(changes)).toEqual(["suspicion deform-keys-stale"]);
});

test.each([0.001, 1, 1000])(
	"an unweighted run is put back in line with its neighbours, in a rig of scale %d",
	(scale) => {
		const key = (offset, strength) => ({
			offset,
			vertices: MOVES.flat().map((value) => rounded(value * strength * scale, 8)),
		});
		expect(found(withKeys(grid({ scale }), key(14, 1), key(14, 2), key(14, -1)))).toEqual([]);
		for (const typed of [12, 13, 15, 16, 7, undefined, 31]) {
			const changes = withKeys(grid({ scale }), key(14, 1), key(typed, 2), key(14, -1));
			expect(fixed(changes, `${FLAG_DEFORM}/1/offset`), `from ${typed}`).toBe("14");
		}
	},
);

test("a run that overflows is offered the place of the keys around it", () => {
	const [good, bad] = [14, 44].map((offset) => ({ offset, vertices: MOVES.flat() }));
	expect(fixed(withKeys(grid(), good, bad, good), `${FLAG_DEFORM}/1/offset`)).toBe("14");
});

test.each([
	["a ripple", [12, 14, 16, 18].map((offset) => ({ offset, vertices: [0, 4, 0, 10, 0, 4] }))],
	["one corner and then another", [0, 10].map((offset) => ({ offset, vertices: [0, 10] }))],
	["one vertex pulled far", [{ offset: 46, vertices: [0, 150] }]],
	["the whole mesh moved", [{ vertices: VERTICES.flatMap(() => [55, 35]) }]],
	["the whole mesh grown by a fifth", [{ vertices: VERTICES.flat().map((value) => value / 5) }]],
	[
		"a wave",
		[0, 1, 2].map((phase) => ({
			vertices: VERTICES.flatMap(([x]) => [0, rounded(x * Math.sin(x / 20 - phase) * 0.1)]),
		})),
	],
])("%s, written by hand or by a script, is no slip", (_, keys) => {
	expect(found(withKeys(grid(), ...keys))).toEqual([]);
});

test("one pair a vertex, where each has two bones, is fixed so that the runtime moves each vertex by its pair", () => {
	const text = smallRigWith(withKeys(grid({ weighted: true }), { vertices: VERTICES.flatMap(([x]) => [1, x / 10]) }));
	const [problem, ...others] = problemsIn(text);
	expect([problem.code, others]).toEqual(["deform-pair-per-vertex", []]);
	const rig = JSON.parse(applyEdits(text, problem.fixes[0].edits));
	rig.skins[0].attachments.fx.spark.sequence = undefined;
	const { vertices } = officialRig("4.2", rig, null).pose("wave", 0).slots[0];
	expect(vertices.map((value) => rounded(value, 2))).toEqual(VERTICES.flatMap(([x, y]) => [x + 1, y + x / 10]));
});

test("keys from before a renumbering are one problem, at their timeline", () => {
	const stale = { offset: 28, vertices: [1, 2, 9, 7, -3, 1, 12, 5, 2, 0.5, -8, 6] };
	const [problem, ...others] = problemsIn(smallRigWith(withKeys(grid({ weighted: true }), stale, stale)));
	expect([problem.code, problem.pointer, others]).toEqual(["deform-keys-stale", FLAG_DEFORM, []]);
	const dealt = VERTICES.map((_, vertex) => VERTICES[(vertex * 11) % VERTICES.length]).flatMap(([x, y]) => [
		y / 2,
		-x / 2,
	]);
	expect(codes(withKeys(grid(), { vertices: dealt }))).toEqual(["suspicion deform-keys-stale"]);
});

test("a lost decimal point is put back, in one number or in a whole key", () => {
	const key = (vertices) => ({ offset: 14, vertices });
	expect(fixed(withKeys(grid(), key(MOVES.flat().with(4, 425))), `${FLAG_DEFORM}/0/vertices/4`)).toBe("4.25");
	const changes = withKeys(grid(), key(MOVES.flat()), key(MOVES.flat().map((value) => value * 1000)));
	expect(JSON.parse(fixed(changes, `${FLAG_DEFORM}/1/vertices`))).toEqual(MOVES.flat());
});

test("positions become displacements", () => {
	const changes = withKeys(grid(), { vertices: VERTICES.flatMap(([x, y]) => [x, y + x / 10]) });
	expect(JSON.parse(fixed(changes, `${FLAG_DEFORM}/0/vertices`))).toEqual(VERTICES.flatMap(([x]) => [0, x / 10]));
});

test("a deform that is never shown is reported at its timeline, unless a link or a twin shows it", () => {
	const [flag, sail] = [FLAG_DEFORM, SAIL_DEFORM].map((at) => ({ [at]: [{ vertices: [4, 9] }] }));
	expect(found(sail)).toEqual(['suspicion deform-never-shown "deform"']);
	expect(JSON.parse(fixed(sail, "/animations/wave/slots/cloth/attachment"))).toEqual([{ name: "sail" }]);
	expect(codes({ ...flag, ...showing(null) })).toEqual(["suspicion deform-never-shown"]);
	expect(found({ ...flag, ...showing("torn") })).toEqual([]);
	expect(found({ ...flag, ...sail })).toEqual([]);
});

test("a timeline with an error is suspected of nothing more", () => {
	const changes = withKeys(grid({ weighted: true }), { offset: 30, vertices: WHOLE }, { offset: -2, vertices: WHOLE });
	expect(codes(changes)).toEqual(["error invalid-deform-offset"]);
});

test.each(["normal", "noScale"])("shifted weights are renumbered, under a bone that inherits as %s", (inherit) => {
	const { bones } = JSON.parse(smallRigWith({ "/bones/1/inherit": JSON.stringify(inherit) }));
	const text = smallRigWith({ "/bones": bones.toSpliced(1, 0, { name: "new", parent: "root", y: 70 }) });
	const [problem, ...others] = problemsIn(text);
	expect([problem.code, problem.fixes[0].safe, others]).toEqual(["weights-shifted", false, []]);
	const { vertices } = JSON.parse(applyEdits(text, problem.fixes[0].edits)).skins[0].attachments.cloth.sail;
	expect(vertices.slice(0, 14)).toEqual([1, 2, 0, -20, 1, 2, 2, 100, -20, 0.5, 3, 40, -20, 0.5]);
});
