import type { JsonNode } from "../json/json-node";
import { TRAITS } from "../protocol/version";
import { orderOf } from "./constraint-order";
import { inheritsNormally } from "./inherit";
import type { Bone, Constraint, Rig } from "./rig";

/** What one constraint does to the bones in an update. */
export interface Turn {
	readonly constraint: Constraint;
	readonly bones: readonly Bone[];
	/** Whether it changes their world transforms, and not their local ones. */
	readonly inWorld: boolean;
	/** True when it is sure to act in the setup pose. Otherwise a key or a skin may yet make it. */
	readonly acts: boolean;
}

/** In the order that they run. */
export function constraintTurns(rig: Rig): Turn[] {
	const inOrder = TRAITS.constraintsInOneList[rig.version]
		? rig.constraints
		: rig.constraints.toSorted((a, b) => orderOf(a) - orderOf(b));
	return inOrder.map((constraint) => {
		const { kind, node } = constraint;
		const bones = boneNames(constraint, rig).flatMap((name) => rig.bones.get(name) ?? []);
		const isLocal = kind === "ik" || kind === "slider" || (node.member("localTarget") ?? node.member("local"))?.boolean;
		return { constraint, bones, inWorld: !isLocal, acts: isMixedIn(constraint, rig) && bones.every(inheritsNormally) };
	});
}

/** False for a slider whose animation leaves the direction of that bone's x axis alone. */
export function mayRotate(constraint: Constraint, bone: Bone, rig: Rig): boolean {
	if (constraint.kind !== "slider") return true;
	const timelines = boneTimelinesOf(constraint, rig)?.member(bone.name);
	return (timelines?.member("rotate") ?? timelines?.member("inherit")) !== undefined;
}

/** Whether an IK constraint, or one of its keys, may scale its bones to reach the target. */
export function mayResize(node: JsonNode): boolean {
	return ["stretch", "compress"].some((flag) => node.member(flag)?.boolean);
}

function boneTimelinesOf(slider: Constraint, { animations }: Rig): JsonNode | undefined {
	return animations.get(slider.node.member("animation")?.string)?.node.member("bones");
}

function boneNames(constraint: Constraint, rig: Rig): (string | undefined)[] {
	const { kind, node } = constraint;
	if (kind === "physics") return [node.member("bone")?.string];
	if (kind !== "slider") return (node.member("bones")?.items() ?? []).map((item) => item.string);
	const keyed = boneTimelinesOf(constraint, rig)?.members() ?? [];
	return keyed.filter((timelines) => timelines.length > 0).map(({ name }) => name);
}

function isMixedIn({ kind, node }: Constraint, { version }: Rig): boolean {
	const isOn = (mix: string): boolean => node.member(mix)?.number !== 0;
	// A path constraint also needs its path to be on show.
	if (kind !== "transform") return kind !== "path" && isOn("mix");
	const mixes = (property: string, mix: string): boolean =>
		isOn(mix) && (!TRAITS.transformProperties[version] || drives(node, property));
	return mixes("rotate", "mixRotate") || mixes("x", "mixX");
}

function drives(constraint: JsonNode, property: string): boolean {
	return (constraint.member("properties")?.members() ?? []).some((from) => from.member("to")?.member(property));
}
