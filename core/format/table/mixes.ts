import type { Field } from "../types";
import { field, flag, NUMBER, UNITS } from "./building-blocks";

// A constraint and its keys have the same fields for how strongly it acts.

const FULL = { default: 1 } as const;
const OLD = { ...FULL, until: "3.8" } as const;

export const IK_SETTINGS: readonly Field[] = [
	field("mix", NUMBER, "How far the bones turn towards the target, from 0 to 1.", FULL),
	field("softness", UNITS, "How far from full reach a two-bone chain starts to straighten more slowly.", {
		default: 0,
	}),
	flag("bendPositive", "Whether a two-bone chain bends anticlockwise.", { default: true }),
	flag("compress", "Whether a single bone shrinks to meet a target that is too near."),
	flag("stretch", "Whether the bones grow to meet a target that is too far."),
];

export const PATH_MIXES: readonly Field[] = [
	field("rotateMix", NUMBER, "How much of the rotation applies, from 0 to 1.", { ...OLD, renamedTo: "mixRotate" }),
	field("translateMix", NUMBER, "How much of the movement applies, from 0 to 1.", { ...OLD, renamedTo: "mixX" }),
	field("mixRotate", NUMBER, "How much of the rotation applies, from 0 to 1.", { ...FULL, since: "4.0" }),
	field("mixX", NUMBER, "How much of the movement along x applies, from 0 to 1.", { ...FULL, since: "4.0" }),
	field("mixY", NUMBER, "How much of the movement along y applies, from 0 to 1.", {
		since: "4.0",
		defaultsTo: "mixX",
		elsewhere: '"translateMix" serves both axes',
	}),
];

const SCALE_Y_DOC = "How much of the scale along y applies, from 0 to 1.";

const TRANSFORM_MIXES: readonly Field[] = [
	...PATH_MIXES,
	field("scaleMix", NUMBER, "How much of the scale applies, from 0 to 1.", { ...OLD, renamedTo: "mixScaleX" }),
	field("shearMix", NUMBER, "How much of the shear applies, from 0 to 1.", { ...OLD, renamedTo: "mixShearY" }),
	field("mixScaleX", NUMBER, "How much of the scale along x applies, from 0 to 1.", { ...FULL, since: "4.0" }),
	field("mixShearY", NUMBER, "How much of the shear applies, from 0 to 1.", { ...FULL, since: "4.0" }),
];

const SCALE_Y = field("mixScaleY", NUMBER, SCALE_Y_DOC, {
	since: "4.0",
	defaultsTo: "mixScaleX",
	elsewhere: '"scaleMix" serves both axes',
});

export const TRANSFORM_SETUP_MIXES: readonly Field[] = [...TRANSFORM_MIXES, SCALE_Y];

export const TRANSFORM_KEY_MIXES: readonly Field[] = [
	...TRANSFORM_MIXES,
	{ ...SCALE_Y, until: "4.2" },
	field("mixScaleY", NUMBER, SCALE_Y_DOC, { ...FULL, since: "4.3" }),
];

/** The settings of a physics constraint that an animation can key. */
export const PHYSICS_SETTINGS = {
	inertia: "How much of the bone's own movement turns into sway, from 0 to 1.",
	strength: "How hard the bone is pulled back to its pose.",
	damping: "How much of its speed the sway keeps from step to step, from 0 to 1.",
	mass: "How much the bone resists being accelerated. It must be above 0.",
	wind: "A steady force along x.",
	gravity: "A steady force downwards.",
	mix: "How much of the sway applies, from 0 to 1.",
} as const;
