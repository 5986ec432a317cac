import { expect, test } from "vitest";
import { smallRigWith } from "../../../support/small-rig";
import { edit } from "../judge";
import { attachmentIn, narrowestAngle } from "./trials";

const mesh = { skin: "default", slot: "cloth", key: "flag" };
const FLAG = "/skins/0/attachments/cloth/flag";
const square = (fields = {}, vertices = [0, 0]) =>
	smallRigWith({
		[FLAG]: {
			type: "mesh",
			uvs: [0, 0, 1, 0, 1, 1, 0, 1],
			triangles: [0, 1, 2, 0, 2, 3],
			vertices: [0, 90, 90, 90, 90, 0, 0, 0],
			hull: 4,
			...fields,
		},
		"/animations": {
			wave: { attachments: { default: { cloth: { flag: { deform: [{ vertices }, { time: 1, vertices }] } } } } },
		},
	});
const nearDiagonal = { kind: "addVertex", mesh, between: [0, 1, 2], shares: [20, 1, 20] };

function add(text: string, intent) {
	const edited = edit(text, intent);
	const { vertices, triangles } = attachmentIn(edited.json, mesh);
	return { ...edited, triangles, angle: narrowestAngle(vertices, triangles) };
}

test("an edge that would leave a sliver is turned, with no word where that cannot show", () => {
	const { angle, sideEffects } = add(square(), nearDiagonal);
	expect(angle).toBeGreaterThan(40);
	expect(sideEffects).toEqual([]);
	expect(add(square(), { ...nearDiagonal, keepEdges: true }).angle).toBeLessThan(2);
});

test("it tells how far the image shifts in a deform key", () => {
	expect(add(square({}, [0, 0, 0, 0, 0, 0, 42, 0]), nearDiagonal).sideEffects).toEqual([
		"To avoid slivers, edge 0–2 is turned. No vertex moves, but the image between them shifts by about 1 unit in a deform key.",
	]);
});

test("an edge that the artist drew stays, and the sliver is told of", () => {
	expect(add(square({ edges: [0, 4] }), nearDiagonal).sideEffects).toEqual([
		"A triangle at vertex 4 has an angle of 1.4°, and no edge can be turned to widen it.",
	]);
});

test("splitting the triangle at the outline again and again leaves no sliver", () => {
	const told = [];
	let step = add(square(), { kind: "addVertex", mesh, between: [0, 2] });
	for (let round = 0; round < 8; round++) {
		const triangles = Array.from({ length: step.triangles.length / 3 }, (_, at) =>
			step.triangles.slice(at * 3, at * 3 + 3),
		);
		step = add(step.text, {
			kind: "addVertex",
			mesh,
			between: triangles.find((it) => it.includes(0) && it.includes(1)),
		});
		told.push(...step.sideEffects);
		expect(step.angle).toBeGreaterThan(6);
	}
	expect(told).toContain("The middle of that triangle would leave a sliver, so the vertex goes between 0 and 1.");
});
