import { batch } from "@preact/signals";
import type { RevealTarget } from "../../core/protocol/subject";
import type { Difference } from "../../runtime/diff/list-differences";
import { callHost } from "../host";
import { picture } from "../state/picture";
import { jumpTo } from "../state/playhead";
import { cursorSkin, playing } from "../state/selection";
import { dismissSubject } from "../state/subject";
import { changedKey } from "./changed-key";
import type { Differences } from "./differences";

/** Shows a difference at its time and in its skin, and puts the cursor on its cause. Null is the setup pose. */
export function goToDifference({ scenes }: Differences, animation: string | null, difference: Difference): void {
	const pointer = animation === null ? undefined : changedKey(scenes, animation, difference, ownersOf(difference));
	const target = pointer === undefined ? setupTarget(difference) : { pointer };
	batch(() => {
		dismissSubject();
		playing.value = false;
		jumpTo(animation, difference.time ?? 0);
		const { skin = "default" } = difference;
		if (skin !== "default" && difference.kind !== "removed") cursorSkin.value = skin;
	});
	// The largest move may lie between keys, so the playhead does not follow the cursor.
	if (target) void callHost("reveal", { target, follow: false });
}

/** Its slot or bone, and the bones above. */
function ownersOf({ slot, name }: Difference): string[] {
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
