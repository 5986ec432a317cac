import * as v from "valibot";
import { capitalised, quote } from "../../base/wording";
import { type FieldsOf, field, nameOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { allAttachments, describeAttachment } from "../../rig/attachments";
import type { Attachment, Rig } from "../../rig/rig";
import { Draft } from "../draft";
import { noSuch, someNames } from "../names";
import { rearrange } from "../rearrange";
import { defineRefactoring } from "../refactoring";
import { behindWhichSlot, brokenForSlots, followSlots, sortBySlot } from "./draw-orders";

const SCHEMA = v.object({
	slot: field(nameOf("slot"), "The slot to move."),
	before: field(v.nullable(v.string()), "The slot that it is to be drawn just behind, or null for the front."),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const moveSlot = defineRefactoring({
	kind: "moveSlot",
	title: "Move Slot",
	alsoCalled: "Reorder Slot in Draw Order",
	summary: "Moves a slot in the setup draw order. Draw order keys keep the order of the others.",
	schema: SCHEMA,
	offersAt: (_, { slot }) =>
		slot ? [{ label: `Move ${quote(slot.name)} in the draw order`, known: { slot: slot.name }, ask: ["before"] }] : [],
	offersAnywhere: () => [{ label: "Move a slot in the draw order", ask: ["slot", "before"] }],
	choices: { before: (rig, { slot }) => behindWhichSlot(rig, slot) },
	plan,
});

function plan(rig: Rig, intent: Fields): IntentResult {
	const broken = brokenForSlots(rig);
	if (broken) return broken;
	const [slot, next] = [rig.slots.get(intent.slot), rig.slots.get(intent.before ?? undefined)];
	if (!slot) return noSuch(rig, "slot", intent.slot);
	if (intent.before !== null && !next) return noSuch(rig, "slot", intent.before);
	const title = `Move slot ${quote(slot.name)}`;
	const others = rig.slots.all.filter((it) => it !== slot);
	const place = next ? others.indexOf(next) : others.length;
	if (next === slot || place === slot.index) return { title, edits: [], sideEffects: [] };

	const order = others.toSpliced(place, 0, slot);
	const [was, now] = [rig.slots.all.map(({ name }) => name), order.map(({ name }) => name)];
	const draft = new Draft(rig);
	draft.apply([...followSlots(rig, now, slot.name), ...rearrange(order, new Set([slot]))]);
	draft.apply(sortBySlot(draft.rig));
	const clippings = allAttachments(rig).filter(({ kind }) => kind === "clipping");
	return { title, edits: draft.edits, sideEffects: clippings.flatMap((it) => changesInClipping(it, was, now)) };
}

function changesInClipping(clipping: Attachment, was: readonly string[], now: readonly string[]): string[] {
	const [before, after] = [slotsClippedBy(clipping, was), slotsClippedBy(clipping, now)];
	const tell = (verb: string, slots: readonly string[]): string[] =>
		slots.length > 0 ? [`${capitalised(describeAttachment(clipping))} ${verb} ${someNames(slots)}.`] : [];
	return [
		...tell(
			"now also clips",
			after.filter((slot) => !before.includes(slot)),
		),
		...tell(
			"no longer clips",
			before.filter((slot) => !after.includes(slot)),
		),
	];
}

/** Clipping that does not meet its end goes on to the last slot. */
function slotsClippedBy({ slot, node }: Attachment, order: readonly string[]): string[] {
	const later = order.slice(order.indexOf(slot) + 1);
	return later.slice(0, later.indexOf(node.member("end")?.string ?? "") + 1 || later.length);
}
