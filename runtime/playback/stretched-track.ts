import { memoised } from "../../core/base/memoised";
import { lastAtOrBefore } from "../../core/base/numbers";
import type { Adapter, SkeletonInstance } from "../adapters/adapter";
import { itemAt } from "../adapters/item-at";
import { timelineKind } from "../adapters/kinds";
import { newAnimation } from "../adapters/new-animation";
import { sliceTimeline } from "../adapters/slice-timeline";
import type { Animation, Timeline, TrackEntry } from "../adapters/spine-objects";

/**
 * A skeleton's only track. A runtime looks for a timeline's key from its start, so playing a long animation through takes
 * the square of its size. This plays it in stretches, which pose the same but have only the keys around a time.
 */
export class StretchedTrack {
	readonly #adapter: Adapter;
	readonly #skeleton: SkeletonInstance;
	readonly #whole: Animation;
	/** One entry serves a whole stretch, since an AnimationState looks through all the timelines of each new one. */
	#playing?: { readonly stretch: number; readonly entry: TrackEntry };

	constructor(adapter: Adapter, skeleton: SkeletonInstance, whole: Animation) {
		this.#adapter = adapter;
		this.#skeleton = skeleton;
		this.#whole = whole;
	}

	/** The entry to pose with at a time of the animation, which is a float32. */
	entryAt(time: number): TrackEntry {
		// For a single pose, the search costs less than the cut.
		const starts = this.#playing ? stretchStarts(this.#whole, this.#adapter) : [];
		const stretch = lastAtOrBefore(starts, time);
		if (this.#playing?.stretch !== stretch) {
			const animation = stretch < 0 ? this.#whole : this.#between(itemAt(starts, stretch), starts[stretch + 1]);
			this.#skeleton.clearTracks();
			this.#playing = { stretch, entry: this.#skeleton.setTrack(0, animation, false) };
		}
		return this.#playing.entry;
	}

	#between(from: number, to = Number.POSITIVE_INFINITY): Animation {
		const timelines = this.#whole.timelines.map((timeline) => keysBetween(timeline, this.#adapter, from, to));
		return newAnimation(this.#adapter, { ...this.#whole, timelines });
	}
}

/** Of the timeline with the most keys. */
const KEYS_A_STRETCH = 100;

const stretchStarts = memoised(({ timelines }: Animation, adapter: Adapter): ArrayLike<number> => {
	const longest = timelines
		.map((it) => timesToCutAt(it, adapter))
		.reduce((most, it) => (it.length > most.length ? it : most), NOT_CUT);
	return longest.filter((_, key) => key % KEYS_A_STRETCH === 0);
});

function keysBetween(timeline: Timeline, adapter: Adapter, from: number, to: number): Timeline {
	const times = timesToCutAt(timeline, adapter);
	if (times === NOT_CUT) return timeline;
	const keyAfter = Math.min(lastAtOrBefore(times, to) + 1, times.length - 1);
	return sliceTimeline(timeline, Math.max(0, lastAtOrBefore(times, from)), keyAfter + 1);
}

/** The times of its keys, if it is long and one key and the next are all that a pose rests on. */
const timesToCutAt = memoised((timeline: Timeline, { classes }: Adapter): Float32Array => {
	const { frames } = timeline;
	const entries = timeline.getFrameEntries();
	// A physics reset acts when it lies between two poses. So does an event, but it changes neither.
	const isReset = timelineKind(classes, timeline) === "physics reset";
	if (isReset || frames.length < 2 * KEYS_A_STRETCH * entries) return NOT_CUT;
	const times = new Float32Array(frames.length / entries).map((_, key) => itemAt(frames, key * entries));
	return times.every((time, key) => time >= (times[key - 1] ?? time)) ? times : NOT_CUT;
});

const NOT_CUT: Float32Array = new Float32Array();
