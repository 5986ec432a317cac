import { clamped } from "../../core/base/numbers";
import { BEZIER, BEZIER_SIZE, STEPPED } from "../adapters/curve-layout";
import { itemAt } from "../adapters/item-at";
import type { Timeline } from "../adapters/spine-objects";
import type { CurvePoint, KeyedValues, Setting } from "../parts";
import type { RuntimeRig } from "../runtime-rig";
import { describeTimeline, ownerOf } from "./describe-timelines";

/** What each timeline of an animation sets, over time. `eventKeys` has the events. */
export function keyedValues(rig: RuntimeRig, animation: string): KeyedValues[] {
	return (rig.findAnimation(animation)?.timelines ?? []).flatMap((timeline) => {
		const { kind, label, keyTimes } = describeTimeline(rig, timeline);
		if (kind === "events" || keyTimes.length === 0) return [];
		const channels = new Map(channelsOf(rig, timeline, kind, keyTimes));
		return { kind, label, owner: ownerOf(rig, timeline), channels };
	});
}

function channelsOf(
	{ data }: RuntimeRig,
	timeline: Timeline,
	kind: string,
	times: readonly number[],
): [string, CurvePoint[]][] {
	const held = (valueAt: (key: number) => Setting): CurvePoint[] =>
		times.map((time, key) => ({ time, value: valueAt(key), keyTime: time, isKey: true }));
	const { attachmentNames, drawOrders, slots = [...data.slots.keys()], vertices, attachment } = timeline;
	if (attachmentNames) return [[kind, held((key) => attachmentNames[key] ?? "")]];
	if (drawOrders) {
		const names = slots.map((slot) => itemAt(data.slots, slot).name);
		const order = (key: number): string[] => drawOrders[key]?.map((place) => itemAt(names, place)) ?? names;
		return [[kind === "drawOrder" ? kind : `${kind} ${names[0]}`, held(order)]];
	}
	if (vertices) {
		// The keys of an attachment without weights have its own vertices added to them.
		const setup = attachment?.bones ? [] : (attachment?.vertices ?? []);
		const shape = (key: number): Float32Array =>
			Float32Array.from(itemAt(vertices, key), (value, index) => value - (setup[index] ?? 0));
		const progress = curveOf(timeline, times, 0, (key) => key, true);
		return [
			[kind, held(shape)],
			["progress", progress],
		];
	}
	const entries = timeline.getFrameEntries();
	if (entries === 1) return [[kind, held(String)]];
	const curved = timeline.curves ? (kind === "ik" ? IK_CURVES : entries - 1) : 0;
	return Array.from({ length: entries - 1 }, (_, channel) => {
		const valueAt = (key: number): number => itemAt(timeline.frames, key * entries + channel + 1);
		const points = channel < curved ? curveOf(timeline, times, channel, valueAt) : held((key) => `${valueAt(key)}`);
		return [CHANNELS[kind]?.[channel] ?? (entries === 2 ? kind : `${kind} ${channel}`), points];
	});
}

/** The mix and the softness. The other values of an IK key hold. */
const IK_CURVES = 2;

const LIGHT = ["red", "green", "blue"];
const DARK = LIGHT.map((name) => `dark ${name}`);

/** Those that more than one kind of timeline can key. */
const CHANNELS: Readonly<Record<string, readonly string[]>> = {
	translate: ["translatex", "translatey"],
	scale: ["scalex", "scaley"],
	shear: ["shearx", "sheary"],
	rgb: LIGHT,
	rgba: [...LIGHT, "alpha"],
	rgb2: [...LIGHT, ...DARK],
	rgba2: [...LIGHT, "alpha", ...DARK],
};

/** `isRelative` says that a Bézier's values count from its key's, as a deform's do. */
function curveOf(
	{ curves = [] }: Timeline,
	times: readonly number[],
	channel: number,
	valueAt: (key: number) => number,
	isRelative = false,
): CurvePoint[] {
	return times.flatMap((keyTime, key) => {
		const [value, type, next] = [valueAt(key), curves[key] ?? 0, times[key + 1]];
		const points: CurvePoint[] = [{ time: keyTime, value, keyTime, isKey: true }];
		if (next === undefined) return points;
		if (type === STEPPED) points.push({ time: next, value, keyTime });
		const first = type - BEZIER + channel * BEZIER_SIZE;
		for (let at = first; type >= BEZIER && at < first + BEZIER_SIZE; at += 2) {
			const time = clamped(curves[at] ?? keyTime, points.at(-1)?.time ?? keyTime, next);
			points.push({ time, value: (curves[at + 1] ?? 0) + (isRelative ? value : 0), keyTime });
		}
		return points;
	});
}
