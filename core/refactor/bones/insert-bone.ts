import { quote } from "../../base/wording";
import { insertChildren, setMember } from "../../json/edits";
import type { InsertBoneIntent, IntentResult } from "../../protocol/intents";
import type { Bone, Rig } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { noSuch, refuseNewName } from "../names";
import { printInside } from "../print-inside";
import { subtreeOf } from "./hierarchy";
import { brokenForBones, reindexWeights } from "./weights";

export function insertBone(rig: Rig, intent: InsertBoneIntent): IntentResult {
	const refusal = brokenForBones(rig) ?? refuseNewName(rig, "bone", intent.name);
	if (refusal) return refusal;
	const [parent, child] = [rig.bones.get(intent.parent), rig.bones.get(intent.child)];
	const list = parent?.node.parent;
	if (!parent || !list) return noSuch(rig, "bone", intent.parent);
	if (intent.child !== undefined && child?.parent !== parent) {
		return { refusal: `Bone ${quote(parent.name)} has no child ${quote(intent.child)}.` };
	}
	const index = child?.index ?? ([...subtreeOf(rig, parent)].at(-1) ?? parent).index + 1;
	const name = JSON.stringify(intent.name);
	// Below a skin bone, it must come and go with that bone.
	const bone = { name: intent.name, parent: parent.name, ...(parent.skinOnly && { skin: true }) };
	const skinLists = (parent.skinOnly ? rig.skins.all : [])
		.filter((skin) => bonesActivatedBy(skin, rig).has(parent))
		.flatMap(({ node }) => node.member("bones") ?? []);
	const order: readonly (Bone | undefined)[] = rig.bones.all;
	const edits = [
		insertChildren(list, [printInside(list, bone)], index),
		...(child ? [setMember(child.node, "parent", name)] : []),
		...skinLists.map((bones) => insertChildren(bones, [name])),
		...reindexWeights(rig, order.toSpliced(index, 0, undefined)),
	];
	return { title: `Insert bone ${quote(intent.name)}`, edits, sideEffects: [] };
}
