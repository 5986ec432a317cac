import { capitalised } from "../../base/wording";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import type { AttachmentAddress } from "../../protocol/subject";
import { attachmentAt, describeAttachment } from "../../rig/attachments";
import type { DeformTimeline } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import type { Rig } from "../../rig/rig";
import { readVertices, type VertexLayout, type Vertices } from "../../rig/vertices";
import { brokenAt } from "../broken-at";
import { noSuchAttachment } from "../names";
import { setNumber, setNumbers } from "../set-numbers";
import { deformsOf } from "./deform-keys";

/** Everything in a mesh that counts on how its vertices are numbered. */
export interface MeshShape {
	readonly uvs: readonly number[];
	/** Positions or weights, as the file has them. */
	readonly vertices: readonly number[];
	readonly triangles: readonly (readonly number[])[];
	/** Pairs of vertex indices, which the file has doubled. */
	readonly edges: readonly (readonly number[])[];
	readonly hull: number;
}

export interface Mesh extends MeshShape {
	readonly own: Vertices;
	readonly layout: VertexLayout;
	readonly deforms: readonly DeformTimeline[];
}

/** The mesh at an address, or the one that a link there shares. It and its deform keys must be sound. */
export function readMesh(rig: Rig, address: AttachmentAddress): Mesh | Refusal {
	const addressed = attachmentAt(rig, address);
	if (!addressed) return noSuchAttachment(address);
	const attachment = geometryOwner(rig, addressed) ?? addressed;
	const deforms = deformsOf(rig, attachment);
	const broken = brokenAt(rig, [attachment.node, ...deforms.map(({ timeline }) => timeline.node)]);
	const own = attachment.kind === "mesh" ? readVertices(attachment) : undefined;
	if (broken || !own?.layout)
		return broken ?? { refusal: `${capitalised(describeAttachment(attachment))} is not a mesh.` };
	const numbers = (name: string): number[] => attachment.node.member(name)?.numbers() ?? [];
	return {
		own,
		layout: own.layout,
		deforms,
		uvs: numbers("uvs"),
		vertices: numbers("vertices"),
		triangles: groupsOf(3, numbers("triangles")),
		edges: groupsOf(
			2,
			numbers("edges").map((end) => end >> 1),
		),
		hull: attachment.node.member("hull")?.number ?? 0,
	};
}

export function writeMesh({ own: { attachment } }: Mesh, shape: MeshShape): TextEdit[] {
	const { node } = attachment;
	const set = (name: string, numbers: readonly number[]): TextEdit[] => {
		const array = node.member(name);
		return array?.kind === "array" ? setNumbers(array, numbers) : [];
	};
	return [
		...set("uvs", shape.uvs),
		...set("vertices", shape.vertices),
		...set("triangles", shape.triangles.flat()),
		...set(
			"edges",
			shape.edges.flat().map((end) => end * 2),
		),
		...setNumber(node, "hull", shape.hull),
	];
}

function groupsOf(size: number, numbers: readonly number[]): number[][] {
	return Array.from({ length: Math.floor(numbers.length / size) }, (_, at) =>
		numbers.slice(at * size, (at + 1) * size),
	);
}
