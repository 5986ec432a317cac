import { ATTACHMENT_TIMELINES } from "../format/table/animation";
import { editedText } from "../json/edited-text";
import { indentAt, insertChildren, memberText, removeChildren, renameMember, replaceValue } from "../json/edits";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { layoutBeside } from "../json/print-layout";
import type { TextEdit } from "../protocol/problem";
import { attachmentAt } from "../rig/attachments";
import type { Attachment, Rig } from "../rig/rig";

/**
 * Moves an animation's `deform` group to `attachments`, or back, and merges it with the one that is there. Nothing when
 * the group is not laid out by skin, slot and attachment, or when keys would be lost.
 */
export function moveDeformGroup(rig: Rig, group: JsonNode, to: "attachments" | "deform"): TextEdit[] | undefined {
	const skins = group.members();
	const slots = skins.flatMap((skin) => skin.members());
	const entries = slots.flatMap((slot) => slot.members());
	if ([group, ...skins, ...slots].some(({ kind }) => kind !== "object")) return undefined;
	if (entries.some((entry) => lacksALevel(rig, entry))) return undefined;
	const edits = allOf(entries.map((entry) => (to === "deform" ? unnestDeformKeys(entry) : nestKeys(entry, "deform"))));
	const existing = group.parent?.member(to);
	if (!edits || !existing) return edits && [renameMember(group, to), ...edits];
	const moved = new JsonDocument(indentOf(group) + editedText(group, edits)).root;
	return allOf([merge(moved, existing), removeChildren([group])]);
}

/** The attachment that a member at SKIN/SLOT/KEY in either group names. */
export function attachmentNamedBy(rig: Rig, { name, parent: slot }: JsonNode): Attachment | undefined {
	return attachmentAt(rig, { skin: slot?.parent?.name ?? "", slot: slot?.name ?? "", key: name });
}

/** Whether a timeline stands where its attachment should, as it does when the skin or the slot is left out. */
export function lacksALevel(rig: Rig, entry: JsonNode): boolean {
	return ATTACHMENT_TIMELINES.allFields.some(({ name }) => name === entry.name) && !attachmentNamedBy(rig, entry);
}

/** Turns a list of keys into an object that holds it as the timeline `name`. */
export function nestKeys(keys: JsonNode, name: string): TextEdit[] | undefined {
	if (keys.kind !== "array") return undefined;
	const { indent, step, lineBreak, compact } = layoutBeside(keys);
	const lineOf = (position: number): number => keys.source.positionAt(position).line;
	const hasOwnLines = lineOf(keys.parent?.start ?? 0) < lineOf(keys.start) && lineOf(keys.start) < lineOf(keys.end);
	if (hasOwnLines) {
		const timeline = memberText(keys, name, reindented(keys.text, indent, indent + step));
		return [replaceValue(keys, `{${lineBreak}${indent}${step}${timeline}${lineBreak}${indent}}`)];
	}
	const padding = compact ? "" : " ";
	return [
		{ start: keys.start, end: keys.start, text: `{${padding}${memberText(keys, name, "")}` },
		{ start: keys.end, end: keys.end, text: `${padding}}` },
	];
}

/** Nothing when the object holds more than deform keys, which would be lost. */
export function unnestDeformKeys(timelines: JsonNode): TextEdit[] | undefined {
	const keys = timelines.member("deform");
	if (keys?.kind !== "array" || timelines.length > 1) return undefined;
	return [replaceValue(timelines, reindented(keys.text, indentOf(keys), indentOf(timelines)))];
}

/** Adds the members of one object to another, at every depth. Nothing when both have keys in one place. */
function merge(from: JsonNode, into: JsonNode): TextEdit[] | undefined {
	if (from.kind !== "object" || into.kind !== "object") return undefined;
	const last = into.members().at(-1);
	if (!last) return [replaceValue(into, reindented(from.text, indentOf(from), indentOf(into)))];
	const added: string[] = [];
	const inside = from.members().map((member) => {
		const twin = into.member(member.name);
		if (twin) return merge(member, twin);
		added.push(memberText(into, member.name, reindented(member.text, indentOf(member), indentOf(last))));
		return [];
	});
	return allOf([...inside, added.length > 0 ? [insertChildren(into, added)] : []]);
}

function allOf(edits: readonly (TextEdit[] | undefined)[]): TextEdit[] | undefined {
	return edits.every((it) => it !== undefined) ? edits.flat() : undefined;
}

function indentOf({ source, fullSpan }: JsonNode): string {
	return indentAt(source, fullSpan.start);
}

/** A value that starts on a line indented by `from`, as it would be written on one indented by `to`. */
function reindented(text: string, from: string, to: string): string {
	return text.replace(new RegExp(`\n${from}(?![\r\n])`, "g"), `\n${to}`);
}
