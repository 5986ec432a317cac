import type { Rule } from "../rule";
import { unknownNames } from "./unknown-names";

export const unknownAnimation: Rule = {
	code: "unknown-animation",
	severity: "error",
	effect: "breaks",
	what: "A slider names an animation that the rig does not have.",
	why: "The loader throws.",
	example: {
		version: "4.3",
		at: "/constraints/1",
		bad: '{ "type": "slider", "name": "dial", "animation": "waves" }',
		good: '{ "type": "slider", "name": "dial", "animation": "wave" }',
	},
	check: unknownNames("animation"),
};
