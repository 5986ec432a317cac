import { parseColor } from "../../base/color";
import { lastAtOrBefore } from "../../base/numbers";
import { BONE_TIMELINES, SLOT_TIMELINES } from "../../format/table/timelines";
import type { TimelineKind } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import type { JsonValue } from "../../json/plain-value";
import type { TextEdit } from "../../protocol/problem";
import type { Point } from "../../protocol/samples";
import type { FormatVersion } from "../../protocol/version";
import { channelValue, cornerShares, type Handles, valueAlong } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { tidy, tidyTime } from "../../rig/tidy";
import { type Timeline, timelinesOf } from "../../rig/timelines";
import { plainKey, roundedWithin, simplified, timesBetween, toleranceOf, unionOf } from "./plain-keys";
import { type Put, putAll } from "./put-all";
import { allNames, type Loss } from "./step-down";

/** Merges the timelines that key one axis, or a part of a colour, into those that key the whole. */
export function mergeTimelines(rig: Rig, losses: Loss[]): TextEdit[] {
	const widened = { bones: new Set<string>(), slots: new Set<string>() };
	const edits = rig.animations.all.flatMap(({ node }) =>
		(["bones", "slots"] as const).flatMap((group) =>
			(node.member(group)?.members() ?? []).flatMap((owner) => {
				const puts = familiesOf(group, owner).flatMap((family): Put[] => {
					const members = owner.members().filter(({ name }) => Object.hasOwn(family.parts, name));
					if (members.every(({ name }) => WHOLE.includes(name))) return [];
					const timelines = members.flatMap((member) => timelinesOf(rig, { node: member }));
					const tracks = tracksOf(rig, family, timelines);
					if (tracks.some(({ keys }) => keys.length === 0)) widened[group].add(owner.name);
					const times = unionOf(timelines.map(({ keys }) => keys.map(({ time }) => time)));
					const value = mergedKeys(timelineKind(family.whole, rig.version), tracks, times, rig.version);
					return [...members.map(({ name }) => ({ path: [name], value: undefined })), { path: [family.whole], value }];
				});
				return putAll(owner, puts);
			}),
		),
	);
	for (const [group, names] of Object.entries(widened)) {
		if (names.size === 0) continue;
		losses.push({
			message: `3.8 cannot key ${group === "bones" ? "one axis" : "a part of a colour"} alone, so the rest is now keyed to its setup value, which overrides lower tracks: ${allNames(names)}.`,
		});
	}
	return edits;
}

/** The kind of a bone's or a slot's timeline. */
export function timelineKind(name: string, version: FormatVersion): TimelineKind {
	const type = (BONE_TIMELINES.fields[version].get(name) ?? SLOT_TIMELINES.fields[version].get(name))?.type;
	if (type?.kind !== "list" || !type.timeline) throw new Error(`Spine ${version} has no timeline "${name}".`);
	return type.timeline;
}

interface Family {
	readonly whole: string;
	/** For each timeline, the channels of the whole that its own are. */
	readonly parts: Readonly<Record<string, readonly number[]>>;
}

const WHOLE = ["translate", "scale", "shear", "rgba", "rgba2"];
const LIGHT = { rgba: [0, 1, 2, 3], rgb: [0, 1, 2], alpha: [3] };
const TWO_COLORS = { ...LIGHT, rgba2: [0, 1, 2, 3, 4, 5, 6], rgb2: [0, 1, 2, 4, 5, 6] };
const AXES: readonly Family[] = ["translate", "scale", "shear"].map((whole) => ({
	whole,
	parts: { [whole]: [0, 1], [`${whole}x`]: [0], [`${whole}y`]: [1] },
}));

function familiesOf(group: "bones" | "slots", owner: JsonNode): readonly Family[] {
	if (group === "bones") return AXES;
	const hasDark = owner.member("rgb2") ?? owner.member("rgba2");
	return [hasDark ? { whole: "rgba2", parts: TWO_COLORS } : { whole: "rgba", parts: LIGHT }];
}

/** One channel through time. */
interface Track {
	/** Its value before the first key. */
	readonly setup: number;
	readonly times: readonly number[];
	/** Handles are in seconds and values. */
	readonly keys: readonly { time: number; value: number; isStepped: boolean; handles: Handles | undefined }[];
}

