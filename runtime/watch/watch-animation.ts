import { errorMessage } from "../../core/base/error-message";
import { clamped } from "../../core/base/numbers";
import type { Observation, Played } from "../../core/protocol/played";
import { timelineKind } from "../adapters/kinds";
import type { Animation } from "../adapters/spine-objects";
import { keyTimes } from "../inspect/key-times";
import type { WatchRequest } from "../poser";
import type { RuntimeRig } from "../runtime-rig";
import { outfitsThatMatter } from "./outfits-that-matter";
import { Performance } from "./performance";
import { watchFolds } from "./watch-folds";
import { watchIk } from "./watch-ik";
import { watchNumbers } from "./watch-numbers";
import { watchSeam } from "./watch-seam";

const LONGEST_SECONDS = 600;
/** Of one animation, in all its outfits. */
const MOST_FRAMES = 100_000;

/** Plays an animation through, frame by frame, and tells what was seen. Each thing is told in the first outfit that shows it. */
export function watchAnimation(rig: RuntimeRig, request: WatchRequest, onFrame?: () => void): Played {
	const played = (observations: readonly Observation[]): Played => ({ animation: request.animation, observations });
	const animation = request.animation === null ? undefined : rig.findAnimation(request.animation);
	const outfits = request.skins ? [request.skins] : outfitsThatMatter(rig, animation);
	const fps = clamped(rig.fps, 24, 60);
	const reason = refusalOf(animation?.duration || 0, fps, outfits.length);
	if (reason) return played([{ kind: "notPlayed", reason }]);

	const times = frameTimes(rig, animation, fps);
	const seen = new Map<string, Observation>();
	let now = 0;
	try {
		for (const skins of outfits) {
			const performance = new Performance(rig, animation, skins);
			const watchers = [watchNumbers(performance), watchIk(performance), watchFolds(performance)];
			for (now of times) {
				onFrame?.();
				performance.stepTo(now);
				for (const watcher of watchers) watcher.look(now);
			}
			for (const observation of [...watchers.flatMap((it) => it.report()), ...watchSeam(performance, 1 / fps)]) {
				if (!seen.has(subjectOf(observation))) seen.set(subjectOf(observation), observation);
			}
		}
	} catch (error) {
		seen.set("failure", { kind: "failure", what: `threw: ${errorMessage(error)}`, time: now });
	}
	return played([...seen.values()]);
}

function refusalOf(seconds: number, fps: number, outfits: number): string | undefined {
	if (seconds > LONGEST_SECONDS) return `It lasts ${Math.ceil(seconds)} seconds, and the limit is ${LONGEST_SECONDS}.`;
	const frames = Math.ceil(seconds * fps) * outfits;
	return frames > MOST_FRAMES
		? `In all its skins it has ${frames} frames, and the limit is ${MOST_FRAMES}.`
		: undefined;
}

function frameTimes(rig: RuntimeRig, animation: Animation | undefined, fps: number): number[] {
	const duration = animation?.duration || 0;
	// Physics only starts to act on the second update, so even a still pose gets one.
	const count = Math.max(1, Math.round(duration * fps));
	const frames = Array.from({ length: count }, (_, frame) => frame / fps);
	// A scale may be 0 only at the instant of its key.
	const instants = (animation?.timelines ?? []).flatMap((timeline) => {
		if (!timelineKind(rig.adapter.classes, timeline).startsWith("scale")) return [];
		const entries = timeline.getFrameEntries();
		const isZero = (key: number): boolean =>
			timeline.frames[key * entries + 1] === 0 || timeline.frames[(key + 1) * entries - 1] === 0;
		return keyTimes(timeline).filter((_, key) => isZero(key));
	});
	return [...new Set([...frames, ...instants.slice(0, count), duration || 1 / fps])].sort((a, b) => a - b);
}

function subjectOf(observation: Observation): string {
	switch (observation.kind) {
		case "notANumber":
			return `NaN ${observation.bone}`;
		case "ikFlip":
			return `flip ${observation.constraint}`;
		case "fold":
			return `fold ${JSON.stringify(observation.attachment)}`;
		default:
			return observation.kind;
	}
}
