import { isCompact, memberText, renameMember } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import type { Fix, TextEdit } from "../protocol/problem";

/** Moves an animation's deform keys from the place that they have up to 4.0 to the later one, or back. */
export function moveDeformGroup(group: JsonNode): Fix | undefined {
	const toNewer = group.name === "deform";
	const name = toNewer ? "attachments" : "deform";
	if ((!toNewer && group.name !== "attachments") || group.parent?.member(name)) return undefined;
	const entries = group.members().flatMap((skin) => skin.members().flatMap((slot) => slot.members()));
	const edits = entries.map((entry) => (toNewer ? nestKeys(entry, "deform") : unnestDeformKeys(entry)));
	if (!edits.every((edit) => edit !== undefined)) return undefined;
	return { title: `Move the keys to "${name}"`, safe: true, edits: [renameMember(group, name), ...edits.flat()] };
}

/** Turns a list of keys into an object that holds it as the timeline `name`. */
export function nestKeys(keys: JsonNode, name: string): TextEdit[] | undefined {
	if (keys.kind !== "array") return undefined;
	const padding = isCompact(keys) ? "" : " ";
	return [
		{ start: keys.start, end: keys.start, text: `{${padding}${memberText(keys, name, "")}` },
		{ start: keys.end, end: keys.end, text: `${padding}}` },
	];
}

/** Nothing when the object holds more than deform keys, which would be lost. */
export function unnestDeformKeys(timelines: JsonNode): TextEdit[] | undefined {
	const keys = timelines.member("deform");
	if (keys?.kind !== "array" || timelines.length > 1) return undefined;
	return [
		{ start: timelines.start, end: keys.start, text: "" },
		{ start: keys.end, end: timelines.end, text: "" },
	];
}
