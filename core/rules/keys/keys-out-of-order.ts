import { reorderChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import type { Key, Timeline } from "../../rig/timelines";
import { FLAG_DEFORM } from "../example-places";
import { moveKeyBack, POWERS_OF_TEN, STALE_CURVES } from "../motion/key-edits";
import type { Rule } from "../rule";

export const keysOutOfOrder: Rule = {
	code: "keys-out-of-order",
	severity: "error",
	effect: "misplays",
	what: "A key's time is earlier than that of the key before it.",
	why: "The runtime does not sort keys. It skips some, poses the rest wrongly, and takes the last one's time for the duration.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ {}, { "time": 1 }, { "time": 0.5 } ]',
		good: '[ {}, { "time": 0.5 }, { "time": 1 } ]',
	},
	check: {
		unorderedTimeline(timeline, { rig, report }): void {
			const { kind, keys, node } = timeline;
			for (const { node: key, index, time } of keys) {
				const previous = index > 0 ? keys[index - 1] : undefined;
				const timeNode = previous && time < previous.time && key.member("time");
				if (!timeNode) continue;
				const timeBefore = previous.node.member("time");
				const outcome =
					kind.name === "events" ? "the events fire out of order" : "the runtime skips keys and poses wrongly";
				const restored = restoredTime(timeline, previous);
				const after = keys[index + 1]?.time;
				// Two keys that have changed places are both before the key after them.
				const mayBeSwapped = previous.time < (after ?? 3 * time);
				// Or this key is the mistyped one, if it would be in order at ten times its time.
				const mayBeTooEarly = time * 10 > previous.time && time * 10 < (after ?? 2 * previous.time);
				const late = restored !== undefined && !mayBeSwapped && !mayBeTooEarly ? timeBefore : undefined;
				report({
					at: late ?? timeNode,
					message: late
						? `This key at ${previous.time} s comes before a key at ${time} s; ${outcome}.`
						: `This key at ${time} s follows a key at ${previous.time} s; ${outcome}.`,
					related: late
						? { at: timeNode, message: "The key after." }
						: { at: timeBefore ?? previous.node, message: "The key before." },
					// A negative time on a later key can make the duration negative, which breaks looping.
					...(time < 0 && { effect: "breaks" }),
					explains: { within: [node], codes: [...STALE_CURVES, "delay-longer-than-key", "time-too-large"] },
					fix: () => {
						const moved = restored === undefined ? [] : moveKeyBack(timeline, previous, restored, rig.version);
						const fixes = [moved, sortKeys(keys) ?? []];
						return (mayBeSwapped ? fixes.reverse() : fixes).flat();
					},
				});
			}
		},
	},
};

/** For a key that falls between its neighbours at a tenth, a hundredth or a thousandth of its time. */
function restoredTime(timeline: Timeline, key: Key): number | undefined {
	const [before, after] = [timeline.keys[key.index - 1]?.time ?? 0, timeline.keys[key.index + 1]?.time ?? 0];
	return POWERS_OF_TEN.map((divisor) => key.time / divisor).find((time) => time > before && time < after);
}

/** Curves hold the times of their neighbours, and delays pass to the next key, so such keys cannot simply move. */
function sortKeys(keys: readonly Key[]): Fix | undefined {
	const canMove = ({ node, index, time, curve }: Key): boolean =>
		(node.has("time") || index === 0) && time >= 0 && curve === undefined && !node.member("mode");
	if (keys.length > MOST_SORTED || !keys.every(canMove) || new Set(keys.map(({ time }) => time)).size < keys.length)
		return undefined;
	const nodesOf = (list: readonly Key[]): JsonNode[] => list.map(({ node }) => node);
	const edits = reorderChildren(nodesOf(keys), nodesOf(keys.toSorted((a, b) => a.time - b.time)));
	return { title: "Sort the keys by time", safe: false, edits };
}

/** Each of a timeline's problems carries the whole fix, so a long one would cost its length squared. */
const MOST_SORTED = 500;
