import { rounded } from "../../base/numbers";
import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import { CURVE_FIELDS, channelValue, fractionalHandles, type Handles } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { type Key, keyAround, type Timeline, timelineAround } from "../../rig/timelines";
import { lines, seconds } from "./markdown";
import { plotCurve } from "./plot-curve";

/** The channel and handle that a number of a curve belongs to, with a plot. */
export function describeCurve(rig: Rig, node: JsonNode): string[] | undefined {
	const isOld = !TRAITS.absoluteCurves[rig.version];
	const isInArray = node.parent?.key === "curve" && typeof node.key === "number";
	const index = isOld ? CURVE_FIELDS.indexOf(node.name) : isInArray ? Number(node.key) : -1;
	const timeline = index >= 0 && node.kind === "number" ? timelineAround(rig, node) : undefined;
	const key = timeline && keyAround(timeline, node);
	if (!timeline || !key || timeline.kind.channels.length === 0) return undefined;
	return isOld ? describeFractions(key, index) : describeChannel(rig, timeline, key, index);
}

function describeChannel(rig: Rig, { kind, keys }: Timeline, key: Key, index: number): string[] {
	const channel = kind.channels[index >> 2];
	if (!channel) return [lines("**no channel**", `This key's curve has ${kind.channels.length * 4} numbers.`)];
	const name = channel.name === "value" ? kind.name : channel.name;
	const title = `**channel ${name}, ${describeHandle(index)}**`;
	const next = keys[key.index + 1];
	if (!next) return [lines(title, "No key follows, so the curve is not used.")];
	const from = channelValue(channel, kind, key.node, rig.version) ?? 0;
	const to = channelValue(channel, kind, next.node, rig.version) ?? 1;
	const course = `From ${rounded(from)} at ${seconds(key.time)} to ${rounded(to)} at ${seconds(next.time)}.`;
	const first = index - (index % 4);
	const [x1 = Number.NaN, y1 = Number.NaN, x2 = Number.NaN, y2 = Number.NaN] =
		key.curve?.numbers(first, first + 4) ?? [];
	const handles: Handles = [x1, y1, x2, y2];
	return [lines(title, course), ...plotCurve([key.time, from], handles, [next.time, to], handleAt(index))];
}

function describeFractions(key: Key, index: number): string[] {
	const handles = fractionalHandles(key);
	const whole = index % 2 === 0 ? "time" : "change";
	return [
		lines(`**every channel, ${describeHandle(index)}**`, `A fraction of the ${whole} to the next key.`),
		...(handles ? plotCurve([0, 0], handles, [1, 1], handleAt(index)) : []),
	];
}

function describeHandle(index: number): string {
	return `handle ${handleAt(index) + 1}, ${index % 2 === 0 ? "time" : "value"}`;
}

function handleAt(index: number): number {
	return (index >> 1) % 2;
}
