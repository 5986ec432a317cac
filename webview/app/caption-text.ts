import { pointerSegments } from "../../core/base/pointer";
import { counted, listed, quote } from "../../core/base/wording";
import type { TimelineRow } from "../../core/protocol/scene";
import type { Subject } from "../../core/protocol/subject";
import { isLayerOn } from "../../runtime/playback/layers";
import { type Picture, subjectSlot } from "../state/picture";
import type { RigSession } from "../state/rig-session";

interface CaptionText {
	readonly title: string;
	readonly facts: readonly string[];
	/** What the preview changed in order to show the subject, and what still keeps it from being seen. */
	readonly notes: readonly string[];
}

/** Says what the cursor is on, and when other skins are worn than those chosen. */
export function captionOf(session: RigSession): CaptionText | undefined {
	const shown = session.picture.value;
	const title = shown?.subject && titleOf(shown.subject);
	const borrowed = session.outfit.borrowed.value;
	const skins = borrowed?.length
		? `skin${borrowed.length > 1 ? "s" : ""} ${listed(borrowed.map(quote), "and")}`
		: "the default skin";
	const ofOutfit = borrowed ? [`Showing ${skins} in place of your outfit.`] : [];
	if (!shown?.subject || !title) return borrowed ? { title: "Other skins", facts: [], notes: ofOutfit } : undefined;
	const { subject } = shown;
	const notes = [
		...ofOutfit,
		...changesOf(session, shown, subject),
		...slotMasks(shown, subject),
		...layerMasks(shown, subject),
	];
	return { title, facts: factsOf(shown, subject), notes };
}

function titleOf({ timeline, attachment, slot, bone, skin }: Subject): string | undefined {
	if (timeline) return timeline.label;
	if (attachment) return `${attachment.slot} / ${attachment.key}`;
	if (slot !== undefined) return `Slot ${slot}`;
	if (bone !== undefined) return `Bone ${bone}`;
	return skin === undefined ? undefined : `Skin ${skin}`;
}

function factsOf(shown: Picture, { timeline, movedVertices, vertex, sequenceFrame, time }: Subject): string[] {
	const facts: string[] = [];
	if (timeline?.keyIndex !== undefined) facts.push(`key ${timeline.keyIndex + 1} of ${timeline.keyTimes.length}`);
	if (movedVertices) facts.push(`moves ${counted(movedVertices.length, "vertex", "vertices")}`);
	if (vertex !== undefined) facts.push(`vertex ${vertex}`);
	if (sequenceFrame && shown.request.time === time) {
		facts.push(`shows ${sequenceFrame.region} (frame ${sequenceFrame.index + 1} of ${sequenceFrame.count})`);
	} else if (timeline?.kind === "sequence") {
		const region = subjectSlot(shown)?.region;
		if (region) facts.push(`shows ${region}`);
	}
	return facts;
}

function changesOf({ outfit }: RigSession, { focus, request }: Picture, { attachment }: Subject): string[] {
	const changes: string[] = [];
	const skin = outfit.cursorSkin.value;
	if (skin !== undefined && request.skins.includes(skin)) {
		changes.push(`${request.skins.length > 1 ? "Added" : "Switched to"} skin ${quote(skin)}.`);
	}
	if (!focus?.forced || !attachment || !request.focus) return changes;
	const [{ displaced }, showing] = [focus, `Showing ${quote(attachment.key)}`];
	if (displaced?.key === attachment.key) {
		changes.push(`${showing} of skin ${quote(request.focus.skin)} in place of that of skin ${quote(displaced.skin)}.`);
	} else if (displaced && request.forced?.some(({ slot }) => slot === attachment.slot)) {
		changes.push(`${showing} in place of ${quote(displaced.key)}, which is set in Slots.`);
	} else {
		changes.push(
			`${showing}, which ${request.animation === undefined ? "the setup pose hides" : "is hidden at this time"}.`,
		);
	}
	return changes;
}

function slotMasks({ request }: Picture, { attachment, slot = attachment?.slot }: Subject): string[] {
	if (slot === undefined) return [];
	const { hidden = [], solo = [], forced = [] } = request;
	if (hidden.includes(slot)) return [`Slot ${quote(slot)} is hidden in Slots.`];
	if (solo.length > 0 && !solo.includes(slot))
		return [`Slot ${quote(slot)} is hidden, because another is solo in Slots.`];
	const set = attachment ? undefined : forced.find((address) => address.slot === slot);
	return set ? [`Slot ${quote(slot)} is set to ${quote(set.key)} in Slots.`] : [];
}

function layerMasks({ request, rig }: Picture, subject: Subject): string[] {
	const masks = (request.layers ?? []).filter(
		(layer) =>
			isLayerOn(layer, rig.durations.get(layer.animation) ?? 0, request.time) &&
			rig.timelines.get(layer.animation)?.some((row) => changesSubject(row, subject)),
	);
	return [
		...new Set(
			masks.map(
				({ animation, additive }) => `The layer ${quote(animation)} ${additive ? "adds to" : "plays over"} this.`,
			),
		),
	];
}

/** Whether a timeline of another animation sets what the subject's timeline does, or else any of its bone or slot. */
function changesSubject(row: TimelineRow, { timeline, bone, slot }: Subject): boolean {
	const [group, ...names] = pointerSegments(row.pointer).slice(2);
	if (!timeline) return group === "bones" ? names[0] === bone : group === "slots" && names[0] === slot;
	const own = pointerSegments(timeline.pointer).slice(2);
	// Some timelines end in their kind, and some in the name of what they belong to.
	const ownerOf = (path: readonly (string | undefined)[], kind: string): string =>
		JSON.stringify(path.at(-1) === kind ? path.slice(0, -1) : path);
	const [shorter = "", longer = ""] = [row.kind, timeline.kind].sort((one, other) => one.length - other.length);
	// "translate" overlaps "translatex", and "rgba" overlaps "rgb" and "alpha".
	const overlap = longer.startsWith(shorter) || ([shorter, longer].includes("alpha") && /rgba/.test(shorter + longer));
	return overlap && ownerOf([group, ...names], row.kind) === ownerOf(own, timeline.kind);
}
