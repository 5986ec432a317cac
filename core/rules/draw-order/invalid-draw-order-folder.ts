import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const invalidDrawOrderFolder: Rule = {
	code: "invalid-draw-order-folder",
	severity: "error",
	effect: "breaks",
	what: "A draw order folder lists a slot twice, or one of its keys moves a slot that it does not list.",
	why: "The loader throws, or a slot drops out of the draw order.",
	example: {
		version: "4.3",
		at: "/animations/wave/drawOrderFolder/0",
		bad: '{ "slots": [ "cloth", "fx" ], "keys": [ { "offsets": [ { "slot": "track", "offset": -1 } ] } ] }',
		good: '{ "slots": [ "cloth", "fx" ], "keys": [ { "offsets": [ { "slot": "fx", "offset": -1 } ] } ] }',
	},
	check: {
		timeline({ kind, node }, { report }): void {
			if (kind.name !== "drawOrderFolder") return;
			const seen = new Set<string>();
			for (const at of node.parent?.member("slots")?.items() ?? []) {
				if (at.string === undefined) continue;
				if (seen.has(at.string))
					report({ at, message: `The folder lists slot ${quote(at.string)} twice, which spoils its draw order.` });
				seen.add(at.string);
			}
		},
		drawOrder({ moves }, { report }): void {
			for (const { node, slot, from } of moves) {
				if (from < 0)
					report({
						at: node.member("slot") ?? node,
						message: `Slot ${quote(slot)} is not among this folder's "slots"; the loader throws.`,
					});
			}
		},
	},
};
