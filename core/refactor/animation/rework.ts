import * as v from "valibot";
import { pointerOf, pointerSegments } from "../../base/pointer";
import { counted, quote } from "../../base/wording";
import { editedText } from "../../json/edited-text";
import { insertChildren, memberText } from "../../json/edits";
import { type FieldsOf, field, nameOf } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import type { Animation, Rig } from "../../rig/rig";
import { durationOf, type Timeline, timelinesOf } from "../../rig/timelines";
import { brokenAt, repeatInTheWay } from "../broken-at";
import { noSuch, refuseNewName, someNames } from "../names";
import { slidersPlaying } from "../retime/rescale-sliders";
import type { Staged } from "../staged";
import { SAME_KEY, sliceOf } from "./tracks/cut";
import { readTrack } from "./tracks/read-track";
import { isOfMoments, labelOfTrack, pathOf, type Track } from "./tracks/track";
import { writeTracks } from "./tracks/write-tracks";

export const ANIMATION_FIELD = { animation: field(nameOf("animation"), "The animation to start from.") };

/** The optional fields that every one of these edits has. */
export const SCOPE_FIELDS = {
	timelines: v.optional(
		field(
			v.pipe(v.array(v.string()), v.minLength(1, "one pointer or more")),
			"Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all.",
		),
	),
	name: v.optional(field(v.string(), "The new animation's name. Without it, the animation itself changes.")),
};

export type ScopeFields = FieldsOf<v.ObjectSchema<typeof ANIMATION_FIELD & typeof SCOPE_FIELDS, undefined>>;

/** What an operation is given. */
export interface Scope {
	readonly rig: Rig;
	/** The timelines to change. Each has a key. */
	readonly tracks: readonly Track[];
	/** The rest of the animation. */
	readonly others: readonly Timeline[];
	readonly duration: number;
	/** The shortest round time that a runtime can tell apart, all through this animation. A jump takes this long. */
	readonly instant: number;
}

export interface Outcome {
	/** They take the place of those in the scope. */
	readonly tracks: readonly Track[];
	/** Those of the scope's others that they replace too. */
	readonly alsoReplaced?: readonly Track[];
	/** How long the animation must last. Without it, as long as it did. */
	readonly duration?: number;
	readonly sideEffects: readonly string[];
}

/** Plans an operation on an animation's timelines, in place or into a new animation. */
export function* rework(
	rig: Rig,
	intent: ScopeFields,
	title: (subject: string) => string,
	operate: (scope: Scope) => Outcome | Refusal,
): Staged<IntentResult> {
	const animation = rig.animations.get(intent.animation);
	if (!animation) return noSuch(rig, "animation", intent.animation);
	const { node } = animation;
	const refusal =
		(intent.name === undefined ? undefined : refuseNewName(rig, "animation", intent.name)) ??
		repeatInTheWay(rig, [node]) ??
		brokenAt(rig, [node]);
	if (refusal) return refusal;
	yield;
	const scope = scopeOf(rig, animation, intent.timelines);
	if ("refusal" in scope) return scope;
	yield;
	const outcome = operate(scope);
	if ("refusal" in outcome) return outcome;
	yield;
	const { tracks, sideEffects } = withDuration(scope, outcome);
	const edits = writeTracks(node, [...scope.tracks, ...(outcome.alsoReplaced ?? [])], tracks);
	const subject = title(quote(animation.name));
	if (intent.name !== undefined) {
		return {
			title: `${subject} into ${quote(intent.name)}`,
			edits: asCopy(animation, edits, intent.name),
			sideEffects,
			reveal: pointerOf(["animations", intent.name]),
		};
	}
	const sliders = edits.length === 0 ? [] : slidersPlaying(rig, animation.name);
	const notices = sliders.map(({ name }) => `Slider ${quote(name)} plays this animation, and will show the new one.`);
	return { title: subject, edits, sideEffects: [...sideEffects, ...notices] };
}

/** A side effect about some timelines, or none when there are none. It is given `2 timelines ("hip rotate" and …)`. */
export function noticeOn(tracks: readonly Track[], sentence: (timelines: string) => string): string[] {
	if (tracks.length === 0) return [];
	return [sentence(`${counted(tracks.length, "timeline")} (${someNames(tracks.map(labelOfTrack))})`)];
}

/** The pointers to a timeline and to all that holds it, from the outside in. */
export function pointersTo(timeline: Timeline): string[] {
	return pathOf(timeline).map((_, depth, path) => pointerOf(path.slice(0, depth + 1)));
}

function scopeOf(rig: Rig, animation: Animation, pointers: readonly string[] | undefined): Scope | Refusal {
	const all = timelinesOf(rig, animation).filter(({ keys }) => keys.length > 0);
	const duration = durationOf(all);
	const instant = 10 ** Math.max(-5, Math.ceil(Math.log10(duration * FLOAT32_STEPS)));
	// A pointer from the root of the file, as a problem has it, is taken too.
	const own = `${animation.node.pointer}/`;
	const wanted = new Set(pointers?.map((it) => (it.startsWith(own) ? it.slice(own.length - 1) : it)));
	const unmatched = new Set(wanted);
	const others: Timeline[] = [];
	const chosen = all.filter((timeline) => {
		const matches = pointers && pointersTo(timeline).filter((pointer) => wanted.has(pointer));
		for (const pointer of matches ?? []) unmatched.delete(pointer);
		if (matches?.length === 0) others.push(timeline);
		return matches?.length !== 0;
	});
	const [stray] = unmatched;
	if (stray !== undefined) {
		const example =
			all[0] && pointerSegments(stray).length < 2 ? ` One is at ${quote(pointerOf(pathOf(all[0])))}.` : "";
		return { refusal: `Animation ${quote(animation.name)} has no timeline at ${quote(stray)}.${example}` };
	}
	return { rig, tracks: chosen.map((timeline) => readTrack(rig, timeline)), others, duration, instant };
}

/** Two steps of a float32, as a share of its value. */
const FLOAT32_STEPS = 2 ** -22;

/** An animation ends with its last key, so one timeline may need a key that only holds on until then. */
function withDuration(scope: Scope, outcome: Outcome): Outcome {
	const { tracks, duration = scope.duration, sideEffects } = outcome;
	const end = tracks.reduce((latest, { keys }) => Math.max(latest, keys.at(-1)?.time ?? 0), durationOf(scope.others));
	if (end > duration - SAME_KEY) return outcome;
	const holder = tracks.find((track) => !isOfMoments(track) && track.keys.length > 0);
	if (!holder)
		return { tracks, sideEffects: [...sideEffects, `The animation now ends with its last event, at ${end} s.`] };
	const keys = sliceOf(holder, holder.keys[0]?.time ?? 0, duration);
	return { tracks: tracks.map((track) => (track === holder ? { ...track, keys } : track)), sideEffects };
}

function asCopy({ node }: Animation, edits: readonly TextEdit[], name: string): TextEdit[] {
	const animations = node.parent ?? node;
	const index = animations.children(true).findIndex((child) => child.is(node));
	return [insertChildren(animations, [memberText(animations, name, editedText(node, edits))], index + 1)];
}
