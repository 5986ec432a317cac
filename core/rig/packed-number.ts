import { placeOf } from "../format/place-of";
import type { JsonNode } from "../json/json-node";
import { attachmentAt } from "./attachments";
import { type DeformKey, readDeformKey } from "./deform";
import { geometryOwner } from "./links";
import type { Attachment, Rig } from "./rig";
import { ancestry, attachmentAddressOf, keyAround, timelineHeadAround } from "./timelines";
import {
	firstDeformNumber,
	firstSetupNumber,
	layoutOf,
	type VertexLayout,
	vertexOfDeformNumber,
	vertexOfSetupNumber,
} from "./vertices";

/** What a number in an array is to the vertex that it belongs to. */
export interface VertexNumber {
	readonly attachment: Attachment;
	readonly vertex: number;
	readonly role: "x" | "y" | "u" | "v" | "bone count" | "bone index" | "weight" | "corner" | "end";
	/** The index of the bone whose influence it is part of. */
	readonly bone?: number;
}

/** For a number of `vertices`, `uvs`, `triangles`, `edges` or a deform run, and for a deform key's `offset`. */
export function vertexNumberAt(rig: Rig, node: JsonNode): VertexNumber | undefined {
	if (node.kind !== "number") return undefined;
	const attachment = attachmentAround(rig, node);
	if (attachment) return inAttachment(rig, attachment, node);
	const around = deformKeyAround(rig, node);
	if (!around) return undefined;
	const { key } = around;
	if (node.is(key.offsetNode)) return deformNumber(rig, around.attachment, key.offset);
	const isInRun = key.run?.is(node.parent) && typeof node.key === "number";
	return isInRun ? deformNumber(rig, around.attachment, key.offset + Number(node.key)) : undefined;
}

/** The vertices of the triangle or the edge that `node` is a number of. The array may end before the last. */
export function cornersAround(node: JsonNode, role: "corner" | "end"): (number | undefined)[] {
	const [size, scale] = role === "corner" ? [3, 1] : [2, 2];
	const first = Number(node.key) - (Number(node.key) % size);
	return Array.from({ length: size }, (_, corner) => {
		const number = node.parent?.item(first + corner)?.number;
		return number === undefined ? undefined : number / scale;
	});
}

/** The attachment of a skin that `node` is, or is inside. */
export function attachmentAround(rig: Rig, node: JsonNode): Attachment | undefined {
	const [section, skin, , slot, entry] = ancestry(node);
	if (section?.name !== "skins" || !slot || !entry) return undefined;
	const attachment = attachmentAt(rig, { skin: skin?.member("name")?.string ?? "", slot: slot.name, key: entry.name });
	return attachment?.node.is(entry) ? attachment : undefined;
}

export function deformKeyAround(
	rig: Rig,
	node: JsonNode,
): { readonly attachment: Attachment; readonly key: DeformKey } | undefined {
	const timeline = timelineHeadAround(rig, node);
	if (timeline?.kind.name !== "deform") return undefined;
	const [address, key] = [attachmentAddressOf(timeline), keyAround(timeline, node)];
	const attachment = address && attachmentAt(rig, address);
	return attachment && key && { attachment, key: readDeformKey(key) };
}

/** The number at `index` of an attachment's whole deform. Nothing when there is none there. */
export function deformNumber(rig: Rig, attachment: Attachment, index: number): VertexNumber | undefined {
	const layout = layoutOf(rig, attachment);
	if (!layout || !Number.isInteger(index) || index < 0 || index >= layout.deformLength) return undefined;
	const vertex = vertexOfDeformNumber(layout, index);
	const influence = (index - firstDeformNumber(layout, vertex)) >> 1;
	const vertices = layout.influencesBefore && geometryOwner(rig, attachment)?.node.member("vertices");
	const bone = vertices?.item(firstSetupNumber(layout, vertex) + 1 + influence * 4)?.number;
	return { attachment, vertex, role: index % 2 === 0 ? "x" : "y", bone };
}

/** For people: "vertex 9, bone spear2, x". `spell` is given each name from the rig. */
export function describeVertexNumber(
	rig: Rig,
	{ vertex, bone, role }: VertexNumber,
	spell: (name: string) => string,
): string {
	if (bone === undefined) return `vertex ${vertex}, ${role}`;
	const name = rig.bones.all[bone]?.name;
	return `vertex ${vertex}, bone ${name === undefined ? `${bone} (no such bone)` : spell(name)}, ${role}`;
}

function inAttachment(rig: Rig, attachment: Attachment, node: JsonNode): VertexNumber | undefined {
	const { parent: array, key: index, number = 0 } = node;
	if (typeof index !== "number" || !array?.parent?.is(attachment.node) || !placeOf(array, rig.version))
		return undefined;
	if (array.name === "uvs") return { attachment, vertex: index >> 1, role: index % 2 === 0 ? "u" : "v" };
	if (array.name === "triangles") return { attachment, vertex: number, role: "corner" };
	if (array.name === "edges") return { attachment, vertex: number / 2, role: "end" };
	const layout = array.name === "vertices" ? layoutOf(rig, attachment) : undefined;
	return layout && { attachment, ...inVertices(layout, array, index) };
}

function inVertices(layout: VertexLayout, array: JsonNode, index: number): Omit<VertexNumber, "attachment"> {
	const vertex = vertexOfSetupNumber(layout, index);
	if (!layout.influencesBefore) return { vertex, role: index % 2 === 0 ? "x" : "y" };
	const afterCount = index - firstSetupNumber(layout, vertex) - 1;
	const role = INFLUENCE_ROLES[afterCount % 4];
	return role ? { vertex, role, bone: array.item(index - (afterCount % 4))?.number } : { vertex, role: "bone count" };
}

const INFLUENCE_ROLES = ["bone index", "x", "y", "weight"] as const;
