import { rounded } from "../../base/numbers";
import { setMember } from "../../json/edits";
import type { Fix, TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { SAME_TIME } from "../../rig/frames";
import type { Key } from "../../rig/timelines";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { changed } from "./key-edits";

export const rotationOffByATurn: Rule = {
	code: "rotation-off-by-a-turn",
	severity: "suspicion",
	effect: "misplays",
	what: "A rotate key is about 360° from its neighbours. A spin is left alone when its handles follow it, when it is as fast as the rest of the timeline, or when two keys alone make it.",
	why: "From 4.0 a bone turns by the whole difference between two keys, not the short way, so it whirls round.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "value": 5 }, { "time": 0.5, "value": 350 }, { "time": 1, "value": 5 } ]',
		good: '[ { "value": 5 }, { "time": 0.5, "value": -10 }, { "time": 1, "value": 5 } ]',
	},
	check: {
		timelineInMotion(timeline, { rig, motion, report }): void {
			const { kind, keys, node } = timeline;
			if (kind.name !== "rotate" || TRAITS.shortWayRotation[rig.version] || !hasLongStep(keys)) return;
			for (const { first, last, turn } of runsOffByATurn(keys)) {
				const [key, neighbour] = first > 0 ? [keys[first], keys[first - 1]] : [keys[last], keys[last + 1]];
				if (!key || !neighbour) continue;
				const [angle, other] = [angleOf(key), angleOf(neighbour)];
				const side = first > 0 ? "before" : "after";
				report({
					at: key.node.member("value") ?? key.node,
					message: `This key is at ${angle}° and the one ${side} at ${other}°, so the bone whirls the long way round. Did you mean ${rounded(angle - turn)}?`,
					moment: motion.momentOf(timeline, (key.time + neighbour.time) / 2),
					explains: { within: [node], codes: ["curve-handles-left-behind"] },
					fix: () => turnBack(keys, first, last, turn),
				});
			}
		},
	},
};

const angleOf = ({ node }: Key): number => node.numberOr("value", 0);

function hasLongStep(keys: readonly Key[]): boolean {
	let before = Number.NaN;
	for (const key of keys) {
		const angle = angleOf(key);
		if (Math.abs(angle - before) > 180) return true;
		before = angle;
	}
	return false;
}

/** Keys, by index, that are `turn` degrees from where they were meant to be. */
interface Run {
	readonly first: number;
	readonly last: number;
	readonly turn: number;
}

/** From one key to the next. */
interface Step {
	readonly key: Key;
	readonly next: Key;
	readonly change: number;
	/** The whole turns in the change, in degrees. */
	readonly turn: number;
	/** In degrees a second. It is 0 where the bone jumps, since then nobody sees which way it went. */
	readonly speed: number;
}

function runsOffByATurn(keys: readonly Key[]): Run[] {
	const steps = keys.slice(1).map((next, index): Step => {
		const key = keys[index] ?? next;
		const change = angleOf(next) - angleOf(key);
		const jumps = key.curve?.string === "stepped" || !(next.time - key.time > 2 * SAME_TIME);
		const turn = Math.abs(change) > 180 ? Math.round(Math.abs(change) / 360) * 360 * Math.sign(change) : 0;
		return { key, next, change, turn, speed: jumps ? 0 : Math.abs(change) / (next.time - key.time) };
	});
	const long = steps.filter(({ turn }) => turn !== 0);
	const usualSpeed = steps.reduce((fastest, { turn, speed }) => (turn === 0 ? Math.max(fastest, speed) : fastest), 0);
	const runs: Run[] = [];
	for (let index = 0; index < long.length; index++) {
		const [out, back] = [long[index], long[index + 1]];
		if (!out) continue;
		if (back && isThereAndBack(out, back, usualSpeed)) {
			runs.push({ first: out.next.index, last: back.key.index, turn: out.turn });
			index++;
		} else if (handlesDisown(out) || (long.length === 1 && isWhirl(out, usualSpeed, steps.length))) {
			runs.push(sideToTurn(out, keys.length));
		}
	}
	return runs;
}

/** What is left of a step without its whole turns. */
const restOf = ({ change, turn }: Step): number => Math.abs(change - turn);

function isThereAndBack(out: Step, back: Step, usualSpeed: number): boolean {
	const seen = [out, back].filter(({ speed }) => speed > 0);
	if (out.turn !== -back.turn || seen.length === 0) return false;
	if (out.next === back.key)
		return seen.reduce((sum, step) => sum + restOf(step), 0) < 120 * seen.length || seen.some(handlesDisown);
	return [out, back].every((step) => isWhirl(step, usualSpeed, Number.POSITIVE_INFINITY));
}

/** Whether both handles lie by one of the keys, as when only the other key's value was changed. */
function handlesDisown({ key, next, change, turn }: Step): boolean {
	const [, y1, , y2] = key.curve?.numbers() ?? [];
	if (y1 === undefined || y2 === undefined || Math.abs(turn) !== 360) return false;
	const slack = Math.abs(change - turn) / 2 + 30;
	return Math.abs(y2 - (angleOf(next) - turn)) < slack || Math.abs(y1 - (angleOf(key) + turn)) < slack;
}

function isWhirl(step: Step, usualSpeed: number, stepCount: number): boolean {
	if (step.key.curve || Math.abs(step.turn) !== 360 || restOf(step) > 90) return false;
	// A spin that two keys make on purpose is by a round number of degrees.
	if (stepCount === 1) return step.speed > 0 && rounded(step.change, 1) % 5 !== 0;
	return step.speed > 1.5 * usualSpeed;
}

/** The side of the step with fewer keys. Of two keys, the one that its handle has left, or else the one further from 0. */
function sideToTurn({ key, next, turn }: Step, keyCount: number): Run {
	const keysAfter = keyCount - next.index;
	const anchor = key.curve?.numbers()[1] ?? 0;
	const isLaterOff =
		keysAfter === next.index
			? Math.abs(angleOf(next) - anchor) >= Math.abs(angleOf(key) - anchor)
			: keysAfter < next.index;
	return isLaterOff ? { first: next.index, last: keyCount - 1, turn } : { first: 0, last: key.index, turn: -turn };
}

/** Each key's handles go with it, unless they are where the key is going already. */
function turnBack(keys: readonly Key[], first: number, last: number, turn: number): Fix {
	const edits = keys.slice(first, last + 1).flatMap((key): TextEdit[] => {
		const angle = angleOf(key);
		const handles = [keys[key.index - 1]?.curve?.item(3) ?? [], key.curve?.item(1) ?? []].flat();
		const follow = (y: number): number => (Math.abs(y - angle) < 180 ? y - turn : y);
		return [
			setMember(key.node, "value", String(rounded(angle - turn))),
			...handles.flatMap((it) => changed(it, follow)),
		];
	});
	const which = first === last ? "this key" : `${last - first + 1} keys`;
	const title = turn > 0 ? `Take ${turn}° from ${which}` : `Add ${-turn}° to ${which}`;
	return { title, safe: false, edits: edits.sort((a, b) => a.start - b.start) };
}
