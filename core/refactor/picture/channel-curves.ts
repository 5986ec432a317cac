import { clamped } from "../../base/numbers";
import type { ChannelCurve, Ease } from "../../protocol/picture-intents";
import { cubic, SHARE_LIMITS } from "../../rig/curves";

export type ChannelEnds = Omit<ChannelCurve, "handles">;

export const STRAIGHT: Ease = [1 / 3, 1 / 3, 2 / 3, 2 / 3];

/** A channel with an ease whose y's are shares of its change. */
export function eased(ends: ChannelEnds, [x1, y1, x2, y2]: Ease): ChannelCurve {
	const { from, to } = ends;
	return { ...ends, handles: [x1, from + (to - from) * y1, x2, from + (to - from) * y2] };
}

/** The same ease between other values. Handles that dwarf the change would blow up, and keep their offsets instead. */
export function refitted(curve: ChannelCurve, ends: ChannelEnds): ChannelCurve {
	const { from, to, handles } = curve;
	if (from === ends.from && to === ends.to) return curve;
	const [x1, y1, x2, y2] = handles;
	const [first, second] = [(y1 - from) / (to - from), (y2 - from) / (to - from)];
	if ([first, second].every((share) => share >= SHARE_LIMITS.least && share <= SHARE_LIMITS.most)) {
		return eased(ends, [x1, first, x2, second]);
	}
	return { ...ends, handles: [x1, y1 + ends.from - from, x2, y2 + ends.to - to] };
}

/** The two curves that together trace this one, and meet at a share of its time. */
export function splitAt(curve: ChannelCurve, share: number): [ChannelCurve, ChannelCurve] {
	const { from, to, handles } = curve;
	const t = parameterAt(handles, share);
	const [x, y] = [subdivide(0, handles[0], handles[2], 1, t), subdivide(from, handles[1], handles[3], to, t)];
	const early = (at: number): number => withinSegment(at / share);
	const late = (at: number): number => withinSegment((at - share) / (1 - share));
	return [
		{ ...curve, to: y[2], handles: [early(x[0]), y[0], early(x[1]), y[1]] },
		{ ...curve, from: y[2], handles: [late(x[3]), y[3], late(x[4]), y[4]] },
	];
}

export function withinSegment(share: number): number {
	return clamped(share, 0, 1);
}

const HALVINGS = 40;

function parameterAt([x1, , x2]: Ease, share: number): number {
	let [low, high] = [0, 1];
	for (let step = 0; step < HALVINGS; step++) {
		const middle = (low + high) / 2;
		if (cubic(0, x1, x2, 1, middle) < share) low = middle;
		else high = middle;
	}
	return low;
}

/** De Casteljau's construction: the first half's two handles, the point at `t`, and the second half's two handles. */
function subdivide(
	p0: number,
	p1: number,
	p2: number,
	p3: number,
	t: number,
): [number, number, number, number, number] {
	const between = (one: number, other: number): number => one + (other - one) * t;
	const [first, middle, last] = [between(p0, p1), between(p1, p2), between(p2, p3)];
	const [before, after] = [between(first, middle), between(middle, last)];
	return [first, before, between(before, after), after, last];
}
