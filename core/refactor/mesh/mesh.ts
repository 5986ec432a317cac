import { capitalised } from "../../base/wording";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import type { AttachmentAddress, Subject } from "../../protocol/subject";
import { allAttachments, attachmentAt, describeAttachment } from "../../rig/attachments";
import type { DeformTimeline } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { readVertices, type VertexLayout, type Vertices } from "../../rig/vertices";
import { brokenAt } from "../broken-at";
import { attachmentOption, noSuchAttachment } from "../names";
import type { PickList } from "../refactoring";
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

/** The mesh whose vertices the cursor is about. In an animation, only a vertex's own numbers count. */
export function meshAt(rig: Rig, { attachment: address, vertex, animation }: Subject): Attachment | undefined {
	const attachment = address && attachmentAt(rig, address);
	const owner = attachment && geometryOwner(rig, attachment);
	return owner?.kind === "mesh" && (animation === undefined || vertex !== undefined) ? owner : undefined;
}

export function whichMesh(rig: Rig): PickList<AttachmentAddress> {
	const meshes = allAttachments(rig).filter(({ kind }) => kind === "mesh");
	return { prompt: "Which mesh?", options: meshes.map(attachmentOption) };
}

function groupsOf(size: number, numbers: readonly number[]): number[][] {
	return Array.from({ length: Math.floor(numbers.length / size) }, (_, at) =>
		numbers.slice(at * size, (at + 1) * size),
	);
}
