import { readDrawOrder } from "../../../rig/draw-order";
import { keyedOrder } from "../../slots/draw-orders";
import { fromTheStart } from "../tracks/cut";
import type { Track } from "../tracks/track";
import type { MirroredParts } from "./mirrored-parts";

/** Nothing when the slot's counterpart cannot play it. */
export function mirrorSlot(track: Track, counterparts: MirroredParts): Track | undefined {
	const [, slot = ""] = track.path;
	const other = counterparts.ofKeyed("slot", slot);
	const moved = { ...track, path: track.path.with(1, other) };
	if (track.kind.name !== "attachment") {
		const needsDark = track.kind.channels.some(({ field }) => field === "dark");
		return needsDark && !counterparts.rig.slots.get(other)?.node.member("dark") ? undefined : moved;
	}
	const names = new Set(track.keys.flatMap(({ held: { name } }) => (typeof name === "string" && name ? name : [])));
	const renamed = new Map([...names].map((name) => [name, counterparts.ofKey(slot, name)]));
	if ([...renamed.values()].includes(undefined)) return undefined;
	const keys = track.keys.map((key) => {
		const name = typeof key.held.name === "string" ? renamed.get(key.held.name) : undefined;
		return name === undefined ? key : { ...key, held: { name } };
	});
	return { ...moved, keys };
}

/** Each slot is drawn where its counterpart was, from the start. Nothing for a folder that has only one of a pair. */
export function mirrorDrawOrder(track: Track, counterparts: MirroredParts): Track | undefined {
	const { rig } = counterparts;
	const { timeline } = track;
	const folder = track.kind.name === "drawOrderFolder" ? timeline?.node.parent?.member("slots")?.items() : undefined;
	const setup = folder?.map((item) => item.string ?? "") ?? rig.slots.all.map(({ name }) => name);
	const others = new Map(setup.map((slot) => [slot, counterparts.of("slot", slot)]));
	if (!timeline || [...others.values()].some((other) => !others.has(other))) return undefined;
	if (setup.every((slot) => others.get(slot) === slot)) return track;
	const changes = readDrawOrder(rig, timeline);
	const keys = fromTheStart(track).map((key) => {
		const change = key.origin && changes[key.origin.index];
		const order = (change ? keyedOrder(setup, change) : setup).map((slot) => others.get(slot) ?? slot);
		const places = new Map(order.map((slot, place) => [slot, place]));
		const offsets = setup
			.map((slot, place) => ({ slot, offset: (places.get(slot) ?? place) - place }))
			.filter(({ offset }) => offset !== 0);
		return { ...key, held: { offsets: offsets.length > 0 ? offsets : undefined } };
	});
	return { ...track, keys };
}
