import type { IntentResult, RemoveVertexIntent } from "../../protocol/intents";
import { describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { firstDeformNumber, firstSetupNumber } from "../../rig/vertices";
import { changeDeforms } from "./deform-keys";
import { fillHole } from "./fill-hole";
import { type Mesh, readMesh, writeMesh } from "./mesh";

export function removeVertex(rig: Rig, { mesh: address, vertex }: RemoveVertexIntent): IntentResult {
	const mesh = readMesh(rig, address);
	if ("refusal" in mesh) return mesh;
	const { layout, hull } = mesh;
	const described = describeAttachment(mesh.own.attachment);
	if (!Number.isInteger(vertex) || vertex < 0 || vertex >= layout.vertexCount) {
		return { refusal: `The vertices of ${described} run from 0 to ${layout.vertexCount - 1}.` };
	}
	if (layout.vertexCount <= 3 || (vertex < hull && hull <= 3)) return { refusal: "An outline needs three vertices." };
	const patch = fillHole(mesh, vertex);
	if ("refusal" in patch) return patch;

	const renumbered = (corners: readonly number[]): number[] => corners.map((it) => (it > vertex ? it - 1 : it));
	const without = (numbers: readonly number[], firstOf: (vertex: number) => number): number[] =>
		numbers.toSpliced(firstOf(vertex), firstOf(vertex + 1) - firstOf(vertex));
	const edits = [
		...writeMesh(mesh, {
			uvs: without(mesh.uvs, (it) => it * 2),
			vertices: without(mesh.vertices, (it) => firstSetupNumber(layout, it)),
			triangles: replacing(mesh.triangles, vertex, patch).map(renumbered),
			edges: replacing(mesh.edges, vertex, edgeAcross(mesh, vertex)).map(renumbered),
			hull: vertex < hull ? hull - 1 : hull,
		}),
		...changeDeforms(mesh.deforms, (old) => without(old, (it) => firstDeformNumber(layout, it))),
	];
	return { title: `Remove vertex ${vertex} of ${described}`, edits, sideEffects: [] };
}

type Corners = readonly number[];

/** The new triangles or edges take the places of those that had the vertex, so the rest draw in the same order. */
function replacing(all: readonly Corners[], vertex: number, replacements: readonly Corners[]): Corners[] {
	const waiting = [...replacements];
	return all.flatMap((corners) => (corners.includes(vertex) ? waiting.splice(0, 1) : [corners]));
}

/** The edge that closes the outline again. */
function edgeAcross({ hull, edges }: Mesh, vertex: number): Corners[] {
	const ends = [(vertex + hull - 1) % hull, (vertex + 1) % hull];
	return vertex >= hull || edges.some((edge) => ends.every((end) => edge.includes(end))) ? [] : [ends];
}
