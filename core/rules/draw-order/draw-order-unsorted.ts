import { quote } from "../../base/wording";
import { reorderChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { SlotMove } from "../../rig/draw-order";
import { DRAW_ORDER } from "../example-places";
import type { Rule } from "../rule";

export const drawOrderUnsorted: Rule = {
	code: "draw-order-unsorted",
	severity: "error",
	effect: "breaks",
	what: "A draw order key's `offsets` are not in the setup order of their slots, or list a slot twice. Reordering `slots` does this to keys that nobody touched.",
	why: "The loader counts up to each slot in turn, so it never returns, and the process runs out of memory.",
	example: {
		at: `${DRAW_ORDER}/0/offsets`,
		bad: '[ { "slot": "fx", "offset": -1 }, { "slot": "cloth", "offset": 1 } ]',
		good: '[ { "slot": "cloth", "offset": 1 }, { "slot": "fx", "offset": -1 } ]',
	},
	check: {
		drawOrder({ key, moves }, { report }): void {
			const placed = moves.filter(({ from }) => from >= 0);
			const index = placed.findIndex(({ from }, at) => at > 0 && from <= (placed[at - 1]?.from ?? -1));
			const [previous, move] = [placed[index - 1], placed[index]];
			if (!previous || !move) return;
			const twin = placed.slice(0, index).find(({ from }) => from === move.from);
			const found = twin
				? "is listed twice"
				: `comes before ${quote(previous.slot)} in the setup order, but after it here`;
			const canSort = new Set(placed.map(({ from }) => from)).size === key.node.member("offsets")?.length;
			const nodesOf = (list: readonly SlotMove[]): JsonNode[] => list.map(({ node }) => node);
			const sorted = (): TextEdit[] =>
				reorderChildren(nodesOf(placed), nodesOf(placed.toSorted((a, b) => a.from - b.from)));
			report({
				at: move.node,
				message: `Slot ${quote(move.slot)} ${found}; the loader never returns.`,
				related: { at: (twin ?? previous).node, message: "The earlier entry." },
				fix: () => (canSort ? { title: "Sort the offsets in setup order", safe: true, edits: sorted() } : undefined),
			});
		},
	},
};
