import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import type { Motion } from "../../motion/motion";
import type { Moment } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { attachmentsInSlot, clipsIn, DEFAULT_SKIN } from "../../rig/attachments";
import { keyInForce } from "../../rig/curves";
import { type DrawOrderChange, readDrawOrder } from "../../rig/draw-order";
import type { Attachment, Rig, Slot } from "../../rig/rig";
import { setField } from "../fixes";
import type { Report, Rule } from "../rule";

const clipTo = (end: string): string =>
	`{ "type": "clipping", "end": "${end}", "vertexCount": 3, "vertices": [ 0, 0, 9, 0, 0, 9 ] }`;

export const clipInsideClip: Rule = {
	code: "clip-inside-clip",
	severity: "suspicion",
	effect: "misplays",
	what: "A clipping attachment starts while an earlier one is still clipping, in the setup pose or at a key of an animation.",
	why: "The runtimes apply one clip at a time, and ignore the second.",
	example: {
		bad: `"window": ${clipTo("emblem")},\n"keyhole": ${clipTo("emblem")}`,
		good: `"window": ${clipTo("cloth")},\n"keyhole": ${clipTo("emblem")}`,
		language: "text",
	},
	check: {
		setup(rig, { report }): void {
			if (clippingSlots(rig.slots, rig).size < 2) return;
			for (const fault of nestedClips(rig.slots.all, setupKeyOf, rig)) report(fault);
		},
		motion(motion, { rig, report }): void {
			if (clippingSlots(rig.slots, rig).size < 2) return;
			for (const fault of nestedAtKeys(motion, rig)) report(fault);
		},
	},
};

const clippingSlots = memoised(
	(slots: Rig["slots"], { skins }: Rig): ReadonlySet<Slot> =>
		new Set(clipsIn(skins).flatMap(({ slot }) => slots.get(slot) ?? [])),
);

function setupKeyOf({ node }: Slot): string | undefined {
	return node.member("attachment")?.string;
}

/** Each key is a walk through all the slots, and a rig may have a million. */
const MOST_KEYS = 500;

function* nestedAtKeys({ animation, timelines }: Motion, rig: Rig): Generator<Report> {
	const switches = new Map(
		timelines.flatMap(({ kind, target, keys }) => {
			const slot = kind.name === "attachment" ? rig.slots.get(target[0]) : undefined;
			return slot && clippingSlots(rig.slots, rig).has(slot) ? [[slot, keys] as const] : [];
		}),
	);
	const drawOrder = timelines.find(({ kind }) => kind.name === "drawOrder");
	const changes = (drawOrder ? readDrawOrder(rig, drawOrder) : []).map((it) => ({ ...it, time: it.key.time }));
	const times = new Set([...switches.values(), changes].flatMap((keys) => keys.map(({ time }) => time)));
	for (const time of [...times].slice(0, MOST_KEYS)) {
		const keyOf = (slot: Slot): string | undefined => {
			const key = keyInForce(switches.get(slot) ?? [], Math.fround(time));
			return key ? key.node.member("name")?.string : setupKeyOf(slot);
		};
		const order = orderAfter(keyInForce(changes, Math.fround(time)), rig);
		yield* nestedClips(order, keyOf, rig, { animation: animation.name, time });
	}
}

function orderAfter(change: DrawOrderChange | undefined, { slots }: Rig): readonly Slot[] {
	if (!change) return slots.all;
	const arriving = new Map(change.moves.map(({ from, to }) => [to, slots.all[from]]));
	const moved = new Set(arriving.values());
	const others = slots.all.filter((slot) => !moved.has(slot)).reverse();
	return slots.all.flatMap((_, place) => arriving.get(place) ?? others.pop() ?? []);
}

/** Follows the draw order as a renderer does, in each skin that has a clip on show. */
function* nestedClips(
	order: readonly Slot[],
	keyOf: (slot: Slot) => string | undefined,
	rig: Rig,
	moment?: Moment,
): Generator<Report> {
	const fillers = new Map(
		Array.from(clippingSlots(rig.slots, rig), (slot) => [
			slot,
			attachmentsInSlot(rig, slot.name).get(keyOf(slot) ?? "") ?? [],
		]),
	);
	const skins = new Set(
		[...fillers.values()].flat().flatMap(({ kind, skin }) => (kind === "clipping" ? skin.name : [])),
	);
	for (const worn of skins) {
		let outer: Attachment | undefined;
		for (const [place, slot] of order.entries()) {
			const inSkin = (name: string): Attachment | undefined =>
				fillers.get(slot)?.find(({ skin }) => skin.name === name);
			const shown = inSkin(worn) ?? inSkin(DEFAULT_SKIN);
			const inner = shown?.kind === "clipping" ? shown : undefined;
			const endsHere = outer?.node.member("end")?.string === slot.name;
			if (endsHere && (!inner || TRAITS.clipEndsOnClip[rig.version])) outer = undefined;
			if (inner && outer) yield faultOf(inner, outer, order[place - 1], moment);
			outer ??= inner;
		}
	}
}

function faultOf(inner: Attachment, outer: Attachment, before: Slot | undefined, moment: Moment | undefined): Report {
	const when = moment ? `At ${moment.time} s of ${quote(moment.animation)}, this` : "This";
	return {
		at: inner.node,
		part: "name",
		message: `${when} clip starts while ${quote(outer.key)} is still clipping; the runtime ignores it.`,
		related: { at: outer.node.member("end") ?? outer.node, message: "The clip that has not ended." },
		moment: moment && { ...moment, slot: inner.slot },
		fix: () =>
			before && before.name !== outer.slot
				? {
						...setField(outer.node, "end", before.name, false),
						title: `End ${quote(outer.key)} at slot ${quote(before.name)}`,
					}
				: undefined,
	};
}
