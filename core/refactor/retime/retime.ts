import * as v from "valibot";
import { counted, quote } from "../../base/wording";
import { editedText } from "../../json/edited-text";
import { mapNumbers, replaceValue, setMember } from "../../json/edits";
import { type FieldsOf, field, nameOf, POSITIVE, SECONDS } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import type { Animation, Rig } from "../../rig/rig";
import { readSequenceTimeline } from "../../rig/sequence";
import { tidyTime } from "../../rig/tidy";
import { durationOf, labelOf, type Timeline, timelinesOf } from "../../rig/timelines";
import { joinTouching } from "../../text/compose-edits";
import { brokenAt } from "../broken-at";
import { Draft } from "../draft";
import { noSuch, someNames } from "../names";
import { type CursorContext, defineRefactoring, type Offer } from "../refactoring";
import { setNumber } from "../set-numbers";
import { rescaleSliders, slidersPlaying } from "./rescale-sliders";

const SCHEMA = v.object({
	animation: field(nameOf("animation"), "The animation to retime."),
	scale: field(POSITIVE, "How many times as long it is to take: 2 is half the speed."),
	from: v.optional(field(SECONDS, "Where the span starts, in seconds. Without it, at 0.")),
	to: v.optional(field(SECONDS, "Where the span ends, in seconds. Without it, at the animation's end.")),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const retime = defineRefactoring({
	kind: "retime",
	title: "Retime Animation",
	alsoCalled: "Scale Time, Change Speed",
	command: "retimeAnimation",
	summary: "Scales the time of an animation, or of a span of it. Keys after the span move along with its end.",
	schema: SCHEMA,
	offersAt,
	offersAnywhere: () => [
		{ label: "Retime an animation", ask: ["animation", "scale"] },
		{ label: "Retime a span of an animation", ask: ["animation", "from", "to", "scale"] },
	],
	plan,
});

/** A selection from one key to another is a span, and so is the way from the cursor's key to the next. */
function offersAt(_: Rig, cursor: CursorContext): Offer<Fields>[] {
	const { start, end } = cursor;
	const animation = cursor.animation?.name;
	if (animation === undefined) return [];
	const from = start.time;
	const selected = end.animation === animation && end.time !== from ? end.time : undefined;
	const to = selected ?? start.timeline?.keyTimes.find((time) => from !== undefined && time > from);
	const span = from !== undefined && to !== undefined && { from: Math.min(from, to), to: Math.max(from, to) };
	return [
		{ label: `Retime ${quote(animation)}`, known: { animation }, ask: ["scale"] },
		span
			? { label: `Retime the span from ${span.from} s to ${span.to} s`, known: { animation, ...span }, ask: ["scale"] }
			: { label: `Retime a span of ${quote(animation)}`, known: { animation }, ask: ["from", "to", "scale"] },
	];
}

function plan(rig: Rig, intent: Fields): IntentResult {
	const { scale, from = 0, to = Number.POSITIVE_INFINITY } = intent;
	const animation = rig.animations.get(intent.animation);
	if (!animation) return noSuch(rig, "animation", intent.animation);
	if (from >= to) return { refusal: "The span must end after it starts." };
	const broken = brokenAt(rig, [animation.node]);
	if (broken) return broken;
	// A long animation is read part by part, since holding all its keys costs more.
	const parts = animation.parts ?? [animation];
	const duration = durationFor(rig, animation, intent);
	if (from > 0 && from >= duration) return { refusal: `The animation ends at ${duration} s, before the span starts.` };

	const title = `Retime ${quote(animation.name)}`;
	if (scale === 1) return { title, edits: [], sideEffects: [] };
	const warp = warpOf(scale, from, to < duration ? to : Number.POSITIVE_INFINITY);
	const edits = parts.flatMap((part) => {
		const lists = timelinesOf(rig, part).map((it) => moveKeys(it, warp).concat(rescaleDelays(rig, it, warp, duration)));
		const own = lists.reduce((all, list) => all.concat(list), []);
		return animation.parts && own.length > MOST_EDITS_IN_A_PART
			? replaceValue(part.node, editedText(part.node, own))
			: own;
	});
	const isWhole = from === 0 && to >= duration;
	const sliders = slidersPlaying(rig, animation.name);
	if (isWhole && sliders.length > 0) {
		const draft = new Draft(rig);
		draft.apply(edits);
		draft.apply(rescaleSliders(draft.rig, animation.name, scale));
		return { title, edits: draft.edits, sideEffects: [] };
	}
	if (isWhole) return { title, edits: joinTouching(edits), sideEffects: [] };
	const timelines = timelinesOf(rig, animation);
	const sideEffects = [
		...[from, to].flatMap((border) => straddlers(timelines, border, duration)),
		...sliders.map(({ name }) => `Slider ${quote(name)} plays this animation, and still asks for the old times.`),
	];
	return { title, edits: joinTouching(edits), sideEffects };
}

/** Finding it reads every key. Only a span, or a sequence that plays on after its last key, depends on it. */
function durationFor(rig: Rig, animation: Animation, { from, to }: Fields): number {
	const hasSequence = animation.parts?.some(({ node }) => node.member("sequence")) ?? true;
	return from || to !== undefined || hasSequence ? durationOf(timelinesOf(rig, animation)) : 0;
}

const MOST_EDITS_IN_A_PART = 50;

interface Warp {
	/** Where a time goes. */
	readonly at: (time: number) => number;
	/** How many times as long a stretch becomes. */
	readonly over: (start: number, end: number) => number;
}

function warpOf(scale: number, from: number, to: number): Warp {
	// A key before 0 belongs to a span that starts with the animation.
	const start = from > 0 ? from : Number.NEGATIVE_INFINITY;
	const at = (time: number): number => {
		if (time <= start) return time;
		return time <= to ? from + (time - from) * scale : from + (to - from) * scale + (time - to);
	};
	const over = (first: number, last: number): number => {
		if (first >= to || (first < start && last <= start)) return 1;
		return first >= start && last <= to ? scale : (at(last) - at(first)) / (last - first);
	};
	return { at, over };
}

/** A handle keeps its share of its segment, and so the ease its shape. In 3.8 it is written as that share already. */
function moveKeys({ keys }: Timeline, warp: Warp): TextEdit[] {
	const edits: TextEdit[] = [];
	for (const { node, index, time, curve } of keys) {
		const stretch = warp.over(time, keys[index + 1]?.time ?? time);
		const moved = warp.at(time);
		if (moved === time && stretch === 1) continue;
		const written = moved === time ? time : tidyTime(moved);
		const handles =
			curve?.isNumberArray &&
			mapNumbers(curve, (it, at) => (at % 2 === 0 ? tidyTime(moved + (it - time) * stretch) : it));
		const timeEdit = written !== time && setMember(node, "time", `${written}`);
		// Edits in the order of the text are much quicker to apply.
		const isTimeFirst = timeEdit && handles && timeEdit.start < handles.start;
		if (isTimeFirst) edits.push(timeEdit);
		if (handles) edits.push(handles);
		if (timeEdit && !isTimeFirst) edits.push(timeEdit);
	}
	return edits;
}

function rescaleDelays(rig: Rig, timeline: Timeline, warp: Warp, duration: number): TextEdit[] {
	if (timeline.kind.name !== "sequence") return [];
	const { keys } = readSequenceTimeline(rig, timeline);
	let inherited = 0;
	return keys.flatMap(({ node, index, time, mode, delay }) => {
		if (mode === "hold" && !node.member("delay")) return [];
		const stretch = warp.over(time, keys[index + 1]?.time ?? duration);
		const before = inherited;
		inherited = stretch === 1 ? delay : tidyTime(delay * stretch);
		return setNumber(node, "delay", inherited, before);
	});
}

/** Says which timelines are on their way between two keys at an end of the span. */
function straddlers(timelines: readonly Timeline[], border: number, duration: number): string[] {
	const caught = timelines.filter(({ kind, keys }) => {
		const key = keys.findLast(({ time }) => time <= border);
		if (!key || key.time === border || border >= duration) return false;
		if (kind.name === "sequence") return (key.node.member("mode")?.string ?? "hold") !== "hold";
		return kind.channels.length > 0 && key.index < keys.length - 1 && key.curve?.string !== "stepped";
	});
	if (caught.length === 0) return [];
	const which = `${counted(caught.length, "timeline")} with no key there: ${someNames(caught.map(labelOf))}`;
	return [`The speed changes evenly from key to key, and not at ${border} s, in ${which}.`];
}
