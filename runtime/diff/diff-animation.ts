import { shortestFloat32 } from "../../core/base/float32";
import { groupBy } from "../../core/base/group-by";
import { rounded } from "../../core/base/numbers";
import type { AttachmentAddress } from "../../core/protocol/subject";
import type { TimelineDescription } from "../description";
import { idOf } from "../parts";
import { diffEvents } from "./diff-events";
import { isRewrittenByUpgrades, type PartsDiff } from "./diff-parts";
import { askBoth, type DiffSide, type Pair } from "./diff-side";
import { diffTimelines, type TimelineEdit } from "./diff-timelines";
import type { FrameComparer } from "./frame-comparer";
import type { FramePairs } from "./frame-pairs";
import type { OutfitRota } from "./outfit-rota";
import { oneInEachSlot } from "./outfits";
import type { PoseDiff } from "./rig-diff";
import { SAME_INSTANT, sampleTimes } from "./sample-times";
import { Tally } from "./tally";
import type { WrittenAlike } from "./written-alike";

export interface DiffPlan {
	readonly sides: Pair<DiffSide>;
	readonly comparer: FrameComparer;
	readonly alike: WrittenAlike;
	readonly parts: PartsDiff;
	/** An animation has no outfits in it when it must pose alike in all. */
	readonly rota: OutfitRota;
	readonly physics: boolean;
	readonly framePairs: FramePairs;
}

export async function diffAnimation(animation: string, plan: DiffPlan, setup: PoseDiff): Promise<PoseDiff> {
	const { sides, comparer, rota, physics, framePairs } = plan;
	if (!rota.wants(animation)) return new Tally(comparer.tolerance).result([]);

	const timelines = await askBoth(sides, ({ poser }) => poser.call("timelines", animation));
	const landmarks = await askBoth(sides, (side, at) => landmarksOf(animation, timelines[at], side));
	const times = sampleTimes(landmarks.flat());
	const tally = new Tally(comparer.tolerance, times);

	const [before, after] = await askBoth(sides, async ({ poser }) =>
		shortestFloat32(await poser.call("duration", animation)),
	);
	if (Math.abs(before - after) > SAME_INSTANT) {
		const message = `lasts ${rounded(after)} s, was ${rounded(before)} s`;
		tally.addChange({ kind: "duration", time: after, message });
	}
	const events = await askBoth(sides, ({ poser }) => poser.call("events", animation));
	for (const change of diffEvents(events)) tally.addChange(change);

	const edits = await editsIn(animation, plan);
	const play = async (skins: readonly string[], forced?: readonly AttachmentAddress[]): Promise<void> => {
		for await (const { time, frames } of framePairs({ animation, skins, physics, forced }, times)) {
			tally.addSample(comparer.compare(frames), skins, time);
		}
	};
	// What changed may show in one skin alone.
	const mayYetDiffer = (): boolean => !tally.differs && (edits.length > 0 || setup.status !== "same");
	for (const skins of rota.outfitsFor(animation, timelines.flat(), mayYetDiffer)) await play(skins);
	// A game can show an attachment that the animation keys but does not show.
	const attachments = edits.flatMap(({ skin = "", slot = "", attachment: key }) =>
		key === undefined ? [] : { skin, slot, key },
	);
	for (const [skin, inSkin] of groupBy(attachments, ({ skin }) => skin)) {
		for (const forced of oneInEachSlot(inSkin)) if (!tally.differs) await play([skin], forced);
	}
	const unseen = tally.differs ? undefined : edits.find(mattersUnseen);
	if (unseen) tally.addChange({ kind: "keys", time: unseen.time, message: "poses alike, but keys other values" });
	return tally.result(edits);
}

/** Apart from the playing, which would keep every point of every curve alive. */
async function editsIn(animation: string, { sides, parts }: DiffPlan): Promise<TimelineEdit[]> {
	const keyed = await askBoth(sides, async ({ poser }) =>
		// The timelines of a part that came or went go without saying.
		(await poser.call("keyedValues", animation)).filter(({ owner }) => !parts.unshared.has(idOf(owner))),
	);
	const sameVersion = sides[0].version === sides[1].version;
	return diffTimelines(keyed).filter((edit) => sameVersion || !isRewrittenByUpgrades(edit));
}

/**
 * A game may fill an empty slot or turn a constraint up, and what is keyed at all decides what an animation overrides
 * on a higher track. The poses have judged the values of bones and attachments, under the tolerance.
 */
function mattersUnseen({ part, status, timeline }: TimelineEdit): boolean {
	return status !== "changed" || timeline === "inherit" || (part !== "bone" && part !== "attachment");
}

/** A sequence whose last key ends the animation is watched for this many seconds more, or its delay would never show. */
const SEQUENCE_RUN_OUT = 1;

/** The times of the keys, and those at which a sequence turns to another frame. */
async function landmarksOf(
	animation: string,
	timelines: readonly TimelineDescription[],
	{ poser }: DiffSide,
): Promise<number[]> {
	const duration = await poser.call("duration", animation);
	const runsOut = timelines.some(
		({ kind, keyTimes }) => kind === "sequence" && Math.fround(keyTimes.at(-1) ?? 0) >= duration,
	);
	const strips = await poser.call("sequenceStrips", animation, duration + (runsOut ? SEQUENCE_RUN_OUT : 0));
	return [
		...timelines.flatMap(({ keyTimes }) => keyTimes),
		...strips.flatMap(({ frames }) => frames.map(({ time }) => time)),
	];
}
