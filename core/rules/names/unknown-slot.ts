import type { Rule } from "../rule";
import { unknownNames } from "./unknown-names";

export const unknownSlot: Rule = {
	code: "unknown-slot",
	severity: "error",
	effect: "breaks",
	what: "A slot is named that the rig does not have.",
	why: 'The loader throws, and in some versions calls the slot "undefined" or "null".',
	example: {
		at: "/animations/wave/slots",
		bad: '{ "clth": { "alpha": [ { "value": 1 } ] } }',
		good: '{ "cloth": { "alpha": [ { "value": 1 } ] } }',
	},
	check: unknownNames("slot"),
};
