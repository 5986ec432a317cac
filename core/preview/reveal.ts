import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import type { RevealTarget } from "../protocol/subject";
import { attachmentAt } from "../rig/attachments";
import { geometryOwner } from "../rig/links";
import type { Rig } from "../rig/rig";
import { firstDeformNumber, firstSetupNumber, layoutOf, type VertexLayout } from "../rig/vertices";

/** Where a part of the rig is in the text. A string is a pointer. */
export function reveal(rig: Rig, target: RevealTarget | string): Span | undefined {
	if (typeof target === "string") return rig.json.resolve(target)?.fullSpan;
	if ("pointer" in target) return reveal(rig, target.pointer);
	if ("bone" in target) return rig.bones.get(target.bone)?.node.fullSpan;
	if ("slot" in target) return rig.slots.get(target.slot)?.node.fullSpan;
	if ("skin" in target) return rig.skins.get(target.skin)?.node.member("name")?.fullSpan;
	if ("constraint" in target) {
		const { kind, name } = target.constraint;
		return rig.constraints.find((it) => it.kind === kind && it.name === name)?.node.fullSpan;
	}
	const attachment = attachmentAt(rig, target.attachment);
	const { vertex, deformKey } = target;
	const layout = attachment && layoutOf(rig, attachment);
	if (!attachment || !layout || vertex === undefined) return attachment?.node.nameSpan;
	const key = deformKey === undefined ? undefined : rig.json.resolve(deformKey);
	if (key) return spanOfVertexInKey(key, layout, vertex);
	const vertices = geometryOwner(rig, attachment)?.node.member("vertices");
	return (
		vertices?.spanOfItems(firstSetupNumber(layout, vertex), firstSetupNumber(layout, vertex + 1)) ??
		attachment.node.nameSpan
	);
}

/** The vertex's numbers in a deform key; or its run, or the key itself, when it has none of them. */
export function spanOfVertexInKey(key: JsonNode, layout: VertexLayout, vertex: number): Span {
	const run = key.member("vertices");
	const offset = key.member("offset")?.number ?? 0;
	const [from, to] = [firstDeformNumber(layout, vertex), firstDeformNumber(layout, vertex + 1)];
	return run?.spanOfItems(from - offset, to - offset) ?? (run ?? key).fullSpan;
}
