import type { RevealTarget } from "../../../core/protocol/subject";
import type { Difference } from "../../../runtime/diff/list-differences";
import type { RigSession } from "../../state/rig-session";
import { changedKey } from "./changed-key";
import type { Differences } from "./comparison";

/** Shows a difference at its time and in its skin, and puts the cursor on its cause. Null is the setup pose. */
export function goToDifference(
	session: RigSession,
	{ scenes }: Differences,
	animation: string | null,
	difference: Difference,
): void {
	const pointer =
		animation === null ? undefined : changedKey(scenes, animation, difference, ownersOf(session, difference));
	const target = pointer === undefined ? setupTarget(difference) : { pointer };
	const { skin = "default", kind, time = 0 } = difference;
	session.showFrame(animation, time, skin === "default" || kind === "removed" ? null : [skin]);
	// The largest move may lie between keys, so the playhead does not follow the cursor.
	if (target) void session.call("reveal", { target, follow: false });
}

/** Its slot or bone, and the bones above. */
function ownersOf({ picture }: RigSession, { slot, name }: Difference): string[] {
	const { bones = [], slots = [] } = picture.value?.frame ?? {};
	const owners = slot === undefined ? [] : [slot];
	const first = slots.find((shown) => shown.name === slot)?.bone ?? bones.findIndex((bone) => bone.name === name);
	for (let bone = bones[first]; bone; bone = bones[bone.parent]) owners.push(bone.name);
	return owners;
}

function setupTarget({ kind, part, name, slot, skin = "default", attachment }: Difference): RevealTarget | undefined {
	if (name !== undefined && (kind === "bone" || part === "bone")) return { bone: name };
	if (slot === undefined) return undefined;
	const isAttachments = ["move", "mesh", "clipping", "added"].includes(kind);
	return isAttachments && attachment !== undefined ? { attachment: { skin, slot, key: attachment } } : { slot };
}
