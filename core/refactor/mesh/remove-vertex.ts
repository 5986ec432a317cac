import * as v from "valibot";
import { counted } from "../../base/wording";
import { ATTACHMENT, type FieldsOf, field, INDEX } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { firstDeformNumber, firstSetupNumber } from "../../rig/vertices";
import { defineRefactoring } from "../refactoring";
import { changeDeforms } from "./deform-keys";
import { fillHole } from "./fill-hole";
import { meshAt, readMesh, whichMesh, writeMesh } from "./mesh";

const SCHEMA = v.object({
	mesh: field(ATTACHMENT, "The mesh, or a linked mesh that shares it."),
	vertex: field(INDEX, "The vertex, counted from 0."),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const removeVertex = defineRefactoring({
	kind: "removeVertex",
	title: "Remove Mesh Vertex",
	alsoCalled: "Delete Vertex",
	summary: "Removes a vertex of a mesh, and closes the hole. No other vertex moves.",
	schema: SCHEMA,
	offersAt(rig, { start }) {
		const owner = meshAt(rig, start);
		if (!owner) return [];
		const { attachment: mesh, vertex } = start;
		if (vertex !== undefined) return [{ label: `Remove vertex ${vertex}`, known: { mesh, vertex } }];
		return [{ label: `Remove a vertex of ${describeAttachment(owner)}`, known: { mesh }, ask: ["vertex"] }];
	},
	offersAnywhere: () => [{ label: "Remove a vertex of a mesh", ask: ["mesh", "vertex"] }],
	choices: { mesh: whichMesh },
	plan,
});

function plan(rig: Rig, { mesh: address, vertex }: Fields): IntentResult {
	const mesh = readMesh(rig, address);
	if ("refusal" in mesh) return mesh;
	const { layout, hull } = mesh;
	const described = describeAttachment(mesh.own.attachment);
	if (vertex >= layout.vertexCount) {
		return { refusal: `The vertices of ${described} run from 0 to ${layout.vertexCount - 1}.` };
	}
	if (layout.vertexCount <= 3) return { refusal: "A mesh needs three vertices." };
	const patch = fillHole(mesh, vertex);
	if ("refusal" in patch) return patch;

	// Inner vertices that end up on the outline take the removed one's place in the hull.
	const isOnHull = vertex < hull;
	const runsForwards = patch.outline[0] === (vertex + hull - 1) % hull;
	const outline = isOnHull ? (runsForwards ? patch.outline : patch.outline.toReversed()) : [];
	const exposed = outline.slice(1, -1);
	if (exposed.some((it) => it < hull)) return { refusal: `Without vertex ${vertex}, the outline would touch itself.` };
	const kept = [...Array(layout.vertexCount).keys()].flatMap((it) =>
		it === vertex ? exposed : exposed.includes(it) ? [] : [it],
	);
	const newIndex = new Map(kept.map((old, index) => [old, index]));
	const renumbered = (corners: Corners): number[] => corners.map((old) => newIndex.get(old) ?? old);
	const gathered = (numbers: readonly number[], firstOf: (vertex: number) => number): number[] =>
		kept.flatMap((old) => numbers.slice(firstOf(old), firstOf(old + 1)));
	const newEdges = outline
		.slice(1)
		.map((end, at) => [outline[at] ?? end, end])
		.filter((ends) => mesh.edges.length > 0 && !mesh.edges.some((edge) => ends.every((end) => edge.includes(end))));
	const edits = [
		...writeMesh(mesh, {
			uvs: gathered(mesh.uvs, (it) => it * 2),
			vertices: gathered(mesh.vertices, (it) => firstSetupNumber(layout, it)),
			triangles: replacing(mesh.triangles, vertex, patch.triangles).map(renumbered),
			edges: replacing(mesh.edges, vertex, newEdges).map(renumbered),
			hull: isOnHull ? hull - 1 + exposed.length : hull,
		}),
		...changeDeforms(mesh.deforms, kept.length, (old) => gathered(old, (it) => firstDeformNumber(layout, it))),
	];
	const sideEffects =
		exposed.length > 0
			? [
					`The outline then runs through ${counted(exposed.length, "inner vertex", "inner vertices")}: ${exposed.join(", ")}.`,
				]
			: [];
	return { title: `Remove vertex ${vertex} of ${described}`, edits, sideEffects };
}

type Corners = readonly number[];

/** The new triangles or edges take the places of those that had the vertex, so the rest draw in the same order. */
function replacing(all: readonly Corners[], vertex: number, replacements: readonly Corners[]): Corners[] {
	const waiting = [...replacements];
	return [...all.flatMap((corners) => (corners.includes(vertex) ? waiting.splice(0, 1) : [corners])), ...waiting];
}
