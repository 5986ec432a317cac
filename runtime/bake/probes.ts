import type { Probe } from "../../core/protocol/samples";
import type { PosedBone, SkeletonInstance } from "../adapters/adapter";
import { itemAt } from "../adapters/item-at";
import type { SlotPose } from "../adapters/spine-objects";
import type { RuntimeRig } from "../runtime-rig";

export type Reader = (skeleton: SkeletonInstance, bones: readonly PosedBone[]) => number[];

/** Gives the numbers that core/protocol/samples.ts describes. */
export function readerOf(rig: RuntimeRig, probe: Probe): Reader {
	if (probe.kind === "drawOrder") return (skeleton) => skeleton.drawOrder().map(({ data }) => data.index);
	if (probe.kind === "bone") {
		const bone = rig.data.bones.find(({ name }) => name === probe.bone);
		return (_, bones) => [bone, bone?.parent].flatMap((it) => transformOf(it ? bones[it.index] : undefined));
	}
	const slotName = "slot" in probe ? probe.slot : probe.attachment.slot;
	const slot = rig.data.slots.findIndex(({ name }) => name === slotName);
	const read = slotReader(rig, probe);
	return (skeleton) => read(itemAt(skeleton.slotPoses(slot).slice(-1), 0));
}

/** How far the number at `index` of a reading may be from the straight line between its neighbours in time. */
export function toleranceAt({ kind }: Probe, index: number): number {
	if (kind === "bone") return index % 6 < 4 ? 0.0001 : 0.02;
	return kind === "color" ? 0.001 : 0.02;
}

function transformOf(bone: PosedBone | undefined): number[] {
	const { a = 1, b = 0, c = 0, d = 1, worldX = 0, worldY = 0 } = bone?.world ?? {};
	return [a, b, c, d, worldX, worldY];
}

function slotReader(
	rig: RuntimeRig,
	probe: Exclude<Probe, { kind: "bone" | "drawOrder" }>,
): (pose: SlotPose) => number[] {
	switch (probe.kind) {
		case "color":
			return ({ color: { r, g, b, a }, darkColor: dark }) => [r, g, b, a, ...(dark ? [dark.r, dark.g, dark.b] : [])];
		case "attachment":
			return (pose) => {
				const shown = pose.getAttachment();
				const address = shown && rig.addressOf(shown);
				return [address ? probe.keys.indexOf(address.key) : -1];
			};
		case "frame":
			return (pose) => [Reflect.get(pose, "sequenceIndex")];
		case "deform": {
			const { bones, vertices } = rig.findAttachment(probe.attachment)?.attachment ?? {};
			// An unweighted deform is held as positions.
			const setup = bones ? undefined : vertices;
			return ({ deform }) =>
				Array.from({ length: probe.length }, (_, at) =>
					deform.length > 0 ? (deform[at] ?? 0) - (setup?.[at] ?? 0) : 0,
				);
		}
	}
}
