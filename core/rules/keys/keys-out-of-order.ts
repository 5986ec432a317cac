import { reorderChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import type { Key } from "../../rig/timelines";
import { FLAG_DEFORM } from "../example-places";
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
		timeline({ kind, keys }, { report }): void {
			for (const { index, time, timeNode } of keys) {
				const previous = index > 0 ? keys[index - 1] : undefined;
				if (!timeNode || !previous || !(time < previous.time)) continue;
				const outcome =
					kind.name === "events" ? "the events fire out of order" : "the runtime skips keys and poses wrongly";
				report({
					at: timeNode,
					message: `This key at ${time} s follows a key at ${previous.time} s; ${outcome}.`,
					related: { at: previous.timeNode ?? previous.node, message: "The key before." },
					// A negative time on a later key can make the duration negative, which breaks looping.
					...(time < 0 && { effect: "breaks" }),
					fix: () => sortKeys(keys),
				});
			}
		},
	},
};

/** Curves hold the times of their neighbours, and delays pass to the next key, so such keys cannot simply move. */
function sortKeys(keys: readonly Key[]): Fix | undefined {
	const canMove = ({ node, index, time, timeNode, curve }: Key): boolean =>
		(timeNode !== undefined || index === 0) && time >= 0 && curve === undefined && !node.member("mode");
	if (keys.length > MOST_SORTED || !keys.every(canMove) || new Set(keys.map(({ time }) => time)).size < keys.length)
		return undefined;
	const nodesOf = (list: readonly Key[]): JsonNode[] => list.map(({ node }) => node);
	const edits = reorderChildren(nodesOf(keys), nodesOf(keys.toSorted((a, b) => a.time - b.time)));
	return { title: "Sort the keys by time", safe: false, edits };
}

/** Each of a timeline's problems carries the whole fix, so a long one would cost its length squared. */
const MOST_SORTED = 500;
