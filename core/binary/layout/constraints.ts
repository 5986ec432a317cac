import type { ConstraintKind } from "../../format/types";
import {
	ALWAYS,
	bendDirection,
	bit,
	boolean,
	choice,
	flag,
	float,
	floatIf,
	mixIf,
	reference,
	references,
	text,
	whole,
} from "../members";
import type { Place, Transcoder } from "../transcoder";
import { physics, SCALE_Y_MODES } from "./physics";
import { slider } from "./slider";
import { pathMixes, transform } from "./transform";

/** Moves the constraints. What it returns moves the animation of each slider, which comes at the end of the binary. */
export function constraints(io: Transcoder): () => void {
	const { edition } = io;
	const sliders: Place[] = [];
	const constraint = (kind: ConstraintKind): void => {
		LAYOUTS[kind](io);
		io.sink?.sort(edition.constraintsInOneList ? ORDER_IN_ONE_LIST : ORDER);
	};
	if (edition.constraintsInOneList) {
		io.list("constraints", (index) => {
			const name = io.required(text(io, "name"));
			const kind = choice(io, "type", KINDS, "") as ConstraintKind;
			io.constraints[kind].add(name, index);
			if (kind === "slider") sliders.push(io.place);
			constraint(kind);
		});
	} else {
		for (const kind of listedKinds(io)) {
			io.list(kind, () => {
				io.constraints[kind].add(io.required(text(io, "name")));
				whole(io, "order", edition.terseJson ? 0 : ALWAYS);
				constraint(kind);
			});
		}
	}
	return () => {
		for (const place of sliders) {
			io.revisit(place, () => {
				reference(io, "animation", io.animations);
				io.sink?.sort(ORDER_IN_ONE_LIST);
			});
		}
	};
}

/** The kinds of constraint, in a version where each has a list of its own. */
export function listedKinds({ edition }: Transcoder): ConstraintKind[] {
	return edition.physics ? ["ik", "transform", "path", "physics"] : ["ik", "transform", "path"];
}

const KINDS = ["ik", "path", "transform", "physics", "slider"];
const LAYOUTS = { ik, transform, path, physics, slider };

const SETTINGS_ORDER = [
	...["positionMode", "spacingMode", "rotateMode", "rotation", "position", "spacing"],
	...["x", "y", "rotate", "scaleX", "scaleY", "shearX", "shearY", "limit", "fps"],
	...["local", "localSource", "localTarget", "relative", "additive", "clamp", "properties"],
	...["loop", "time", "property", "from", "to", "scale", "max"],
	...["inertia", "strength", "damping", "mass", "wind", "gravity"],
	...["mix", "softness", "bendPositive", "compress", "stretch", "uniform"],
	...["rotateMix", "translateMix", "scaleMix", "shearMix"],
	...["mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"],
	...["inertia", "strength", "damping", "mass", "wind", "gravity", "mix"].map((setting) => `${setting}Global`),
];
const ORDER = ["name", "order", "skin", "bone", "bones", "target", ...SETTINGS_ORDER];
const ORDER_IN_ONE_LIST = [
	...["type", "name", "skin", "animation", "target", "source", "slot", "bone", "bones"],
	...SETTINGS_ORDER,
];

function ik(io: Transcoder): void {
	const { edition } = io;
	if (edition.skinParts && !edition.packed) boolean(io, "skin");
	references(io, "bones", io.bones, true);
	reference(io, "target", io.bones);
	if (!edition.packed) {
		float(io, "mix", 1);
		if (edition.softIk) float(io, "softness", 0);
		bendDirection(io);
		if (edition.stretchyIk) for (const name of ["compress", "stretch", "uniform"]) boolean(io, name);
		return;
	}
	const flags = io.wire.flags();
	flag(io, flags, 1, "skin");
	if (edition.constraintsInOneList) {
		const scalesY = (io.source?.take("scaleY")?.string ?? "none").toLowerCase() !== "none";
		if (bit(io, flags, 2, scalesY)) choice(io, "scaleY", SCALE_Y_MODES, "none");
		flag(io, flags, 4, "bendPositive", true, true);
		flag(io, flags, 8, "compress");
		flag(io, flags, 16, "stretch");
	} else {
		flag(io, flags, 2, "bendPositive", true);
		flag(io, flags, 4, "compress");
		flag(io, flags, 8, "stretch");
		flag(io, flags, 16, "uniform");
	}
	mixIf(io, flags, 32);
	floatIf(io, flags, 128, "softness");
}

const PATH_MODES = [
	{ name: "positionMode", words: ["fixed", "percent"], absent: "percent", mask: 0b1 },
	{ name: "spacingMode", words: ["length", "fixed", "percent", "proportional"], absent: "length", mask: 0b110 },
	{ name: "rotateMode", words: ["tangent", "chain", "chainScale"], absent: "tangent", mask: 0b11000 },
];

function path(io: Transcoder): void {
	const { edition, wire } = io;
	const skinIsFlag = edition.constraintsInOneList;
	if (edition.skinParts && !skinIsFlag) boolean(io, "skin");
	references(io, "bones", io.bones, true);
	reference(io, edition.constraintsInOneList ? "slot" : "target", io.slots);
	if (edition.packed) {
		const flags = wire.flags();
		if (skinIsFlag) flag(io, flags, 1, "skin");
		for (const { name, words, absent, mask } of PATH_MODES) {
			choice(io, name, words, absent, (index) => wire.bits(flags, mask << +skinIsFlag, index));
		}
		floatIf(io, flags, 128, "rotation");
	} else {
		for (const { name, words, absent } of PATH_MODES) choice(io, name, words, absent);
		float(io, "rotation", 0);
	}
	float(io, "position", 0);
	float(io, "spacing", 0);
	pathMixes(io, true);
}
