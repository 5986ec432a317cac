import { clamped } from "../../core/base/numbers";
import { itemAt } from "../adapters/item-at";
import type { RigDescription } from "../description";
import type { Frame } from "../frame";
import type { Poser } from "../poser";
import { askBoth, type DiffSide, type Pair } from "./diff-side";

export type FramePairs = (
	request: Parameters<Poser["frames"]>[0],
	times: readonly number[],
) => AsyncGenerator<{ readonly time: number; readonly frames: Pair<Frame> }>;

/** Plays two rigs side by side. */
export function framePairsOf(sides: Pair<DiffSide>, rigs: Pair<RigDescription>): FramePairs {
	const frameSize = Math.max(1, ...rigs.map(({ bones, slots }) => bones.length + slots.length));
	const batchSize = clamped(Math.floor(MOST_PARTS_A_BATCH / frameSize), 1, MOST_FRAMES_A_BATCH);
	return async function* (request, times) {
		for (let first = 0; first < times.length; first += batchSize) {
			const batch = times.slice(first, first + batchSize);
			const [olds, news] = await askBoth(sides, ({ poser }) => poser.call("frames", request, batch));
			for (const [index, time] of batch.entries()) yield { time, frames: [itemAt(olds, index), itemAt(news, index)] };
		}
	};
}

/** Each batch costs a call, but the garbage collector copies all of a large one while it is made. */
const MOST_PARTS_A_BATCH = 4_000;
const MOST_FRAMES_A_BATCH = 24;
