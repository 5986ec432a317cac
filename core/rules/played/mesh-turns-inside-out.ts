import { counted } from "../../base/wording";
import type { Motion } from "../../motion/motion";
import type { Fold } from "../../protocol/played";
import { attachmentAt, describeAttachment } from "../../rig/attachments";
import type { Bone, Rig } from "../../rig/rig";
import type { Key, Timeline } from "../../rig/timelines";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { changeBetween, deformOf, highest, keysAround, momentOf, timelinesOfDrivers } from "./blame";

export const meshTurnsInsideOut: Rule = {
	code: "mesh-turns-inside-out",
	severity: "suspicion",
	effect: "misplays",
	what: "A deform folds over a tenth of a mesh's area, or its bones fold over a quarter of a mesh that is no small detail. A mesh that its bones mirror, or that physics moves, is left alone.",
	why: "The folded triangles show the image backwards, over or under the rest.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ {}, { "time": 0.5, "offset": 2, "vertices": [ -180, 5 ] }, { "time": 1 } ]',
		good: '[ {}, { "time": 0.5, "offset": 2, "vertices": [ -18, 5 ] }, { "time": 1 } ]',
	},
	check: {
		fold(fold, { rig, motion, report }): void {
			const { share, time, triangles, isByDeform } = fold;
			const attachment = attachmentAt(rig, fold.attachment);
			if (!motion || !attachment || !isSuspect(fold)) return;
			const deform = isByDeform && deformOf(motion, attachment, rig);
			const key = deform ? oddestKey([deform], time, rig) : bendingKey(fold, motion, rig);
			if (!key) return;
			report({
				at: key.node,
				message: `At ${time} s, ${Math.round(share * 100)}% of ${describeAttachment(attachment)} is inside out: this key folds ${counted(triangles.length, "triangle")} over.`,
				related: { at: attachment.node, message: "The mesh." },
				moment: { ...momentOf(motion, fold), attachment: fold.attachment, triangles },
			});
		},
	},
};

/** A joint that bends far tucks its inner side away, and riggers turn straps and eyelids over with a bone on purpose. */
function isSuspect({ share, shareOfRig, isByDeform, drivers }: Fold): boolean {
	if (isByDeform) return share >= 0.1;
	return share >= 0.25 && shareOfRig >= 0.01 && !drivers.constraints.some(({ kind }) => kind === "physics");
}

/** A bone that carries the whole mesh folds it only against a constraint, so it is blamed last. */
function bendingKey({ bones, drivers, time }: Fold, motion: Motion, rig: Rig): Key | undefined {
	const carried = new Map<string | undefined, number>();
	for (const name of bones) {
		for (let bone: Bone | undefined = rig.bones.get(name); bone; bone = bone.parent) {
			carried.set(bone.name, (carried.get(bone.name) ?? 0) + 1);
		}
	}
	const timelines = timelinesOfDrivers(motion, drivers);
	const inside = timelines.filter(({ group, target }) => group !== "bones" || carried.get(target[0]) !== bones.length);
	return oddestKey(inside, time, rig) ?? oddestKey(timelines, time, rig);
}

/** Of the keys at work at a time, the one that is farthest from its neighbours and from the setup pose. */
function oddestKey(timelines: readonly Timeline[], time: number, rig: Rig): Key | undefined {
	const keys = timelines.flatMap((timeline) => keysAround(timeline, time).map((key) => ({ timeline, key })));
	return highest(keys, ({ timeline, key }) => {
		const others = [timeline.keys[key.index - 1], timeline.keys[key.index + 1], undefined];
		return others.reduce((sum, other) => sum + changeBetween(timeline, other, key, rig), 0);
	})?.key;
}