/** Of two timelines that key one channel, the later wins. */
function tracksOf(rig: Rig, { whole, parts }: Family, timelines: readonly Timeline[]): Track[] {
	const slot = rig.slots.get(timelines[0]?.target[0])?.node;
	return timelineKind(whole, rig.version).channels.map(({ field, component }, wanted) => {
		const color = field === "dark" ? slot?.member("dark")?.string : (slot?.member("color")?.string ?? "ffffffff");
		const setup = component === undefined ? Number(whole === "scale") : (parseColor(color ?? "")?.[component] ?? 0);
		const timeline = timelines.findLast(({ kind, keys }) => keys.length > 0 && parts[kind.name]?.includes(wanted));
		const index = parts[timeline?.kind.name ?? ""]?.indexOf(wanted) ?? 0;
		const channel = timeline?.kind.channels[index];
		if (!timeline || !channel) return { setup, times: [], keys: [] };
		const keys = timeline.keys.map(({ time, node, curve }) => {
			const numbers = curve?.isNumberArray ? curve.numbers().slice(index * 4, index * 4 + 4) : [];
			const handles = numbers.length === 4 ? (numbers as unknown as Handles) : undefined;
			const value = channelValue(channel, timeline.kind, node, rig.version) ?? 0;
			return { time, value, isStepped: curve?.string === "stepped", handles };
		});
		return { setup, times: keys.map(({ time }) => time), keys };
	});
}

/** What a track does from one time of the merged timeline to the next. */
interface Stretch {
	/** Up to and including the end, where the track itself may jump. */
	valueAt(time: number): number;
	readonly isStill: boolean;
	readonly corners: readonly number[];
	/** Those of its Bézier, if the stretch is the whole of that. */
	readonly handles?: Handles;
}

function stretchOf({ setup, times, keys }: Track, start: number, end: number): Stretch {
	const index = lastAtOrBefore(times, start);
	const [key, next] = [keys[index], keys[index + 1]];
	if (!key || !next || key.isStepped || (!key.handles && key.value === next.value)) {
		return { valueAt: () => key?.value ?? setup, isStill: true, corners: [] };
	}
	const [from, to, length] = [key.value, next.value, next.time - key.time];
	const shareAt = (time: number): number => (time - key.time) / length;
	if (!key.handles) {
		return {
			valueAt: (time) => (time === next.time ? to : from + (to - from) * shareAt(time)),
			isStill: false,
			corners: [],
		};
	}
	const [x1, y1, x2, y2] = key.handles;
	const handles: Handles = [shareAt(x1), y1, shareAt(x2), y2];
	return {
		valueAt: (time) => valueAlong({ from, to, handles }, shareAt(time)),
		isStill: false,
		corners: cornerShares(handles).map((share) => key.time + share * length),
		...(key.time === start && next.time === end && { handles: key.handles }),
	};
}

/** A Bézier that another channel's key falls inside is written as the straight pieces that the runtimes play for it. */
function mergedKeys(
	kind: TimelineKind,
	tracks: readonly Track[],
	times: readonly number[],
	version: FormatVersion,
): JsonValue[] | undefined {
	const tolerances = kind.channels.map((channel) => toleranceOf(kind, channel));
	const keyed = tracks.map(({ keys }) => new Set(keys.map(({ value }) => value)));
	const keys = times.flatMap((start, index): JsonValue[] => {
		const end = times[index + 1] ?? start;
		const stretches = tracks.map((track) => stretchOf(track, start, end));
		const pointAt = (time: number): Point => ({ time, values: stretches.map((it) => it.valueAt(time)) });
		const keyAt = (time: number, valuesTime = time): Record<string, JsonValue> => {
			const values = pointAt(valuesTime).values.map((value, at) =>
				keyed[at]?.has(value) ? value : roundedWithin(value, tolerances[at] ?? 1),
			);
			return plainKey(kind, { time, values }, version);
		};
		const jumps = tracks.some((track, at) => stretchOf(track, end, end).valueAt(end) !== stretches[at]?.valueAt(end));
		if (end === start || stretches.every(({ isStill }) => isStill)) {
			return [{ ...keyAt(start), ...(jumps && { curve: "stepped" }) }];
		}
		// One channel can jump while another moves only if both hold for an instant first.
		const instant = tidyTime(end - Math.max(SHORTEST_HOLD, Math.abs(end) * 2 ** -22));
		const hold = jumps && instant > start ? [{ ...keyAt(instant, end), curve: "stepped" }] : [];
		if (stretches.some(({ handles }) => handles) && stretches.every((it) => it.handles || it.corners.length === 0)) {
			const thirds = [(2 * start + end) / 3, (start + 2 * end) / 3];
			const curve = stretches.flatMap(
				(it) => it.handles ?? thirds.flatMap((time) => [time, it.valueAt(time)].map(tidy)),
			);
			return [{ ...keyAt(start), curve }, ...hold];
		}
		const corners = stretches.flatMap((it) => it.corners);
		const points = [start, ...timesBetween(start, jumps ? instant : end, corners), end].map(pointAt);
		const needed = simplified(points, tolerances).slice(0, -1);
		return [...needed.map(({ time }) => keyAt(time)), ...hold];
	});
	return keys.length > 0 ? keys : undefined;
}

/** In seconds. */
const SHORTEST_HOLD = 0.000001;
