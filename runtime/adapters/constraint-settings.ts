import type { ConstraintKind } from "../frame";
import type { Setting, Settings } from "../parts";
import type { Constraint } from "./adapter";
import { propertyKind } from "./kinds";
import { setupValue } from "./setup-value";

/** All that a constraint's runtime read of it, but for its order. `classes` are the runtime's exports. */
export function constraintSettings({ kind, data }: Constraint, classes: object): Settings {
	const value = <Value = number>(...names: string[]): Value | undefined => setupValue<Value>(data, ...names);
	const nameOf = (...names: string[]): string | undefined => value<Named>(...names)?.name;
	const mode = (field: string, ...modes: string[]): string | undefined => modes[value(field) ?? 0];
	const bones = value<readonly Named[]>("bones")?.map(({ name }) => name);
	const scaleY = value<boolean>("uniform") ? "uniform" : mode("scaleYMode", "none", "uniform", "volume");
	const property = value<Property>("property");
	const renamed: Record<ConstraintKind, () => Settings> = {
		ik: () => ({
			bones,
			target: nameOf("target"),
			// One bone cannot bend, and the JSON and binary exports of a rig disagree on which way it would.
			bendPositive: bones?.length === 2 ? value("bendDirection") === 1 : undefined,
			scaleY,
		}),
		transform: () => ({
			bones: bones?.toSorted(),
			target: nameOf("source", "target"),
			...Object.fromEntries(
				OFFSETS.map(([name, field], index) => [name, value(field) ?? value<number[]>("offsets")?.[index]]),
			),
			...Object.fromEntries(drivenProperties(value<Property[]>("properties") ?? [], classes)),
		}),
		path: () => ({
			bones,
			target: nameOf("slot", "target"),
			rotation: value("offsetRotation"),
			positionMode: mode("positionMode", "fixed", "percent"),
			spacingMode: mode("spacingMode", "length", "fixed", "percent", "proportional"),
			rotateMode: mode("rotateMode", "tangent", "chain", "chainScale"),
		}),
		physics: () => ({
			bone: nameOf("bone"),
			scaleY,
			fps: 1 / (value("step") ?? 1),
			mass: 1 / (value("massInverse") ?? 1),
		}),
		slider: () => ({
			animation: nameOf("animation"),
			bone: nameOf("bone"),
			property: property && propertyKind(classes, property),
			from: property?.offset,
			to: value("offset"),
		}),
	};
	const plain = Object.fromEntries(PLAIN_FIELDS[kind].map((name) => [name, value<Setting>(name)]));
	return { skin: value<boolean>("skinRequired"), ...renamed[kind](), ...plain };
}

interface Named {
	readonly name: string;
}

/** A FromProperty or a ToProperty of 4.3. */
interface Property {
	readonly offset: number;
	readonly max?: number;
	readonly scale?: number;
	readonly to?: readonly Property[];
}

const MIXES = ["mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"];
const FORCES = ["inertia", "strength", "damping", "wind", "gravity", "mix"];
const GLOBALS = [...FORCES, "mass"].map((name) => `${name}Global`);

/** Those that the runtimes and the format call by one name. A version may lack one. */
const PLAIN_FIELDS: Readonly<Record<ConstraintKind, readonly string[]>> = {
	ik: ["mix", "softness", "compress", "stretch"],
	transform: [...MIXES, "local", "relative", "localSource", "localTarget", "additive", "clamp"],
	path: [...MIXES, "position", "spacing"],
	physics: ["x", "y", "rotate", "scaleX", "shearX", "limit", ...FORCES, ...GLOBALS],
	slider: ["mix", "time", "additive", "loop", "scale", "max", "local"],
};

/** The format's name and the runtime's, in the order of 4.3's `offsets`. */
const OFFSETS = [
	["rotation", "offsetRotation"],
	["x", "offsetX"],
	["y", "offsetY"],
	["scaleX", "offsetScaleX"],
	["scaleY", "offsetScaleY"],
	["shearY", "offsetShearY"],
] as const;

function* drivenProperties(sources: readonly Property[], classes: object): Generator<[string, number | undefined]> {
	for (const source of sources) {
		const from = `properties/${propertyKind(classes, source)}`;
		yield [`${from}/offset`, source.offset];
		for (const driven of source.to ?? []) {
			const to = `${from}/to/${propertyKind(classes, driven)}`;
			for (const field of ["offset", "max", "scale"] as const) yield [`${to}/${field}`, driven[field]];
		}
	}
}
