import { rounded } from "../../base/numbers";
import type { Fix, TextEdit } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import { endsOf, HANDLE_ROUNDING, type Handles, type Segment, segmentsOf } from "../../rig/curves";
import type { Key } from "../../rig/timelines";
import { POLE_TIMELINES } from "../example-places";
import { changed, movedHandles } from "../motion/key-edits";
import type { KeyContext, Report, Rule } from "../rule";

export const curveHandlesLeftBehind: Rule = {
	code: "curve-handles-left-behind",
	severity: "suspicion",
	effect: "misplays",
	what: "A curve's handles are spaced like those of the curve beside it, but for a key that is not there. Or its second handle comes early, and is far from the next key's value.",
	why: "Handles are in seconds and values. After a key is moved or deleted, the curve before it still heads for where that key was.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "curve": [ 0.1, 0, 0.3, 40 ] }, { "time": 1, "value": 10 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 10 ] }, { "time": 1, "value": 10 } ]',
	},
	check: {
		bezierSegment(segment, { rig, report }): void {
			const { key, next, handles } = segment;
			if (!handles || handles[0] < key.time || !(key.time < next.time)) return;
			// Most curves have handles as far from the one key as from the other.
			const end = handles[2] + handles[0] - key.time;
			const { fps } = rig.header;
			if (Math.abs(end - next.time) * fps <= 0.5) return;
			const frame = Math.round(end * fps) / fps;
			// From a key at an odd time, as after a shift, handles reach a frame only by chance.
			const isPlaced = isNearFrame(key.time, fps) || key.time === rounded(key.time, 2);
			const isForFrame = handles[0] - key.time > 4 * HANDLE_ROUNDING && isNearFrame(end, fps) && isPlaced;
			const isEarly = handles[2] > key.time && handles[2] < (key.time + next.time) / 2;
			const found =
				(isForFrame ? spacedForOtherKey(segment, handles, frame, rig) : undefined) ??
				(isEarly && missOf(segment, rig.version).ofBoth > 0.25 ? headsElsewhere(segment, end, rig) : undefined);
			if (found) report(found);
		},
	},
};

function isNearFrame(time: number, fps: number): boolean {
	return Math.abs(time - Math.round(time * fps) / fps) <= 2 * HANDLE_ROUNDING;
}

/** For handles that are evenly spaced between their key and `frame`, where no key is. */
function spacedForOtherKey(
	segment: Segment,
	handles: Handles,
	frame: number,
	rig: KeyContext["rig"],
): Report | undefined {
	const { before, key, next, after, curve } = segment;
	const { version, header } = rig;
	const isSpacedAt = (share: number): boolean =>
		Math.abs(key.time + share * (frame - key.time) - handles[0]) < HANDLE_ROUNDING;
	const onward = next.curve?.numbers(0, 3);
	const wasMoved = isSpacedAt(evenShareOf(onward, frame, after));
	const isLikeNeighbour =
		isSpacedAt(evenShareOf(onward, next.time, after)) ||
		(before !== undefined && isSpacedAt(evenShareOf(before.curve?.numbers(0, 3), before.time, key)));
	if (wasMoved || isLikeNeighbour) {
		return {
			at: curve,
			message: `These handles are spaced for a key at ${rounded(frame)} s, but the next key is at ${next.time} s. Was a key moved or deleted?`,
			fix: () => leadToNextKey(segment, frame, version, wasMoved ? followNextKey(segment, frame, version) : []),
		};
	}
	// Real exports have default handles for the wrong frame too, so then the values must tell.
	const stopsShort = (next.time - frame) * header.fps >= 1.5 && handles[2] - key.time <= 0.6 * (next.time - key.time);
	const isStale = stopsShort && DEFAULT_SHARES.some(isSpacedAt) && missOf(segment, version).ofNext > 0.1;
	return isStale ? headsElsewhere(segment, frame, rig) : undefined;
}

function headsElsewhere(segment: Segment, end: number, { version }: KeyContext["rig"]): Report {
	return {
		at: segment.curve,
		message: `This curve's second handle is at ${segment.handles?.[2]} s, and far from the value of the next key, at ${segment.next.time} s. Was a key deleted?`,
		fix: () => leadToNextKey(segment, end, version),
	};
}

/** The editor puts handles at thirds or at quarters. */
const DEFAULT_SHARES = [1 / 3, 1 / 4];

/** How far each handle of a curve from `start` to `next` is from its own end, as a share. NaN unless the two agree. */
function evenShareOf(curve: readonly number[] | undefined, start: number, next: Key | undefined): number {
	if (!next || curve?.length !== 3) return Number.NaN;
	const lead = (curve[0] ?? 0) - start;
	const isEven = Math.abs(next.time - (curve[2] ?? 0) - lead) < 2 * HANDLE_ROUNDING;
	return isEven ? lead / (next.time - start) : Number.NaN;
}

/** How far the second handle is from the next key's value, and from the range of both keys, as shares of the change. */
function missOf(segment: Segment, version: FormatVersion): { ofNext: number; ofBoth: number } {
	const { kind, curve } = segment;
	const miss = { ofNext: 0, ofBoth: 0 };
	if (kind.name === "deform") return miss;
	const numbers = (kind.channels.length === 1 && segment.handles) || curve.numbers();
	const unseen = /^(rotate|translate|shear)/.test(kind.name) ? 1 : 0.05;
	for (const [index, channel] of kind.channels.entries()) {
		const { from, to } = endsOf(segment, channel, version);
		const y2 = numbers[index * 4 + 3] ?? to;
		const change = Math.abs(to - from) + unseen;
		miss.ofNext = Math.max(miss.ofNext, (Math.abs(y2 - to) - unseen) / change);
		// An ease may overshoot the next key on purpose, though seldom by more than the change itself.
		const overshoot = (y2 - to) * Math.sign(to - from) - Math.abs(to - from);
		const backwards = (from - y2) * Math.sign(to - from);
		const beyond = from === to ? Math.abs(y2 - to) : Math.max(overshoot, backwards);
		miss.ofBoth = Math.max(miss.ofBoth, (beyond - unseen) / change);
	}
	return miss;
}

/** Stretches a curve that was made to stop at `end`. If it heads for another value too, it is given the next key's. */
function leadToNextKey(segment: Segment, end: number, version: FormatVersion, more: readonly TextEdit[] = []): Fix {
	const { kind, key, next, curve } = segment;
	const times = movedHandles(segment, (x) =>
		Math.min(key.time + ((x - key.time) * (next.time - key.time)) / (end - key.time), next.time),
	);
	const missesValue = more.length === 0 && end < next.time && missOf(segment, version).ofNext > 0.1;
	const values = (missesValue ? kind.channels : []).flatMap((channel, index) => {
		const handle = curve.item(index * 4 + 3);
		return handle ? changed(handle, () => endsOf(segment, channel, version).to) : [];
	});
	const edits = [...times, ...values, ...more].sort((a, b) => a.start - b.start);
	return { title: "Lead the curve to the next key", safe: false, edits };
}

/** Edits for the curve that leaves the next key, which was made to start at `start`. */
function followNextKey({ kind, next, after }: Segment, start: number, version: FormatVersion): TextEdit[] {
	if (!after) return [];
	const follow = (x: number): number =>
		after.time - ((after.time - x) * (after.time - next.time)) / (after.time - start);
	return segmentsOf({ kind, keys: [next, after] }, version).flatMap((segment) => movedHandles(segment, follow));
}
