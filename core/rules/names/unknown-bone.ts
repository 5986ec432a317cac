import type { Rule } from "../rule";
import { unknownNames } from "./unknown-names";

export const unknownBone: Rule = {
	code: "unknown-bone",
	severity: "error",
	effect: "breaks",
	what: "A bone is named that the rig does not have.",
	why: "The loader throws, except for an unknown parent: from 4.0 that silently makes a second root.",
	example: { at: "/slots/0/bone", bad: '"poel"', good: '"pole"' },
	check: unknownNames("bone"),
};
