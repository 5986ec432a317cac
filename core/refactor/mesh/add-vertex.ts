import * as v from "valibot";
import { listed } from "../../base/wording";
import { ATTACHMENT, type FieldsOf, field, INDEX, POSITIVE } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import { firstDeformNumber, firstSetupNumber, influencesOn } from "../../rig/vertices";
import { defineRefactoring } from "../refactoring";
import { changeDeforms } from "./deform-keys";
import { type Mesh, meshAt, readMesh, whichMesh, writeMesh } from "./mesh";

const SCHEMA = v.object({
	mesh: field(ATTACHMENT, "The mesh, or a linked mesh that shares it."),
	between: field(v.array(INDEX), "The two vertices of an edge, or the three of a triangle, counted from 0."),
	shares: v.optional(field(v.array(POSITIVE), "How near it lies to each of those. Without them, in the middle.")),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const addVertex = defineRefactoring({
	kind: "addVertex",
	title: "Add Mesh Vertex",
	alsoCalled: "Insert Vertex",
	summary: "Splits an edge or a triangle of a mesh. The mesh keeps its shape in every pose.",
	schema: SCHEMA,
	offersAt(rig, { start }) {
		const owner = meshAt(rig, start);
		if (!owner) return [];
		const { attachment: mesh, vertex, corners } = start;
		const hull = owner.node.member("hull")?.number ?? 0;
		const between = corners ?? (vertex !== undefined && vertex < hull ? [vertex, (vertex + 1) % hull] : undefined);
		if (between) return [{ label: `Add a vertex between ${between.join(", ")}`, known: { mesh, between } }];
		return [{ label: `Add a vertex to ${describeAttachment(owner)}`, known: { mesh }, ask: ["between"] }];
	},
	offersAnywhere: () => [{ label: "Add a vertex to a mesh", ask: ["mesh", "between"] }],
	choices: { mesh: whichMesh },
	plan,
});

/** The new vertex is a blend of its neighbours in every pose, so the picture does not change. */
function plan(rig: Rig, { mesh: address, between, shares }: Fields): IntentResult {
	const mesh = readMesh(rig, address);
	if ("refusal" in mesh) return mesh;
	const isAround = (corners: readonly number[]): boolean => between.every((vertex) => corners.includes(vertex));
	if (between.length < 2 || new Set(between).size < between.length || !mesh.triangles.some(isAround)) {
		return { refusal: `No edge or triangle joins vertices ${listed(between.map(String), "and")}.` };
	}
	if (shares && shares.length !== between.length) {
		return { refusal: 'The field "shares" needs a number for each vertex in "between".' };
	}
	const total = shares?.reduce((sum, share) => sum + share) ?? between.length;
	const neighbours = between.map((vertex, at) => ({ vertex, share: (shares?.[at] ?? 1) / total }));

	const onHull = placeOnHull(between, mesh.hull);
	const added = onHull ?? mesh.layout.vertexCount;
	const renumbered = (vertex: number): number => (vertex >= added ? vertex + 1 : vertex);
	// Each piece has the new vertex in place of one neighbour, which keeps the winding.
	const split = (corners: readonly number[]): number[][] =>
		isAround(corners)
			? between.map((replaced) => corners.map((corner) => (corner === replaced ? added : renumbered(corner))))
			: [corners.map(renumbered)];
	const uv = blend(
		mesh.uvs,
		neighbours.map(({ vertex, share }) => ({ at: vertex * 2, share })),
	);
	const { setup, pairs } = blendOf(mesh, neighbours);
	const edits = [
		...writeMesh(mesh, {
			uvs: mesh.uvs.toSpliced(added * 2, 0, ...uv),
			vertices: mesh.vertices.toSpliced(firstSetupNumber(mesh.layout, added), 0, ...setup),
			triangles: mesh.triangles.flatMap(split),
			edges: mesh.edges.flatMap(split),
			hull: onHull === undefined ? mesh.hull : mesh.hull + 1,
		}),
		...changeDeforms(mesh.deforms, mesh.layout.vertexCount + 1, (old) =>
			old.toSpliced(firstDeformNumber(mesh.layout, added), 0, ...pairs.flatMap((terms) => blend(old, terms))),
		),
	];
	return { title: `Add vertex ${added} to ${describeAttachment(mesh.own.attachment)}`, edits, sideEffects: [] };
}

interface Neighbour {
	readonly vertex: number;
	readonly share: number;
}

/** The x, y pair that starts `at` an index, and how much of it goes into a blend. */
interface Term {
	readonly at: number;
	readonly share: number;
}

function blend(numbers: readonly number[], terms: readonly Term[]): number[] {
	return [0, 1].map((axis) => tidy(terms.reduce((sum, { at, share }) => sum + (numbers[at + axis] ?? 0) * share, 0)));
}

/** The hull's vertices come first and in order, so one on the outline must go between its neighbours. */
function placeOnHull(between: readonly number[], hull: number): number | undefined {
	const [low, high] = [Math.min(...between), Math.max(...between)];
	if (between.length !== 2 || high >= hull) return undefined;
	if (high - low === 1) return high;
	return low === 0 && high === hull - 1 ? hull : undefined;
}

/** The new vertex's numbers in `vertices`, and what goes into each pair that it has in a deform. */
function blendOf(mesh: Mesh, neighbours: readonly Neighbour[]): { setup: number[]; pairs: Term[][] } {
	if (!mesh.own.weights) {
		const terms = neighbours.map(({ vertex, share }) => ({ at: vertex * 2, share }));
		return { setup: blend(mesh.vertices, terms), pairs: [terms] };
	}
	const pulls = neighbours.flatMap(({ vertex, share }) =>
		influencesOn(mesh.own, vertex).map(({ at, bone, weight }, index) => ({
			bone,
			weight: weight * share,
			inSetup: at + 1,
			inDeform: firstDeformNumber(mesh.layout, vertex) + index * 2,
		})),
	);
	// A bone's transform is affine, so its several pulls are the same as one from their weighted mean.
	const influences = [...new Set(pulls.map(({ bone }) => bone))].flatMap((bone) => {
		const own = pulls.filter((pull) => pull.bone === bone);
		const weight = own.reduce((sum, pull) => sum + pull.weight, 0);
		const terms = (place: "inSetup" | "inDeform"): Term[] =>
			own.map((pull) => ({ at: pull[place], share: pull.weight / weight }));
		if (tidy(weight) === 0) return [];
		return { numbers: [bone, ...blend(mesh.vertices, terms("inSetup")), tidy(weight)], terms: terms("inDeform") };
	});
	return {
		setup: [influences.length, ...influences.flatMap(({ numbers }) => numbers)],
		pairs: influences.map(({ terms }) => terms),
	};
}
