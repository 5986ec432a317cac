import { timelineKind } from "../adapters/kinds";
import type { Timeline } from "../adapters/spine-objects";
import type { TimelineDescription } from "../description";
import { attachmentPart, type PartName } from "../parts";
import type { RuntimeRig } from "../runtime-rig";
import { keyTimes } from "./key-times";

/** A timeline as the runtime holds it, for rigs that have no text to read it from. */
export function describeTimeline(rig: RuntimeRig, timeline: Timeline): TimelineDescription {
	const kind = timelineKind(rig.adapter.classes, timeline);
	const { part, name, slot } = ownerOf(rig, timeline);
	const label = part === "skeleton" ? kind : `${part === "attachment" ? `${slot} / ` : ""}${name} ${kind}`;
	const attachment = timeline.attachment && rig.addressOf(timeline.attachment);
	return { kind, label, keyTimes: keyTimes(timeline), bone: part === "bone" ? name : undefined, slot, attachment };
}

/** What a timeline keys. Events, the draw order and the keys for all physics constraints are the skeleton's. */
export function ownerOf(rig: RuntimeRig, timeline: Timeline): PartName {
	const { adapter, data } = rig;
	const address = timeline.attachment && rig.addressOf(timeline.attachment);
	if (address) return attachmentPart(address);
	const [bone, slot] = [data.bones[timeline.boneIndex ?? -1], data.slots[timeline.slotIndex ?? -1]];
	if (bone) return { part: "bone", name: bone.name };
	if (slot) return { part: "slot", name: slot.name, slot: slot.name };
	const constraint = rig.constraints[adapter.constraintOf(timeline, data)];
	if (constraint) return { part: "constraint", name: constraint.name, constraint: constraint.kind };
	return { part: "skeleton", name: "" };
}
