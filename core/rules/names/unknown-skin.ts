import type { Rule } from "../rule";
import { unknownNames } from "./unknown-names";

export const unknownSkin: Rule = {
	code: "unknown-skin",
	severity: "error",
	effect: "breaks",
	what: "A skin is named that the rig does not have.",
	why: "The loader throws.",
	example: {
		at: "/animations/wave/attachments",
		bad: '{ "Default": { "cloth": { "flag": { "deform": [ {} ] } } } }',
		good: '{ "default": { "cloth": { "flag": { "deform": [ {} ] } } } }',
	},
	check: unknownNames("skin"),
};
