import { quote } from "../../base/wording";
import { setMember } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import { attachmentsInSlot } from "../../rig/attachments";
import type { Attachment, Bone, Constraint, Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import type { Key } from "../../rig/timelines";
import { setNumber, setNumbers } from "../set-numbers";
import { keyedBy } from "../timelines-under";
import { bonesOf } from "./constrained-bones";
import type { Route } from "./step";

// In the "length" mode a bone's step along the path is its length plus the spacing. Up to 4.2 a step below 0 goes
// backwards, and PathConstraint in 4.3 stops it at 0. The "fixed" mode has no such limit.

/** Keeps backward steps by stating them as fixed ones, which is exact when the bones are equally long. */
export function keepBackwardSteps(rig: Rig): TextEdit[] {
	return backwardPaths(rig).flatMap(({ constraint: { node }, keys, sharedLength }) => {
		if (sharedLength === undefined) return [];
		const step = (spacing = 0): number => tidy(spacing + sharedLength);
		return [
			setMember(node, "spacingMode", '"fixed"'),
			...setNumber(node, "spacing", step(node.member("spacing")?.number)),
			...keys.flatMap(({ node: key, curve }) => [
				...setNumber(key, "value", step(key.member("value")?.number)),
				...(curve?.isNumberArray
					? setNumbers(
							curve,
							curve.numbers().map((it, at) => (at % 2 === 1 ? step(it) : it)),
						)
					: []),
			]),
		];
	});
}

export function spacingCaveats(rig: Rig): string[] {
	return backwardPaths(rig).flatMap(({ constraint, isLimited, sharedLength }) => {
		const subject = `Path constraint ${quote(constraint.name)} steps backwards`;
		const remedy =
			sharedLength === undefined
				? "Its bones differ in length, so they will bunch up there."
				: `It is now "fixed", with their length of ${sharedLength} added to each spacing.`;
		return [
			...(isLimited ? [`${subject}, which the "length" spacing of 4.3 cannot. ${remedy}`] : []),
			...(hasClosedPath(rig, constraint)
				? [`${subject} on a closed path, where 4.3 places the bones a little differently.`]
				: []),
		];
	});
}

/** Only 3.7 and 3.8 scale a fixed position by how far a path of constant speed is stretched from its setup length. */
export function fixedPositionCaveats(rig: Rig, { old, from, to }: Route): string[] {
	const scales = (version: string): boolean => SCALE_FIXED_POSITIONS.includes(version);
	return (scales(old ?? from) === scales(to) ? [] : rig.constraintsByKind.path.all)
		.filter((it) => hasMode(it, "positionMode", "fixed") && pathsOf(rig, it).length > 0)
		.map(
			({ name }) =>
				`Path constraint ${quote(name)} has a fixed position, which only 3.7 and 3.8 scale with the path. Its bones will sit elsewhere while the path is stretched.`,
		);
}

const SCALE_FIXED_POSITIONS = ["3.7", "3.8"];

/** Whether it asks for a space after a bone with no length, where 3.8 leaves none. */
export function spacesAfterPoint(rig: Rig, constraint: Constraint): boolean {
	const isEven =
		["percent", "proportional"].some((mode) => hasMode(constraint, "spacingMode", mode)) &&
		!hasMode(constraint, "rotateMode", "chainscale");
	const isSpaced =
		constraint.node.numberOr("spacing", 0) !== 0 ||
		keyedBy(rig, constraint).some(({ kind }) => kind.name === "spacing");
	return !isEven && isSpaced && steppingBones(rig, constraint).some((bone) => bone.node.numberOr("length", 0) === 0);
}

/** Those that a step along the path comes after. Along the tangent, nothing comes after the last. */
export function steppingBones(rig: Rig, constraint: Constraint): Bone[] {
	return bonesOf(rig, constraint).slice(0, hasMode(constraint, "rotateMode", "tangent") ? -1 : undefined);
}

/** `mode` is in lower case. */
export function hasMode({ node }: Constraint, field: keyof typeof DEFAULT_MODES, mode: string): boolean {
	return (node.member(field)?.string?.toLowerCase() ?? DEFAULT_MODES[field]) === mode;
}

const DEFAULT_MODES = { positionMode: "percent", spacingMode: "length", rotateMode: "tangent" };

interface BackwardPath {
	readonly constraint: Constraint;
	/** Its spacing keys, in every animation. */
	readonly keys: readonly Key[];
	/** Whether 4.3 would stop its steps at 0. */
	readonly isLimited: boolean;
	/** The length of its bones, when it is limited and they all have the same. */
	readonly sharedLength: number | undefined;
}

function backwardPaths(rig: Rig): BackwardPath[] {
	return rig.constraintsByKind.path.all.flatMap((constraint) => {
		const { node } = constraint;
		const keys = keyedBy(rig, constraint).flatMap(({ kind, keys }) => (kind.name === "spacing" ? keys : []));
		const least = keys
			.flatMap(({ node: key, curve }) => [key.member("value")?.number, curve?.item(1)?.number, curve?.item(3)?.number])
			.reduce<number>((low, spacing) => Math.min(low, spacing ?? 0), node.member("spacing")?.number ?? 0);
		const lengths = [...new Set(steppingBones(rig, constraint).map((bone) => bone.node.member("length")?.number ?? 0))];
		const addsLength = hasMode(constraint, "spacingMode", "length");
		const backwards = lengths.filter((length) => least + (addsLength ? length : 0) < 0);
		const isLimited = addsLength && backwards.some((length) => length > 0);
		const sharedLength = isLimited && lengths.length === 1 ? lengths[0] : undefined;
		return backwards.length > 0 ? [{ constraint, keys, isLimited, sharedLength }] : [];
	});
}

function hasClosedPath(rig: Rig, constraint: Constraint): boolean {
	return pathsOf(rig, constraint).some(({ node }) => node.member("closed")?.boolean);
}

/** The paths of constant speed that a constraint may follow. */
function pathsOf(rig: Rig, { node }: Constraint): Attachment[] {
	const attachments = [...attachmentsInSlot(rig, node.member("target")?.string ?? "").values()].flat();
	return attachments.filter((it) => it.kind === "path" && it.node.member("constantSpeed")?.boolean !== false);
}
