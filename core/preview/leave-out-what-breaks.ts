import { quote } from "../base/wording";
import { RigDocument } from "../document/rig-document";
import { placeOf } from "../format/place-of";
import { removeChildren } from "../json/edits";
import { removeIgnored } from "../json/ignored-members";
import { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";
import { type LeftOut, MOST_LEFT_OUT_LISTED } from "../protocol/scene";
import { TRAITS } from "../protocol/version";
import { renumberConstraints } from "../rig/constraint-order";
import type { Rig } from "../rig/rig";
import { type RigParts, skeletonText } from "../rig/skeleton-text";
import { ancestry, labelOf, timelineHeadAround } from "../rig/timelines";
import { findFaults } from "../rules/find-faults";
import { isBreaking, messageOf } from "../rules/finding";
import { applyEdits } from "../text/apply-edits";
import { outermost } from "../text/outermost";

export interface SafeRig {
	readonly rig: Rig;
	readonly parts: RigParts;
	readonly leftOut: readonly LeftOut[];
}

/**
 * Makes `edits` in a copy of the parts, and cuts out what would break a runtime. That may strand other parts, such as
 * the keys of a mesh that went, so the copy is checked again until it is clean: what reaches a runtime has always
 * passed the rules.
 */
export function leaveOutWhatBreaks(
	original: Rig,
	parts: RigParts,
	edits: readonly TextEdit[] = [],
): SafeRig | { readonly refusal: string } {
	const leftOut = new Map<string, LeftOut>();
	let text = skeletonText(original, parts, edits);
	for (let round = 0; round < MOST_ROUNDS; round++) {
		const { rig } = new RigDocument(text);
		const mends = rig.json.errors.flatMap(({ repair }) => repair?.edit ?? []);
		// A cut would bring an ignored member of the same name to life.
		const repairs = mends.length > 0 ? mends : removeIgnored(rig.json);
		if (repairs.length > 0) {
			text = applyEdits(text, repairs);
			continue;
		}
		const breaking = findFaults(rig, {}).filter(isBreaking);
		const lostConstraints =
			rig.constraints.length < original.constraints.length && !TRAITS.constraintsInOneList[rig.version];
		const renumbering = lostConstraints && breaking.length === 0 ? renumberConstraints(rig.constraints) : [];
		if (breaking.length === 0 && renumbering.length === 0) {
			return { rig, parts: { skins: rig.skins.all, animations: rig.animations.all }, leftOut: [...leftOut.values()] };
		}
		const cuts = new Map<number, JsonNode>();
		// What only follows from another fault may go away when that one is cut, so it waits for the next round.
		const causes = breaking.filter(({ report }) => !report.followsOn);
		for (const { report } of causes.length > 0 ? causes : breaking) {
			if (report.at instanceof JsonNode && ancestry(report.at).some(({ start }) => cuts.has(start))) continue;
			const cut = report.at instanceof JsonNode ? partToCut(rig, report.at) : undefined;
			if (!cut) return { refusal: messageOf(report) };
			cuts.set(cut.node.start, cut.node);
			if (leftOut.size >= MOST_LEFT_OUT_LISTED) continue;
			const pointer = pointerIn(original, cut.node);
			if (!leftOut.has(pointer)) leftOut.set(pointer, { pointer, what: cut.what, why: messageOf(report) });
		}
		text = applyEdits(text, [...removeChildren(outermost([...cuts.values()])), ...renumbering]);
	}
	return { refusal: "Too much of the rig is broken to pose what is left." };
}

const MOST_ROUNDS = 12;

/** The smallest whole thing around a fault that a rig can do without. A bone is none: weights count on its index. */
function partToCut(rig: Rig, at: JsonNode): { readonly node: JsonNode; readonly what: string } | undefined {
	const line = ancestry(at);
	const [section, entry, member, slot, attachment] = line;
	const itself = {
		node: at,
		what: quote(
			line
				.slice(-2)
				.map(({ name }) => name)
				.join("/"),
		),
	};
	if (!section) return undefined;
	if (!entry) return section.name === "bones" ? undefined : itself;
	const name = quote(entry.member("name")?.string ?? entry.name);
	switch (section.name) {
		case "animations": {
			if (member?.name === "drawOrderFolder" && slot) return { node: slot, what: "a draw order folder" };
			const timeline = timelineHeadAround(rig, at);
			return timeline ? { node: timeline.node, what: `the timeline ${quote(labelOf(timeline))}` } : itself;
		}
		case "skins":
			if (slot && attachment && member?.name === "attachments") {
				return { node: attachment, what: `attachment ${quote(attachment.name)} of slot ${quote(slot.name)}` };
			}
			return member && member.name !== "name" ? itself : { node: entry, what: `skin ${name}` };
		case "bones":
		case "slots": {
			const noun = section.name === "bones" ? "bone" : "slot";
			if (member && !placeOf(member, rig.version)?.field?.required)
				return { node: member, what: `the ${quote(member.name)} of ${noun} ${name}` };
			return noun === "slot" ? { node: entry, what: `slot ${name}` } : undefined;
		}
		case "events":
		case "skeleton":
			return itself;
		default:
			return { node: entry, what: `constraint ${name}` };
	}
}

/** The copy holds only some of the skins, so their indices differ from the document's. */
function pointerIn(original: Rig, node: JsonNode): string {
	const [section, entry] = ancestry(node);
	const skin = section?.name === "skins" ? original.skins.get(entry?.member("name")?.string) : undefined;
	return skin && entry ? skin.node.pointer + node.pointer.slice(entry.pointer.length) : node.pointer;
}
