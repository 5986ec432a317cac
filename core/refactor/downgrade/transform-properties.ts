import { listed } from "../../base/wording";
import { numberIn } from "../../format/fields";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import { type Changes, patchMembers } from "../patch-json";
import { keyedBy } from "../timelines-under";
import { bonesOf } from "../upgrade/constrained-bones";
import { dropConstraints } from "./drop-constraints";
import { type Loss, lossOf } from "./step-down";

// Up to 4.2, each property of a transform constraint's source drives the same one of its bones, and only a mix of 0
// stops it. What else 4.3's `properties` say must go into the mixes and the offsets.

/** Lists what each transform constraint loses, and removes those of which nothing would be left. */
export function dropInexpressibleTransforms(rig: Rig, losses: Loss[]): TextEdit[] {
	const dropped = rig.constraintsByKind.transform.all.filter((constraint) => {
		const { drives, lost } = olderForm(constraint);
		const obstacle = obstacleTo(rig, constraint);
		const isDropped = obstacle !== undefined || drives.size === 0;
		const reasons = obstacle === undefined ? lost : [obstacle];
		const outcome = isDropped ? "is dropped, since older versions cannot" : "can no longer";
		if (reasons.length > 0) losses.push(lossOf(constraint, `${outcome} ${listed(reasons, "or")}`));
		else if (isDropped) losses.push({ message: lossOf(constraint, "drives nothing, and is dropped").message });
		return isDropped;
	});
	return dropConstraints(rig, dropped);
}

export function propertiesToMixes(rig: Rig): TextEdit[] {
	return rig.constraintsByKind.transform.all.flatMap((constraint) => {
		const { node } = constraint;
		const { drives } = olderForm(constraint);
		const factors = PROPERTIES.map(({ name }) => drives.get(name)?.factor ?? 0);
		const offsets = PROPERTIES.flatMap(({ name, offset }) => {
			const shift = drives.get(name)?.shift;
			return shift ? [[offset, tidy(node.numberOr(offset, 0) + shift)]] : [];
		});
		const inSetup = patchMembers(node, {
			...Object.fromEntries([...offsets, ...REPLACED.map((field) => [field, undefined])]),
			local: node.member("localTarget")?.boolean || undefined,
			...mixChanges(node, setupMixes(node), factors),
		});
		const inKeys = keyedBy(rig, constraint).flatMap(({ kind, keys }) =>
			keys.flatMap(({ node: key, curve }) => {
				const mixes = PROPERTIES.map(({ mix }) => numberIn(key, mix, kind.key, rig.version));
				const handles = curve?.isNumberArray ? curve.numbers() : undefined;
				const scaled = handles?.map((it, at) => (at % 2 === 1 ? times(it, factors[at >> 2]) : it));
				return patchMembers(key, { ...mixChanges(key, mixes, factors), ...(scaled && { curve: scaled }) }, KEY_ORDER);
			}),
		);
		return [...inSetup, ...inKeys];
	});
}

/** In the order of a key's channels. `follows` is the index of the mix that an absent one takes after, up to 4.2. */
const PROPERTIES: readonly { name: string; mix: string; offset: string; follows?: number }[] = [
	{ name: "rotate", mix: "mixRotate", offset: "rotation" },
	{ name: "x", mix: "mixX", offset: "x" },
	{ name: "y", mix: "mixY", offset: "y", follows: 1 },
	{ name: "scaleX", mix: "mixScaleX", offset: "scaleX" },
	{ name: "scaleY", mix: "mixScaleY", offset: "scaleY", follows: 3 },
	{ name: "shearY", mix: "mixShearY", offset: "shearY" },
];

const KEY_ORDER = ["time", ...PROPERTIES.map(({ mix }) => mix), "curve"];
const REPLACED = ["localSource", "localTarget", "clamp", "properties"];

interface OlderForm {
	/** By property: what its mix is multiplied by, and what is added to its offset. */
	readonly drives: ReadonlyMap<string, { readonly factor: number; readonly shift: number }>;
	/** Each follows "cannot". */
	readonly lost: readonly string[];
}

