import { rounded } from "../../core/base/numbers";

/** Exports round times to four decimals or to seven, so keys this many seconds apart are at one instant. */
export const SAME_INSTANT = 0.001;

const SAMPLES_A_SECOND = 30;
/** A long animation is sampled more thinly between its keys, to about this many samples. */
const MOST_FILLERS = 1800;

/** Time 0, every landmark, and times between each two, in order. */
export function sampleTimes(landmarks: readonly number[]): number[] {
	const instants = latestOfEachInstant([0, ...landmarks.filter((time) => time > 0 && Number.isFinite(time))]);
	const step = Math.max(1 / SAMPLES_A_SECOND, (instants.at(-1) ?? 0) / MOST_FILLERS);
	return instants.flatMap((time, index) => {
		const gap = (instants[index + 1] ?? time) - time;
		const parts = partsOf(gap, step);
		return Array.from({ length: parts }, (_, part) => (part === 0 ? time : rounded(time + (gap * part) / parts)));
	});
}

/** At the latest of them, the keys of both rigs have all taken effect. */
function latestOfEachInstant(times: readonly number[]): number[] {
	const instants: number[] = [];
	let first = Number.NEGATIVE_INFINITY;
	for (const time of times.toSorted((one, other) => one - other)) {
		if (time - first > SAME_INSTANT) first = time;
		else instants.pop();
		instants.push(time);
	}
	return instants;
}

/** Two curves may cross halfway, so a gap with room for it is cut in at least three. */
function partsOf(gap: number, step: number): number {
	if (gap < 4 * SAME_INSTANT) return 1;
	return gap < step * 1.5 ? 2 : Math.max(3, Math.round(gap / step));
}
