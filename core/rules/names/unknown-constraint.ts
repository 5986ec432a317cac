import { CONSTRAINT_KINDS } from "../../format/types";
import type { Rule } from "../rule";
import { unknownNames } from "./unknown-names";

export const unknownConstraint: Rule = {
	code: "unknown-constraint",
	severity: "error",
	effect: "breaks",
	what: "A constraint or slider is named that the rig does not have among those of that kind.",
	why: "The runtime throws, in some versions only when the animation plays or the skin is set.",
	example: { at: "/animations/wave/ik", bad: '{ "aims": [ { "mix": 0.5 } ] }', good: '{ "aim": [ { "mix": 0.5 } ] }' },
	check: unknownNames(...CONSTRAINT_KINDS),
};
