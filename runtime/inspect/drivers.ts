import { groupBy } from "../../core/base/group-by";
import { itemAt } from "../adapters/item-at";
import type { BoneData } from "../adapters/spine-objects";
import { attachmentPart, type PartName } from "../parts";
import type { RuntimeRig } from "../runtime-rig";
import { weightsByBone } from "./influences";

/** A bone or an attachment, and then the parts that can move it, nearest first. */
export function driversOf(rig: RuntimeRig, { part, name, slot = "", skin = "" }: PartName): PartName[] {
	const drivers: PartName[] = [];
	const carriers = new Set(part === "bone" ? [name] : []);
	const address = { skin, slot, key: name };
	const found = part === "attachment" ? rig.findAttachment(address) : undefined;
	if (found) {
		const source = rig.sourceOf(found.attachment);
		drivers.push(attachmentPart(address), ...(source ? [attachmentPart(source)] : []), { part: "slot", name: slot });
		for (const bone of weightsByBone(rig, address).keys()) carriers.add(bone);
	}

	const constrained = groupBy(
		rig.constraints.flatMap((constraint) => constraint.bones.map((bone) => ({ bone, constraint }))),
		({ bone }) => bone,
	);
	const bones = new Set<BoneData>(rig.data.bones.filter((bone) => carriers.has(bone.name)));
	// The loop also visits the bones that it adds.
	for (const bone of bones) {
		drivers.push({ part: "bone", name: bone.name });
		if (bone.parent) bones.add(bone.parent);
		for (const { constraint } of constrained.get(bone.index) ?? []) {
			drivers.push({ part: "constraint", name: constraint.name, constraint: constraint.kind });
			if (constraint.target !== null) bones.add(itemAt(rig.data.bones, constraint.target));
		}
	}
	return drivers;
}
