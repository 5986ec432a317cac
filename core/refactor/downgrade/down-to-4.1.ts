import { groupBy } from "../../base/group-by";
import { quote } from "../../base/wording";
import { removeChildren } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import { inheritOf, inheritsNormally } from "../../rig/inherit";
import type { Rig } from "../../rig/rig";
import { type Timeline, timelinesOf } from "../../rig/timelines";
import { bonesOf } from "../upgrade/constrained-bones";
import { caveatsOf41 } from "./caveats";
import { dropConstraints, dropConstraintsOf } from "./drop-constraints";
import { putInAnimations, removalOf } from "./put-all";
import { allNames, type Loss, lossOf, type StepDown } from "./step-down";

export const DOWN_TO_4_1: StepDown = {
	caveats: caveatsOf41,
	passes: [dropConstraintsOf("physics"), dropGlobalPhysicsKeys, dropIdleChains, dropInheritKeys],
};

/** Those that name no constraint, and so have outlasted them all. */
function dropGlobalPhysicsKeys({ animations }: Rig): TextEdit[] {
	return removeChildren(animations.all.flatMap(({ node }) => node.member("physics") ?? []));
}

/** In 4.2 an IK constraint of two bones does nothing unless both inherit normally. In 4.1 it would begin to. */
function dropIdleChains(rig: Rig, losses: Loss[]): TextEdit[] {
	const chains = rig.constraintsByKind.ik.all.filter((constraint) => bonesOf(rig, constraint).length > 1);
	const keyed = inheritTimelines(rig);
	const idle = chains.filter((constraint) => {
		const bones = bonesOf(rig, constraint);
		const odd = bones.find((bone) => !inheritsNormally(bone) && !keyed.has(bone.name));
		if (odd) {
			const reason = `is dropped: it did nothing, since bone ${quote(odd.name)} does not inherit normally`;
			losses.push({ message: lossOf(constraint, reason).message });
		} else if (bones.some(({ name }) => keyed.has(name))) {
			losses.push(lossOf(constraint, "now acts even while its bones do not inherit normally"));
		}
		return odd !== undefined;
	});
	return dropConstraints(rig, idle);
}

function dropInheritKeys(rig: Rig, losses: Loss[]): TextEdit[] {
	const byBone = inheritTimelines(rig);
	for (const [name, timelines] of byBone) {
		const bone = rig.bones.get(name);
		const own = bone && inheritOf(bone).toLowerCase();
		const changing = timelines.filter(({ keys }) =>
			keys.some(({ node }) => (node.member("inherit")?.string?.toLowerCase() ?? "normal") !== own),
		);
		if (changing.length === 0) continue;
		const animations = allNames(changing.map(({ node }) => String(node.path[1])));
		losses.push({
			message: `Bone ${quote(name)} loses its "inherit" keys in ${animations}, and inherits as in the setup pose.`,
			bakeable: [{ kind: "bone", name }],
		});
	}
	return putInAnimations(rig, [...byBone.values()].flat().map(removalOf));
}

function inheritTimelines(rig: Rig): Map<string, Timeline[]> {
	const bones = rig.animations.all.flatMap(({ node }) => node.member("bones")?.members() ?? []);
	const lists = bones.flatMap((bone) => bone.member("inherit") ?? []);
	return groupBy(
		lists.flatMap((node) => timelinesOf(rig, { node })),
		({ target }) => target[0],
	);
}
