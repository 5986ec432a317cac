import { quote } from "../../base/wording";
import type { SlotMove } from "../../rig/draw-order";
import { DRAW_ORDER } from "../example-places";
import type { Rule } from "../rule";

export const drawOrderHasHole: Rule = {
	code: "draw-order-has-hole",
	severity: "error",
	effect: "breaks",
	what: "A draw order offset sends its slot past either end, or to the same place as another.",
	why: "One place is left with no slot, and the runtime throws with no location on drawing that key.",
	example: {
		at: `${DRAW_ORDER}/0/offsets/0`,
		bad: '{ "slot": "cloth", "offset": -1 }',
		good: '{ "slot": "cloth", "offset": 1 }',
	},
	check: {
		drawOrder({ moves, slotCount }, { report }): void {
			const taken = new Map<number, SlotMove>();
			for (const move of moves) {
				const { node, slot, from, to } = move;
				const rival = taken.get(to);
				taken.set(to, move);
				const isOutside = to < 0 || to >= slotCount;
				if (Number.isNaN(to) || (!isOutside && (!rival || rival.from === from))) continue;
				const clash =
					isOutside || !rival ? `the places run from 0 to ${slotCount - 1}` : `${quote(rival.slot)} goes there too`;
				report({
					at: node.member("offset") ?? node,
					message: `This moves slot ${quote(slot)} from place ${from} to ${to}, but ${clash}; drawing throws.`,
					related: !isOutside && rival ? { at: rival.node, message: "The other slot." } : undefined,
				});
			}
		},
	},
};
