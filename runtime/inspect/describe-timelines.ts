import { timelineKind } from "../adapters/kinds";
import type { TimelineDescription } from "../description";
import type { RuntimeRig } from "../runtime-rig";
import { keyTimes } from "./key-times";

/** An animation's timelines as the runtime holds them, for rigs that have no text to read them from. */
export function describeTimelines(rig: RuntimeRig, animation: string): TimelineDescription[] {
	const { adapter, data } = rig;
	return (rig.findAnimation(animation)?.timelines ?? []).map((timeline) => {
		const kind = timelineKind(adapter.classes, timeline);
		const bone = data.bones[timeline.boneIndex ?? -1]?.name;
		const slot = data.slots[timeline.slotIndex ?? -1]?.name;
		const attachment = timeline.attachment && rig.addressOf(timeline.attachment);
		const constraint = rig.constraints[adapter.constraintOf(timeline, data)]?.name;
		const owner = attachment ? `${attachment.slot} / ${attachment.key}` : (bone ?? slot ?? constraint);
		return { kind, label: owner ? `${owner} ${kind}` : kind, keyTimes: keyTimes(timeline), bone, slot, attachment };
	});
}
