import { TRAITS } from "../../protocol/version";
import { noticeOn } from "./rework";
import type { Track, TrackKey } from "./tracks/track";

/** For an edit that puts keys in another order: the timelines that the JavaScript runtimes will play otherwise. */
export function shearMixNotice(tracks: readonly Track[]): string[] {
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
