import { replaceValue } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import {
	absoluteCurve,
	channelValue,
	endsOf,
	HANDLE_ROUNDING,
	type Handles,
	type Segment,
	SHARE_LIMITS,
} from "../../rig/curves";
import { POLE_TIMELINES } from "../example-places";
import { numberArrayText } from "../fixes";
import type { Report, Rule } from "../rule";

export const curveInFractions: Rule = {
	code: "curve-in-fractions",
	severity: "warning",
	effect: "misplays",
	what: "A 4.x curve has all its numbers between 0 and 1 and starts before its own key, as a pasted CSS or 3.8 ease does. On a first key, such a curve is a suspicion when it does not fit the values of its keys.",
	why: "From 4.0, handles are in seconds and in the channel's own values, so the pose swings far from both keys.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "time": 2, "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 4, "value": 30 } ]',
		good: '[ { "time": 2, "curve": [ 2.5, 0, 3.5, 30 ] }, { "time": 4, "value": 30 } ]',
	},
	check: {
		bezierSegment(segment, { rig: { version }, report }): void {
			const { key, next, handles } = segment;
			if (!handles || !isEase(handles) || !(key.time < next.time)) return;
			const isEarly = handles[0] < key.time - HANDLE_ROUNDING;
			const found = (isEarly || missesItsKeys(segment, handles, version)) && reportOn(segment, handles, version);
			if (found) report(found);
		},
	},
};

function reportOn(segment: Segment, handles: Handles, version: FormatVersion): Report | undefined {
	const { key, curve } = segment;
	const numbers = curve.numbers();
	const isOneEase = numbers.every((value, index) => value === numbers[index % 4]);
	const fix = (): Fix | undefined => (isOneEase ? makeAbsolute(segment, handles, version) : undefined);
	const startsEarly = (value: number, index: number): boolean =>
		value >= 0 && value <= 1 && (index % 4 > 0 || value < key.time - HANDLE_ROUNDING);
	const found = `These handles look like fractions, but ${version} takes seconds and values`;
	if (numbers.every(startsEarly))
		return { at: curve, message: `${found}; ${handles[0]} s is before the key at ${key.time} s.`, fix };
	if (!isOneEase || !missesItsKeys(segment, handles, version)) return undefined;
	return { at: curve, severity: "suspicion", message: `${found}; the curve strays from its keys.`, fix };
}

/** Whether these could be the four numbers of a CSS `cubic-bezier`. */
export function isEase(handles: Handles): boolean {
	return (
		isShareOfChange(handles[3]) && isShareOfChange(handles[1]) && isShareOfTime(handles[2]) && isShareOfTime(handles[0])
	);
}

const isShareOfTime = (x: number): boolean => x >= 0 && x <= 1;
const isShareOfChange = (y: number): boolean => y >= SHARE_LIMITS.least && y <= SHARE_LIMITS.most;

/** On an early key the times may pass for seconds, so the values must tell: nearly every ease leaves from 0 or ends on 1. */
function missesItsKeys(segment: Segment, [x1, y1, x2, y2]: Handles, version: FormatVersion): boolean {
	const { kind, key, next } = segment;
	if (y1 === y2 || (y2 !== 1 && (y1 !== 0 || y2 < 0.5))) return false;
	if (y2 === 1 && kind.name !== "deform" && (x1 < key.time - HANDLE_ROUNDING || x2 > next.time + HANDLE_ROUNDING))
		return true;
	return kind.channels.some((channel) => {
		const { from, to } = endsOf(segment, channel, version);
		const [startsOff, endsOff] = [Math.abs(y1 - from) > 0.25, Math.abs(y2 - to) > 0.25];
		return y2 === 1 ? endsOff || (startsOff && y1 <= 0.1) : startsOff && endsOff;
	});
}

/** One ease for every channel. */
export function makeAbsolute(
	{ kind, key, next, curve }: Segment,
	handles: Handles,
	version: FormatVersion,
): Fix | undefined {
	const numbers = absoluteCurve(handles, kind, key, next, (channel, { node }) =>
		channelValue(channel, kind, node, version),
	);
	if (!numbers.every(Number.isFinite)) return undefined;
	const edits = [replaceValue(curve, numberArrayText(curve, numbers))];
	return { title: "Rewrite the curve in seconds and values", safe: false, edits };
}
