import { shortestFloat32 } from "../../core/base/float32";
import { itemAt } from "../adapters/item-at";
import { timelineKind } from "../adapters/kinds";
import type { Timeline } from "../adapters/spine-objects";
import type { SequenceStrip } from "../description";
import { Player } from "../playback/player";
import type { RuntimeRig } from "../runtime-rig";
import { regionsOf } from "./describe-rig";
import { keyTimes } from "./key-times";

/** Asks the runtime which frame shows in each stretch of time in which the frame cannot change. */
export function sequenceStrips(rig: RuntimeRig, animation: string, until: number): SequenceStrip[] {
	return (rig.findAnimation(animation)?.timelines ?? []).flatMap((timeline) => {
		const address = timeline.attachment && rig.addressOf(timeline.attachment);
		const shown = address && rig.findAttachment(address);
		if (!shown || timelineKind(rig.adapter.classes, timeline) !== "sequence") return [];
		const player = new Player(rig, { animation, skins: [address.skin] }, [shown]);
		const regions = regionsOf(shown.attachment);
		const frames: SequenceStrip["frames"][number][] = [];
		for (const { start, inside } of stretches(timeline, until)) {
			player.poseWithoutPhysics(inside);
			const region = player.skeleton.shape(shown.slot)?.surface?.region;
			if (!region || region.name === frames.at(-1)?.region) continue;
			frames.push({ time: shortestFloat32(start), index: regions.indexOf(region), region: region.name });
		}
		return { attachment: address, frames };
	});
}

/** A strip is cut off after this many stretches. */
const MOST_STRETCHES = 2000;
/** Of the three numbers of a SequenceTimeline's key, the second holds the mode in its low bits; 0 is "hold". */
const MODE_BITS = 0xf;

function stretches(timeline: Timeline, until: number): { start: number; inside: number }[] {
	const times = keyTimes(timeline);
	const found = times[0] ? [{ start: 0, inside: 0 }] : [];
	times.forEach((time, key) => {
		const end = times[key + 1] ?? Number.POSITIVE_INFINITY;
		const holds = (itemAt(timeline.frames, key * 3 + 1) & MODE_BITS) === 0;
		const delay = holds ? 0 : shortestFloat32(itemAt(timeline.frames, key * 3 + 2));
		for (let step = 0; found.length < MOST_STRETCHES; step++) {
			const start = time + step * delay;
			if (Math.fround(start) >= Math.fround(end) || Math.fround(start) > Math.fround(until)) break;
			found.push({ start, inside: (start + Math.min(start + delay, end)) / 2 });
			if (!(delay > 0)) break;
		}
	});
	return found;
}
