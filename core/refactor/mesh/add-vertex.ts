import { listed } from "../../base/wording";
import type { AddVertexIntent, IntentResult } from "../../protocol/intents";
import { describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { firstDeformNumber, firstSetupNumber, influencesOn } from "../../rig/vertices";
import { tidy } from "../tidy";
import { changeDeforms } from "./deform-keys";
import { type Mesh, readMesh, writeMesh } from "./mesh";

/** The new vertex is a blend of its neighbours in every pose, so the picture does not change. */
export function addVertex(rig: Rig, { mesh: address, between, shares }: AddVertexIntent): IntentResult {
	const mesh = readMesh(rig, address);
	if ("refusal" in mesh) return mesh;
	const isAround = (corners: readonly number[]): boolean => between.every((vertex) => corners.includes(vertex));
	if (between.length < 2 || new Set(between).size < between.length || !mesh.triangles.some(isAround)) {
		return { refusal: `No edge or triangle joins vertices ${listed(between.map(String), "and")}.` };
	}
	if (shares && (shares.length !== between.length || !shares.every((share) => Number.isFinite(share) && share > 0))) {
		return { refusal: "The new vertex needs a share above 0 for each vertex that it lies between." };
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
