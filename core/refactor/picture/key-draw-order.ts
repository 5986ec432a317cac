import { quote } from "../../base/wording";
import { ANIMATION } from "../../format/table/animation";
import type { FieldsOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { KEY_DRAW_ORDER } from "../../protocol/picture-intents";
import { readDrawOrder } from "../../rig/draw-order";
import type { Rig } from "../../rig/rig";
import { brokenAt } from "../broken-at";
import { noSuch } from "../names";
import { defineRefactoring } from "../refactoring";
import { keyedOrder } from "../slots/draw-orders";
import { segmentAt, withKeyAt } from "./key-list";
import { openTimelineAt } from "./open-timeline";

export const keyDrawOrder = defineRefactoring({
	kind: "keyDrawOrder",
	title: "Key Draw Order",
	summary: "Puts a slot next to another, in a draw order key.",
	schema: KEY_DRAW_ORDER,
	plan,
});

function plan(rig: Rig, { at, slot, beside, side }: FieldsOf<typeof KEY_DRAW_ORDER>): IntentResult {
	const unknown = [slot, beside].find((name) => !rig.slots.get(name));
	if (unknown !== undefined) return noSuch(rig, "slot", unknown);
	const animation = rig.animations.get(at.animation)?.node;
	const folders = animation?.member("drawOrderFolder")?.items() ?? [];
	const inFolders = folders.flatMap((folder) => folder.member("slots")?.items() ?? []).map(({ string }) => string);
	const foldered = [slot, beside].find((name) => inFolders.includes(name));
	if (foldered !== undefined) {
		return { refusal: `A draw order folder of this animation places ${quote(foldered)}, and would overrule the key.` };
	}
	const hasOldSpelling =
		ANIMATION.fields[rig.version].has("draworder") && !animation?.member("drawOrder") && animation?.member("draworder");
	const open =
		brokenAt(rig, [rig.json.root.member("slots")]) ??
		openTimelineAt(rig, at, [hasOldSpelling ? "draworder" : "drawOrder"]);
	if ("refusal" in open) return open;

	const setup = rig.slots.all.map(({ name }) => name);
	const inForce = open.timeline && readDrawOrder(rig, open.timeline)[segmentAt(open, at.time).key?.origin?.index ?? -1];
	const before = inForce ? keyedOrder(setup, inForce) : setup;
	const others = before.filter((name) => name !== slot);
	const order = others.toSpliced(others.indexOf(beside) + (side === "front" ? 1 : 0), 0, slot);
	const title = `Reorder slot ${quote(slot)}`;
	if (slot === beside || isSameOrder(order, before)) return { title, edits: [], sideEffects: [] };

	const offsets = offsetsOf(setup, order, [slot, ...(inForce?.moves ?? []).map((move) => move.slot)]);
	const changes = { offsets: offsets.length > 0 ? offsets : undefined };
	return { title, edits: open.write(withKeyAt(open, at.time, { values: [], changes })), sideEffects: [] };
}

/** A key need not name a slot that is in setup order with the slots that it leaves alone. */
export function offsetsOf(setup: readonly string[], order: readonly string[], moved: readonly string[]): Offset[] {
	const named = new Set(moved);
	for (const slot of new Set(moved)) {
		const isLeftAlone = (name: string): boolean => name === slot || !named.has(name);
		if (isSameOrder(order.filter(isLeftAlone), setup.filter(isLeftAlone))) named.delete(slot);
	}
	return setup.flatMap((slot, place) => (named.has(slot) ? [{ slot, offset: order.indexOf(slot) - place }] : []));
}

type Offset = { readonly slot: string; readonly offset: number };

function isSameOrder(one: readonly string[], other: readonly string[]): boolean {
	return one.every((name, place) => name === other[place]);
}
