import type { NotANumber } from "../../core/protocol/played";
import type { Attachment, SlotData } from "../adapters/spine-objects";
import { determinantOf, type Performance, type Watcher } from "./performance";

/** Finds the first NaN: in a bone, or in what the renderer would draw of a clipped slot. */
export function watchNumbers(performance: Performance): Watcher {
	const bones = performance.bones.filter(({ active }) => active);
	let found: NotANumber | undefined;
	const seenAt = (time: number): Pick<NotANumber, "kind" | "time" | "skins"> => ({
		kind: "notANumber",
		...performance.seenAt(time),
	});
	return {
		look(time): void {
			if (found) return;
			let hasFlatBone = false;
			for (const { data, world } of bones) {
				const area = determinantOf(world);
				hasFlatBone ||= Math.abs(area) < FLAT;
				if (Number.isFinite(area + world.worldX + world.worldY)) continue;
				found = { ...seenAt(time), bone: data.name, drivers: performance.driversOf([data.name]) };
				return;
			}
			// Clipping is slow, and divides only by areas.
			const clipped = hasFlatBone && brokenByClipping(performance);
			if (!clipped) return;
			const { slot, attachments } = clipped;
			found = {
				...seenAt(time),
				bone: slot.boneData.name,
				slot: slot.name,
				drivers: performance.driversOf(attachments),
			};
		},
		report: () => (found ? [found] : []),
	};
}

/** World vertices are float32, in which an area this much smaller than the setup's can round to nothing. */
const FLAT = 1e-6;

function brokenByClipping({ rig, skeleton }: Performance): { slot: SlotData; attachments: Attachment[] } | undefined {
	const clipper = skeleton.createClipper();
	let clip: Attachment | undefined;
	for (const { data, pose } of skeleton.drawOrder()) {
		const attachment = pose.getAttachment();
		if (attachment?.endSlot !== undefined && rig.kindOf(attachment) === "clipping" && skeleton.shape(data.index)) {
			clipper.start(data.index);
			clip = attachment;
			continue;
		}
		const shape = clip && pose.color.a > 0 ? skeleton.shape(data.index) : null;
		if (clip && shape?.surface) {
			const { vertices, uvs } = clipper.clip({ vertices: shape.vertices, ...shape.surface });
			const isBroken = [vertices, uvs].some((numbers) => !Array.from(numbers).every(Number.isFinite));
			if (isBroken) return { slot: data, attachments: [shape.attachment, clip] };
		}
		clipper.pass(data.index);
	}
	return undefined;
}
