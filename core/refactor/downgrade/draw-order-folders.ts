import { lastAtOrBefore } from "../../base/numbers";
import { quote } from "../../base/wording";
import type { JsonValue } from "../../json/plain-value";
import type { TextEdit } from "../../protocol/problem";
import { readDrawOrder } from "../../rig/draw-order";
import type { Rig } from "../../rig/rig";
import { timelinesOf } from "../../rig/timelines";
import { offsetsOf } from "../picture/key-draw-order";
import { keyedOrder } from "../slots/draw-orders";
import { timeField, unionOf } from "./plain-keys";
import { putAll } from "./put-all";
import type { Loss } from "./step-down";

/** A folder reorders its slots among the places that the draw order gives them, which one list of keys can say too. */
export function mergeDrawOrderFolders(rig: Rig, losses: Loss[]): TextEdit[] {
	const setup = rig.slots.all.map(({ name }) => name);
	return rig.animations.all.flatMap(({ name, node }) => {
		if (!node.member("drawOrderFolder")?.length) return [];
		const layers = ["drawOrder", "drawOrderFolder"]
			.flatMap((group) => node.member(group) ?? [])
			.flatMap((group) => timelinesOf(rig, { node: group }))
			.map((timeline) => {
				const folder = timeline.group === "drawOrder" ? undefined : timeline.node.parent?.member("slots");
				const slots = folder?.items().map(({ string }) => string ?? "") ?? setup;
				const orders = readDrawOrder(rig, timeline).map((change) => keyedOrder(slots, change));
				return { slots, members: new Set(slots), orders, times: timeline.keys.map(({ time }) => time) };
			});
		const keys = unionOf(layers.map(({ times }) => times)).map((time) => {
			const order = layers.reduce((below, { slots, members, orders, times }) => {
				const own = (orders[lastAtOrBefore(times, time)] ?? slots).toReversed();
				return below.map((slot) => (members.has(slot) ? (own.pop() ?? slot) : slot));
			}, setup);
			return drawOrderKey(setup, order, time);
		});
		losses.push({
			message: `The draw order folders of animation ${quote(name)} become keys of the whole draw order, which override those on lower tracks.`,
		});
		return putAll(node, [
			{ path: ["drawOrderFolder"], value: undefined },
			{ path: ["drawOrder"], value: keys.length > 0 ? keys : undefined },
		]);
	});
}

export function drawOrderKey(setup: readonly string[], order: readonly string[], time: number): JsonValue {
	const moved = order.filter((slot, place) => slot !== setup[place]);
	const offsets = offsetsOf(setup, order, moved);
	return { ...timeField(time), ...(offsets.length > 0 && { offsets }) };
}
