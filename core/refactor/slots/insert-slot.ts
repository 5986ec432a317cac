import { quote } from "../../base/wording";
import { insertChildren, setMember } from "../../json/edits";
import type { InsertSlotIntent, IntentResult } from "../../protocol/intents";
import type { Rig } from "../../rig/rig";
import { noSuch, refuseNewName } from "../names";
import { printInside } from "../print-inside";
import { brokenForSlots, followSlots } from "./draw-orders";

export function insertSlot(rig: Rig, { name, bone, before }: InsertSlotIntent): IntentResult {
	const refusal = brokenForSlots(rig) ?? refuseNewName(rig, "slot", name);
	if (refusal) return refusal;
	if (!rig.bones.get(bone)) return noSuch(rig, "bone", bone);
	const next = rig.slots.get(before ?? undefined);
	if (before !== null && !next) return noSuch(rig, "slot", before);

	const { root } = rig.json;
	const index = next?.index ?? rig.slots.all.length;
	const list = root.member("slots");
	const insertion = list
		? insertChildren(list, [printInside(list, { name, bone })], index)
		: setMember(root, "slots", printInside(root, [{ name, bone }]));
	const setup = rig.slots.all.map((slot) => slot.name).toSpliced(index, 0, name);
	return { title: `Insert slot ${quote(name)}`, edits: [insertion, ...followSlots(rig, setup, name)], sideEffects: [] };
}
