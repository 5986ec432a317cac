import type { ChannelCurve } from "../../protocol/picture-intents";
import { TRAITS } from "../../protocol/version";
import { cornerShares } from "../../rig/curves";
import { noticeOn } from "./rework";
import { between, isStraight } from "./tracks/cut";
import type { Track, TrackKey } from "./tracks/track";

/** The side effects on timelines that a runtime may play otherwise once they are reversed, or else `cut` at a time. */
export function playedOtherwise(tracks: readonly Track[], cut?: number): string[] {
	return [...shearMixNotice(tracks), ...turningBackNotice(tracks, cut), ...overshootNotice(tracks, cut)];
}

function shearMixNotice(tracks: readonly Track[]): string[] {
	const misread = tracks.filter(({ kind, version, keys, written }) => {
		const channel = kind.channels.findIndex(({ field }) => field === "mixShearY");
		const mixes = (list: readonly TrackKey[]): Set<number | undefined> => new Set(list.map((it) => it.values[channel]));
		return TRAITS.holdsFirstShearMix[version] && channel >= 0 && mixes([...keys, ...written]).size > 1;
	});
	return noticeOn(
		misread,
		(timelines) =>
			`This version's JavaScript runtime keeps a first key's shear mix throughout, so the shear may differ in ${timelines}.`,
	);
}

/** A curve with a handle far outside its keys can pass a time twice, and a runtime takes the first pass. */
function turningBackNotice(tracks: readonly Track[], cut: number | undefined): string[] {
	const changed = tracks.filter(({ written }) =>
		written.some(({ time, curve }, at) => {
			const isTouched = cut === undefined || (time < cut && cut < (written[at + 1]?.time ?? time));
			return isTouched && typeof curve !== "string" && curve.some(turnsBack);
		}),
	);
	return noticeOn(
		changed,
		(timelines) => `A curve turns back in time in ${timelines}, so that stretch may play otherwise.`,
	);
}

function turnsBack(curve: ChannelCurve): boolean {
	const ends = [...cornerShares(curve.handles), 1];
	return ends.some((end, piece) => end < (ends[piece - 1] ?? 0) - ROUNDING) && !isStraight(curve);
}

/** As a share of the time between the keys. */
const ROUNDING = 0.002;

/** A runtime holds a colour at the end of its range while a curve is beyond it. No key can go on from out there. */
function overshootNotice(tracks: readonly Track[], cut: number | undefined): string[] {
	if (cut === undefined) return [];
	const changed = tracks.filter((track) => {
		const at = track.written.findLastIndex(({ time }) => time < cut);
		const [key, next] = [track.written[at], track.written[at + 1]];
		if (!key || !next || track.kind.channels.every(({ component }) => component === undefined)) return false;
		return between(track, key, next, cut).values.some((value) => value < -COLOR_STEP || value > 1 + COLOR_STEP);
	});
	return noticeOn(
		changed,
		(timelines) =>
			`A curve is cut where it overshoots a colour's range in ${timelines}, so that stretch may play otherwise.`,
	);
}

const COLOR_STEP = 1 / 255;
