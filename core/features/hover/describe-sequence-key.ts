import { rounded } from "../../base/numbers";
import type { JsonNode } from "../../json/json-node";
import type { Rig } from "../../rig/rig";
import { frameAfter, readSequenceTimeline, type SequenceKey } from "../../rig/sequence";
import { keyAround, timelineHeadAround, withKeysRead } from "../../rig/timelines";
import { lines, seconds } from "./markdown";

/** The delay in force at the sequence key around `node`, and the frames that play before the next key. */
export function describeSequenceKey(rig: Rig, node: JsonNode): string[] {
	const timeline = timelineHeadAround(rig, node);
	if (timeline?.kind.name !== "sequence") return [];
	const { keys, sequence } = readSequenceTimeline(rig, withKeysRead(timeline));
	const key = keys[keyAround(timeline, node)?.index ?? -1];
	if (!key) return [];
	return [lines(describeDelay(key, keys), sequence && describeFrames(key, keys[key.index + 1], sequence.count))];
}

const MOST_LISTED = 24;
/** In steps. A frame that starts just when the next key does must not be let in by binary rounding. */
const ROUNDING = 0.0001;

function describeDelay({ node, delay, delayNode }: SequenceKey, keys: readonly SequenceKey[]): string {
	const source = keys.find((other) => other.node.is(delayNode?.parent));
	if (!source) return "**Delay 0 s**: neither this key nor one before it has a delay.";
	if (Number.isNaN(delay)) return "**The delay is not a number.**";
	const origin = source.node.is(node) ? "" : `, inherited from key ${source.index} at ${seconds(source.time)}`;
	return `**Delay ${seconds(delay)}**${origin}${delay > 0 ? `: ${rounded(1 / delay, 1)} frames a second` : ""}.`;
}

function describeFrames(key: SequenceKey, next: SequenceKey | undefined, count: number): string {
	const outOf = `counted from 0, of ${count}`;
	if (key.mode === "hold" || !(key.delay > 0)) return `Holds frame ${frameAfter(key, 0, count)} (${outOf}).`;
	const steps = next ? Math.max(Math.ceil((next.time - key.time) / key.delay - ROUNDING), 1) || 1 : Infinity;
	const stopsAfter = key.mode.startsWith("once") ? Math.max(count - Math.trunc(key.firstFrame), 1) : Infinity;
	const played = Math.min(steps, stopsAfter);
	const listed = Math.min(played, MOST_LISTED, next ? Infinity : count * 2);
	const frames = Array.from({ length: listed }, (_, step) => frameAfter(key, step, count)).join(", ");
	const last = Number.isFinite(played) ? `, ${frameAfter(key, played - 1, count)}` : "";
	const then = stopsAfter < steps ? ", then holds" : "";
	const until = next ? ` until the next key at ${seconds(next.time)}` : "";
	return `Plays frames ${frames}${listed < played ? `, …${last}` : ""}${then}${until} (${outOf}).`;
}
