import { quote } from "../../../base/wording";
import type { Refusal } from "../../../protocol/intents";
import { addressOf, allAttachments, attachmentAt, DEFAULT_SKIN, describeAttachment } from "../../../rig/attachments";
import { geometryOwner } from "../../../rig/links";
import { type Attachment, type Bone, nounOf, type Rig, type Skin } from "../../../rig/rig";
import type { Pose } from "../../../rig/setup-pose";
import { bonesActivatedBy } from "../../../rig/skin-bones";
import type { InRig } from "../../carry/carry";
import { distance, type Shape, shapeOf } from "../../carry/shape";
import { changesBones, constrainedSetup } from "../constrained/constrained-setup";
import { UNSEEN } from "../plane";

/** A mesh that is about to get new weights. */
export interface Binding {
	readonly rig: Rig;
	/** A copy of the rig's setup, with those weights. */
	readonly bound: Rig;
	readonly shape: Shape;
	readonly bones: readonly Bone[];
}

/**
 * The mesh and each link to it must be where they were, with their own skins on. Under another skin they may follow
 * their new bones elsewhere, which is told.
 */
export function checkBinding(binding: Binding): Refusal | { readonly sideEffects: readonly string[] } {
	const { rig, shape } = binding;
	const sharers = allAttachments(rig).filter((other) => geometryOwner(rig, other) === shape.attachment);
	for (const sharer of sharers) {
		const refusal = skinBoneOff(binding, sharer) ?? moveUnder(binding, sharer, sharer.skin);
		if (refusal) return { refusal };
	}
	const sideEffects = sharers.flatMap((sharer) => {
		const shows = (skin: Skin): boolean => !skin.attachments.get(sharer.slot)?.has(sharer.key);
		const others = sharer.skin.name === DEFAULT_SKIN ? rig.skins.all.filter(shows).filter(changesBones) : [];
		const moving = others.find((skin) => moveUnder(binding, sharer, skin));
		return moving
			? `Skin ${quote(moving.name)} places these bones otherwise, so with it on, ${describeAttachment(sharer)} may not lie where it did.`
			: [];
	});
	return { sideEffects };
}

function skinBoneOff(binding: Binding, sharer: Attachment): string | undefined {
	const { rig, bones } = binding;
	const kept = [rig.slots.get(sharer.slot)?.bone, ...oldBonesOf(binding, sharer)];
	// A runtime turns on the bones of the skin that is worn, and the default one shows under any.
	const isDefault = sharer.skin.name === DEFAULT_SKIN;
	const isOn = (bone: Bone): boolean => !isDefault && bonesActivatedBy(sharer.skin, rig).has(bone);
	const off = bones.find((bone) => bone.skinOnly && !kept.includes(bone) && !isOn(bone));
	const advice = isDefault ? "Move that to a skin which lists the bone first." : "List it in that skin first.";
	return off && `Bone ${quote(off.name)} is a skin bone, which would be off for ${inItsSkin(sharer)}. ${advice}`;
}

/** Why the new weights might put it elsewhere in the setup pose, with that skin on. */
function moveUnder(binding: Binding, sharer: Attachment, skin: Skin): string | undefined {
	const { rig, bound, bones } = binding;
	const { pose, unsolvedAmong } = constrainedSetup(rig, skin);
	const unsolved = unsolvedAmong([...oldBonesOf(binding, sharer), ...bones]);
	if (unsolved) {
		const { constraint, bone } = unsolved;
		return `Rigscope cannot work out where ${nounOf(constraint.kind)} ${quote(constraint.name)} puts bone ${quote(bone.name)} in the setup pose, so the mesh might jump. Bind it in the Spine editor.`;
	}
	const after = onceBound(binding, sharer, pose);
	const was = shapeOf(rig, sharer, undefined, pose)?.vertices ?? [];
	const now = shapeOf(bound, after.attachment, undefined, after.pose)?.vertices ?? [];
	const moves = was.some(({ world }, vertex) => distance(world, now[vertex]?.world ?? world) > UNSEEN);
	return moves
		? `That would move ${inItsSkin(sharer)}, whose slot or skin places the same vertices elsewhere.`
		: undefined;
}

function oldBonesOf({ rig, shape }: Binding, { slot }: Attachment): Bone[] {
	if (!shape.isWeighted) return [rig.slots.get(slot)?.bone ?? []].flat();
	const names = new Set(shape.vertices.flatMap(({ pulls }) => pulls.map(({ bone }) => bone)));
	return [...names].flatMap((name) => rig.bones.get(name) ?? []);
}

function inItsSkin(attachment: Attachment): string {
	return `${describeAttachment(attachment)} in skin ${quote(attachment.skin.name)}`;
}

/** An attachment of the rig and a pose of it, in the bound copy. */
export function onceBound({ rig, bound }: Binding, attachment: Attachment, pose: Pose): InRig {
	return {
		rig: bound,
		attachment: attachmentAt(bound, addressOf(attachment)) ?? attachment,
		pose: (bone) => pose(rig.bones.all[bone.index] ?? bone),
	};
}
