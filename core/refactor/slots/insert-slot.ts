import * as v from "valibot";
import { quote } from "../../base/wording";
import { insertChildren, setMember } from "../../json/edits";
import { printInside } from "../../json/print-inside";
import { type FieldsOf, field, nameOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { Rig } from "../../rig/rig";
import { nameOptions, noSuch, refuseNewName } from "../names";
import { defineRefactoring } from "../refactoring";
import { behindWhichSlot, brokenForSlots, followSlots } from "./draw-orders";

const SCHEMA = v.object({
	name: field(v.string(), "Its name."),
	bone: field(nameOf("bone"), "The bone that carries it."),
	before: field(v.nullable(v.string()), "The slot that it is to be drawn just behind, or null for the front."),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const insertSlot = defineRefactoring({
	kind: "insertSlot",
	title: "Insert Slot",
	alsoCalled: "Add New Slot",
	summary: "Adds an empty slot. Draw order keys keep their order.",
	schema: SCHEMA,
	offersAt(rig, { slot }) {
		if (!slot) return [];
		const [ask, next] = [["bone", "name"] as const, rig.slots.all[slot.index + 1]?.name ?? null];
		return [
			{ label: `Insert a slot behind ${quote(slot.name)}`, known: { before: slot.name }, ask },
			{ label: `Insert a slot in front of ${quote(slot.name)}`, known: { before: next }, ask },
		];
	},
	offersAnywhere: () => [{ label: "Insert a slot", ask: ["bone", "before", "name"] }],
	choices: {
		bone: (rig) => ({ prompt: "Which bone carries it?", options: nameOptions(rig.bones.all) }),
		before: (rig) => behindWhichSlot(rig),
	},
	plan,
});

function plan(rig: Rig, { name, bone, before }: Fields): IntentResult {
	const refusal = brokenForSlots(rig) ?? refuseNewName(rig, "slot", name);
	if (refusal) return refusal;
	if (!rig.bones.get(bone)) return noSuch(rig, "bone", bone);
	const next = rig.slots.get(before ?? undefined);
	if (before !== null && !next) return noSuch(rig, "slot", before);

	const { root } = rig.json;
	const index = next?.index ?? rig.slots.all.length;
	const list = root.member("slots");
	const insertion = list
		? insertChildren(list, [printInside(list, { name, bone }, index)], index)
		: setMember(root, "slots", printInside(root, [{ name, bone }]));
	const setup = rig.slots.all.map((slot) => slot.name).toSpliced(index, 0, name);
	return { title: `Insert slot ${quote(name)}`, edits: [insertion, ...followSlots(rig, setup, name)], sideEffects: [] };
}