function olderForm({ node }: Constraint): OlderForm {
	const [isLocal, isAdditive] = [node.member("localTarget")?.boolean, node.member("additive")?.boolean];
	const drives = new Map<string, { factor: number; shift: number }>();
	const lost: string[] = [];
	for (const to of drivenProperties(node)) {
		const from = to.parent?.parent ?? to;
		const factor = to.numberOr("scale", 1);
		// An additive scale counts from 1.
		const neutral = to.name.startsWith("scale") ? 1 : 0;
		const shift = (to.numberOr("offset", 0) - neutral) / factor + neutral - from.numberOr("offset", 0);
		// A world angle wraps round before the mix applies, and a world x or y is offset along the source's own axes.
		const canScale = factor === 1 || (isAdditive && factor !== 0 && (isLocal || to.name !== "rotate"));
		const canShift = shift === 0 || isLocal || !["x", "y"].includes(to.name);
		if (from.name !== to.name) lost.push(`drive ${to.name} by ${from.name}`);
		else if (!canScale || !canShift) lost.push(`map ${to.name} to another range`);
		else drives.set(to.name, { factor, shift });
	}
	return { drives, lost: node.member("clamp")?.boolean ? [...lost, "clamp"] : lost };
}

function drivenProperties(constraint: JsonNode): JsonNode[] {
	return (constraint.member("properties")?.members() ?? []).flatMap((from) => from.member("to")?.members() ?? []);
}

/** What keeps the whole constraint from being written in the older form. */
function obstacleTo(rig: Rig, constraint: Constraint): string | undefined {
	const { node } = constraint;
	const [readsLocal, writesLocal] = ["localSource", "localTarget"].map((it) => node.member(it)?.boolean === true);
	if (writesLocal && bonesOf(rig, constraint).some(({ parent }) => !parent)) return "move a root bone in local space";
	if (readsLocal === writesLocal) return undefined;
	const onlyMoves = drivenProperties(node).every(({ name }) => name === "x" || name === "y");
	const isOffset = node.numberOr("x", 0) !== 0 || node.numberOr("y", 0) !== 0;
	const source = rig.bones.get(node.member("source")?.string);
	if (onlyMoves && !isOffset && isFixedAtOrigin(rig, source?.parent)) return undefined;
	return readsLocal ? "drive world values by local ones" : "drive local values by world ones";
}

/** Under such a bone, a local position is the world position too. */
function isFixedAtOrigin(rig: Rig, bone: Bone | undefined): boolean {
	if (!bone) return true;
	const isPlaced = bone.node.members().some(({ name }) => /^(?:[xy]|rotation|(?:scale|shear)[XY])$/.test(name));
	const isMoved =
		rig.animations.all.some(({ node }) => node.member("bones")?.member(bone.name)) ||
		rig.constraints.some((it) => it.node.member("bone")?.string === bone.name || bonesOf(rig, it).includes(bone));
	return !bone.parent && !isPlaced && !isMoved;
}

/** 4.3 reads the mix of a property only when that is driven. */
function setupMixes(constraint: JsonNode): number[] {
	const driven = new Set(drivenProperties(constraint).map(({ name }) => name));
	const mixes: number[] = [];
	for (const { name, mix, follows = -1 } of PROPERTIES) {
		mixes.push(driven.has(name) ? constraint.numberOr(mix, mixes[follows] ?? 1) : 0);
	}
	return mixes;
}

/** The mixes that 4.2 would not read rightly as they stand. */
function mixChanges(object: JsonNode, mixes: readonly number[], factors: readonly number[]): Changes {
	const wanted = mixes.map((mix, index) => times(mix, factors[index]));
	return Object.fromEntries(
		PROPERTIES.flatMap(({ mix, follows = -1 }, index) =>
			object.numberOr(mix, wanted[follows] ?? 1) === wanted[index] ? [] : [[mix, wanted[index]]],
		),
	);
}

function times(value: number, factor = 1): number {
	return factor === 1 ? value : tidy(value * factor);
}
