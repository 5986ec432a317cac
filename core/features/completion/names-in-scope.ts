import type { Field, NameType } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import { type AttachmentScope, attachmentScope } from "../../rig/attachment-scope";
import { attachmentAt, attachmentsInSlot } from "../../rig/attachments";
import { linkOf } from "../../rig/links";
import { type Attachment, declarationsOf, type Rig } from "../../rig/rig";
import { sequenceOf } from "../../rig/sequence";
import { ancestry } from "../../rig/timelines";
import { hasOwnVertices } from "../../rig/vertices";
import { type Cursor, otherMember } from "./cursor";

/** The names that would be valid at the cursor, less those that its list or object has already. */
export function namesInScope(rig: Rig, type: NameType, cursor: Cursor): string[] {
	const { container, part, node } = cursor;
	const items = container.items().filter((item) => !item.is(node));
	const listed = new Set(items.map((item) => item.string));
	const isTaken = (name: string): boolean => (part === "name" ? !!otherMember(cursor, name) : listed.has(name));
	return [...new Set(candidates(rig, type, cursor))].filter((name) => name !== "" && !isTaken(name));
}

/** False for a timeline that the slot or the attachment which `container` keys cannot play. */
export function suitsTarget(rig: Rig, container: JsonNode, field: Field): boolean {
	const timeline = field.type.kind === "list" ? field.type.timeline : undefined;
	if (!timeline) return true;
	const [, , group, owner, slot, key] = ancestry(container);
	if (group?.name === "slots" && timeline.channels.some((it) => it.field === "dark")) {
		const target = rig.slots.get(owner?.name);
		return !target || target.node.member("dark")?.string !== undefined;
	}
	const attachment = owner && slot && key && attachmentAt(rig, { skin: owner.name, slot: slot.name, key: key.name });
	return !attachment || plays(rig, attachment, timeline.name);
}

function candidates(rig: Rig, { of: kind }: NameType, cursor: Cursor): Iterable<string> {
	const { container, node, part } = cursor;
	const [section, , group, skin] = ancestry(container);
	if (kind === "attachment") return attachmentKeys(rig, cursor);
	if (kind === "bone" && section?.name === "bones" && node?.key === "parent") {
		return rig.bones.all.filter((bone) => bone.node.start < container.start).map(({ name }) => name);
	}
	const isUnderSkin = section?.name === "animations" && (group?.name === "attachments" || group?.name === "deform");
	if (kind === "slot" && part === "name" && isUnderSkin) {
		const slots = [...(rig.skins.get(skin?.name)?.attachments ?? [])];
		return slots.filter(([, byKey]) => [...byKey.values()].some((it) => takesTimelines(rig, it))).map(([slot]) => slot);
	}
	return declarationsOf(rig, kind).names();
}

function attachmentKeys(rig: Rig, { container, node, part }: Cursor): string[] {
	const scope = part === "value" && node ? attachmentScope(rig, node, part) : scopeOfMembers(container);
	if (!scope) return [];
	if (scope.skin === undefined) return [...attachmentsInSlot(rig, scope.slot).keys()];
	const inSlot = [...(rig.skins.get(scope.skin)?.attachments.get(scope.slot)?.values() ?? [])];
	// Within one skin, a value is a link's source and a member is the target of timelines.
	return inSlot.filter((it) => (part === "value" ? it.kind === "mesh" : takesTimelines(rig, it))).map(({ key }) => key);
}

function scopeOfMembers(slot: JsonNode): AttachmentScope | undefined {
	return slot.parent && { slot: slot.name, skin: slot.parent.name };
}

function takesTimelines(rig: Rig, attachment: Attachment): boolean {
	return plays(rig, attachment, "deform") || plays(rig, attachment, "sequence");
}

function plays(rig: Rig, attachment: Attachment, timeline: string): boolean {
	const inherits = linkOf(rig, attachment)?.inherits;
	if (timeline === "deform") return hasOwnVertices(attachment) || inherits === false;
	return sequenceOf(attachment) !== undefined && !(inherits && TRAITS.linksIgnoreOwnSequenceKeys[rig.version]);
}
