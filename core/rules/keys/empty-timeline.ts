import { TRAITS } from "../../protocol/version";
import { removeFromAnimation } from "../fixes";
import type { Rule } from "../rule";

export const emptyTimeline: Rule = {
	code: "empty-timeline",
	severity: "warning",
	effect: "harmless",
	what: "A timeline has no keys. It is an error in 3.8, and for slot, draw order and event timelines.",
	why: "The runtimes pass over some kinds. For the others the loader throws, or the animation's duration is NaN.",
	example: { at: "/animations/wave", bad: '{ "events": [] }', good: "{}" },
	check: {
		timeline({ kind, keys, node }, { rig: { version }, report }): void {
			if (keys.length > 0) return;
			const breaks = !TRAITS.skipsEmptyTimelines[version] || !kind.skippedWhenEmpty;
			const outcome = breaks ? "the loader throws, or the animation's duration becomes NaN" : "the runtime ignores it";
			const removed = kind.name === "drawOrderFolder" ? (node.parent ?? node) : node;
			report({
				at: node,
				...(breaks && { severity: "error", effect: "breaks" }),
				message: `This ${kind.name} timeline has no keys; ${outcome}.`,
				fix: () => removeFromAnimation(removed, "Remove the timeline", removed === node),
			});
		},
	},
};
