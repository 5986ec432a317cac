import { standInFor } from "../../format/fields";
import { removeChildren } from "../../json/edits";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const deformKeyMovesNothing: Rule = {
	code: "deform-key-moves-nothing",
	severity: "hint",
	effect: "harmless",
	what: "A deform key has an empty or null `vertices`, or an `offset` and no `vertices`.",
	why: "It shows the setup shape, as a key with neither does.",
	example: { at: `${FLAG_DEFORM}/0`, bad: '{ "offset": 2 }', good: "{}" },
	check: {
		deform({ timeline, keys }, { rig: { version }, report }): void {
			for (const { node, offsetNode, run, runLength } of keys) {
				if (runLength > 0) continue;
				const isEmpty = run?.kind === "null" || (run?.kind === "array" && run.length === 0);
				const at = run ? isEmpty && run : offsetNode;
				if (!at || standInFor(node, "vertices", timeline.kind.key, version)) continue;
				report({
					at,
					message: run
						? "This run is empty, so the key shows the setup shape."
						: 'There is an offset but no "vertices", so the key shows the setup shape.',
					fix: () => ({
						title: "Remove what has no effect",
						safe: false,
						edits: removeChildren([run, offsetNode].filter((it) => it !== undefined)),
					}),
				});
			}
		},
	},
};
