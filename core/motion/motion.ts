import { groupBy } from "../base/group-by";
import { MemoHolder, memoised } from "../base/memoised";
import type { Moment } from "../protocol/problem";
import { type LocalPose, setupPoseOf } from "../rig/bone-transform";
import { constraintTurns, mayResize, type Turn } from "../rig/constraint-turns";
import { keyInForce, valueAt } from "../rig/curves";
import type { Declarations } from "../rig/declarations";
import type { Animation, Bone, Rig } from "../rig/rig";
import { type Pose, poseFrom } from "../rig/setup-pose";
import { attachmentAddressOf, durationOf, type Timeline, timelinesOf } from "../rig/timelines";

/** One animation as a whole, and where it puts the bones: forward kinematics with no Spine runtime and no constraints. */
export class Motion extends MemoHolder {
	readonly duration: number;
	private byBone: ReadonlyMap<string, readonly Timeline[]> | undefined = undefined;
	private bySlot: ReadonlyMap<string, readonly Timeline[]> | undefined = undefined;

	constructor(
		private readonly rig: Rig,
		readonly animation: Animation,
		private read?: readonly Timeline[],
	) {
		super();
		this.duration = durationOf(this.timelines);
	}

	get timelines(): readonly Timeline[] {
		this.read ??= timelinesOf(this.rig, this.animation);
		return this.read;
	}

	/** For when a check is done, since its fixes may keep this object alive. Keys take three times their text, and can be read again. */
	forgetKeys(): void {
		this.read = this.byBone = this.bySlot = undefined;
		this.forgetMemos();
	}

	/** A slider sets its animation's time from a bone or a key, so that animation has no pace, no end and no loop. */
	get isPlayedBySlider(): boolean {
		return this.rig.constraintsByKind.slider.all.some(
			({ node }) => node.member("animation")?.string === this.animation.name,
		);
	}

	/** When a key of this animation shows, and the bone or slot that it moves. */
	momentOf(timeline: Timeline, time: number): Moment {
		const moment = { animation: this.animation.name, time };
		const attachment = attachmentAddressOf(timeline);
		if (attachment) return { ...moment, attachment, slot: attachment.slot };
		const {
			group,
			target: [name],
		} = timeline;
		return { ...moment, ...(group === "bones" && { bone: name }), ...(group === "slots" && { slot: name }) };
	}

	/** Those of the slot itself, and of its attachments. */
	timelinesOfSlot(slot: string): readonly Timeline[] {
		this.bySlot ??= groupBy(this.timelines, slotOf);
		return this.bySlot.get(slot) ?? [];
	}

	/** A runtime gives the same for every bone that no constraint reaches. */
	poseAt(time: number): Pose {
		return poseFrom((bone) => this.localPoseAt(bone, time));
	}

	/** The setup pose with the bone's keys applied. */
	localPoseAt(bone: Bone, time: number): LocalPose {
		this.byBone ??= groupBy(this.timelines, ({ group, target }) => (group === "bones" ? target[0] : undefined));
		const setup = localSetupPose(bone);
		const pose = { ...setup };
		const now = Math.fround(time);
		for (const timeline of this.byBone.get(bone.name) ?? []) {
			const { name } = timeline.kind;
			const key = name === "inherit" ? keyInForce(timeline.keys, now) : undefined;
			if (key) pose.inherit = key.node.member("inherit")?.string ?? "normal";
			for (const [channel, field] of (KEYED_FIELDS.get(name) ?? []).entries()) {
				const value = valueAt(timeline, channel, now, this.rig.version);
				if (value === undefined) pose[field] = setup[field];
				else pose[field] = name.startsWith("scale") ? setup[field] * value : setup[field] + value;
			}
		}
		return pose;
	}

	/** Whether a constraint may scale this bone or one above it, so that even its lengths are not known. */
	mayBeStretched(bone: Bone): boolean {
		return stretchedBones(this.rig.bones, this.rig).has(bone);
	}
}

function slotOf({ group, target }: Timeline): string | undefined {
	if (group === "slots") return target[0];
	return target.length > 1 ? target[1] : undefined;
}

const KEYED_FIELDS = new Map<string, readonly Exclude<keyof LocalPose, "inherit">[]>([
	["rotate", ["rotation"]],
	["translate", ["x", "y"]],
	["translatex", ["x"]],
	["translatey", ["y"]],
	["scale", ["scaleX", "scaleY"]],
	["scalex", ["scaleX"]],
	["scaley", ["scaleY"]],
	["shear", ["shearX", "shearY"]],
	["shearx", ["shearX"]],
	["sheary", ["shearY"]],
]);

const localSetupPose = memoised(setupPoseOf);

/** The bones that a constraint may scale, and those below them. */
export const stretchedBones = memoised((bones: Declarations<Bone>, rig: Rig) => {
	// A slider may key any bone. Which ones its animation keys today is no part of the setup, on which this is kept.
	if (rig.constraintsByKind.slider.all.length > 0) return new Set(bones.all);
	const mayScale = ({ constraint }: Turn): boolean => constraint.kind !== "ik" || mayResize(constraint.node);
	const stretched = new Set(constraintTurns(rig).flatMap((turn) => (mayScale(turn) ? turn.bones : [])));
	for (const bone of bones.all) if (bone.parent && stretched.has(bone.parent)) stretched.add(bone);
	return stretched;
});
