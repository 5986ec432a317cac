import type { Fix } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import { endsOf, HANDLE_ROUNDING, type Segment } from "../../rig/curves";

import { POLE_TIMELINES } from "../example-places";
import { changed, movedHandles } from "../motion/key-edits";
import type { Rule } from "../rule";

export const curveHandlesLeftBehind: Rule = {
	code: "curve-handles-left-behind",
	severity: "suspicion",
	effect: "misplays",
	what: "A curve's second handle comes early, and is far from the next key's value: beyond both keys, or spaced for a key that is not there.",
	why: "Handles are in seconds and values. After a key is deleted, the curve before it still heads for where that key was.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "curve": [ 0.1, 0, 0.3, 40 ] }, { "time": 1, "value": 10 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 10 ] }, { "time": 1, "value": 10 } ]',
	},
	check: {
		segment(segment, { rig: { version, header }, report }): void {
			const { kind, key, next, curve, handles } = segment;
			if (!handles || kind.name === "deform" || handles[2] - key.time > 0.6 * (next.time - key.time)) return;
			const x1 = handles[0];
			const x2 = handles[2];
			// Most curves have handles as far from the one key as from the other.
			const end = x2 + (x1 - key.time);
			const isEarly = x2 > key.time && x1 >= key.time && x2 < (key.time + next.time) / 2;
			const isSpaced = isSpacedFor(end, segment, header.fps);
			const miss = isEarly || isSpaced ? missOf(segment, version) : undefined;
			if (!miss || !((isEarly && miss.ofBoth > 0.25) || (isSpaced && miss.ofNext > 0.1))) return;
			report({
				at: curve,
				message: `This curve's second handle is at ${x2} s, and far from the value of the next key, at ${next.time} s. Was a key deleted?`,
				fix: () => stretch(segment, end, version),
			});
		},
	},
};

/** How far the second handle is from the next key's value, and from the range of both keys, as shares of the change. */
function missOf(segment: Segment, version: FormatVersion): { ofNext: number; ofBoth: number } {
	const { kind, curve } = segment;
	const numbers = curve.numbers();
	const unseen = /^(rotate|translate|shear)/.test(kind.name) ? 1 : 0.05;
	const miss = { ofNext: 0, ofBoth: 0 };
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

/** Whether the handles are at thirds or at quarters of the way to a frame near `end`, where the editor puts them. */
function isSpacedFor(end: number, { key, next, handles }: Segment, fps: number): boolean {
	const frame = Math.round(end * fps) / fps;
	const lead = (handles?.[0] ?? 0) - key.time;
	if (lead < 4 * HANDLE_ROUNDING || frame > next.time - 1.5 / fps || Math.abs(end - frame) > 2 * HANDLE_ROUNDING)
		return false;
	const span = frame - key.time;
	return Math.abs(lead - span / 3) < HANDLE_ROUNDING || Math.abs(lead - span / 4) < HANDLE_ROUNDING;
}

function stretch(segment: Segment, end: number, version: FormatVersion): Fix {
	const { kind, key, next, curve } = segment;
	const times = movedHandles(segment, (x) =>
		Math.min(key.time + ((x - key.time) * (next.time - key.time)) / (end - key.time), next.time),
	);
	const values = kind.channels.flatMap((channel, index) => {
		const handle = curve.item(index * 4 + 3);
		return handle ? changed(handle, () => endsOf(segment, channel, version).to) : [];
	});
	const edits = [...times, ...values].sort((a, b) => a.start - b.start);
	return { title: "Lead the curve to the next key", safe: false, edits };
}
