import { groupBy } from "../../base/group-by";
import { clamped, lastAtOrBefore } from "../../base/numbers";
import { quote } from "../../base/wording";
import { type JsonValue, plainValue } from "../../json/plain-value";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { allAttachments, attachmentsInSlot, DEFAULT_SKIN } from "../../rig/attachments";
import { linkOf } from "../../rig/links";
import { frameRegion, imageOf } from "../../rig/regions";
import type { Animation, Attachment, Rig, Slot } from "../../rig/rig";
import {
	frameAfter,
	readSequenceTimeline,
	type SequenceKey,
	type SequenceTimeline,
	sequenceOf,
} from "../../rig/sequence";
import { tidy, tidyTime } from "../../rig/tidy";
import { durationOf, timelinesOf } from "../../rig/timelines";
import { patchMembers } from "../patch-json";
import { copyFor, timelinesByAttachment } from "./detach-links";
import { timeField, unionOf } from "./plain-keys";
import { type Put, putAll, putInAnimations } from "./put-all";
import { allNames, type Loss } from "./step-down";

/**
 * Each frame that an animation shows becomes an attachment, and the slot is keyed to show it. The setup frame keeps the
 * sequence's own key. The other frames of a mesh are links to it, so its deform keys play on them too.
 */
export function sequencesToAttachments(rig: Rig, losses: Loss[]): TextEdit[] {
	const sequences = allAttachments(rig).filter((attachment) => sequenceOf(attachment));
	if (sequences.length === 0) return [];
	losses.push({
		message: `4.0 has no sequences, so each frame that is shown becomes an attachment, and animations key the attachment of ${allNames(sequences.map(({ slot }) => slot))}.`,
	});
	const frames = new FrameAttachments(rig);
	const keys = rig.animations.all.flatMap((animation) => attachmentTimelines(rig, animation, frames, losses));
	const timelinesOn = timelinesByAttachment(rig);
	// Only a mesh and a link that inherits can share deform keys with their frames.
	const deforms = frames.made.flatMap(({ original, key }) =>
		original.kind === "mesh" || linkOf(rig, original)?.inherits
			? []
			: timelinesOn(original).flatMap((it) => (it.kind.name === "deform" ? copyFor({ ...original, key }, it) : [])),
	);
	const inSkins = [...groupBy(frames.made, ({ original }) => original.node.parent?.start).values()].flatMap((made) => {
		const slot = made[0]?.original.node.parent;
		const puts = made.map(({ original, key, frame }) => ({ path: [key], value: frameOf(original, frame) }));
		return slot ? putAll(slot, puts) : [];
	});
	return [
		...sequences.flatMap((it) => patchMembers(it.node, { sequence: undefined, path: regionOf(it, setupFrameOf(it)) })),
		...inSkins,
		...putInAnimations(rig, [...keys, ...deforms]),
	];
}

export function refuseTooManyFrames(rig: Rig): Refusal | undefined {
	const steps = rig.animations.all
		.flatMap((animation) => sequencesIn(rig, animation))
		.flatMap((played) => played.keys.map((key) => stepsOf(key, played)))
		.reduce((sum, count) => sum + count, 0);
	if (steps <= MOST_FRAME_KEYS) return undefined;
	return {
		refusal: `The sequences change frames ${steps} times, and a downgrade writes at most ${MOST_FRAME_KEYS} keys for them. Is a "delay" too short?`,
	};
}

const MOST_FRAME_KEYS = 500_000;

/** One key of a slot may be filled by several skins, each with a sequence of its own or with none. */
class FrameAttachments {
	readonly made: { readonly original: Attachment; readonly key: string; readonly frame: number }[] = [];
	readonly #keys = new Map<string, string>();
	readonly #taken = new Set<string>();

	constructor(private readonly rig: Rig) {}

	/** The key under which every skin has the frame that it should show in place of `key`. */
	keyFor(slot: string, key: string, frameOf: (attachment: Attachment) => number): string {
		const inSlot = attachmentsInSlot(this.rig, slot);
		const shown = (inSlot.get(key) ?? []).map((original) => ({ original, frame: frameOf(original) }));
		const moved = shown.find(({ original, frame }) => frame !== setupFrameOf(original));
		const sequence = moved && sequenceOf(moved.original);
		if (!sequence) return key;
		const id = JSON.stringify([slot, key, shown.map(({ frame }) => frame)]);
		const known = this.#keys.get(id);
		if (known !== undefined) return known;
		const numbered = frameRegion(key, sequence, moved.frame);
		let fresh = numbered;
		for (let turn = 2; inSlot.has(fresh) || this.#taken.has(`${slot}/${fresh}`); turn++) fresh = `${numbered}-${turn}`;
		this.#taken.add(`${slot}/${fresh}`);
		this.#keys.set(id, fresh);
		for (const it of shown) this.made.push({ ...it, key: fresh });
		return fresh;
	}
}

interface PlayedSequence extends SequenceTimeline {
	/** Of its animation. */
	readonly duration: number;
}

function sequencesIn(rig: Rig, animation: Animation): PlayedSequence[] {
	const group = animation.node.member("attachments");
	const timelines = (group ? timelinesOf(rig, { node: group }) : []).filter(({ kind }) => kind.name === "sequence");
	const duration = timelines.length > 0 ? durationOf(timelinesOf(rig, animation)) : 0;
	return timelines.map((timeline) => ({ ...readSequenceTimeline(rig, timeline), duration }));
}

function attachmentTimelines(rig: Rig, animation: Animation, frames: FrameAttachments, losses: Loss[]): Put[] {
	const bySlot = groupBy(sequencesIn(rig, animation), ({ attachment }) => rig.slots.get(attachment?.slot));
	return [...bySlot].flatMap(([slot, played]) => {
		const strips = played.map((it) => ({ attachment: it.attachment, ...stripOf(it) }));
		const own = shownKeys(rig, animation, slot);
		const ownTimes = own.map(({ time }) => time);
		const setup = slot.node.member("attachment")?.string ?? null;
		const seen = new Set<unknown>();
		let last = setup;
		const keys = unionOf([ownTimes, ...strips.map(({ times }) => times)]).flatMap((time) => {
			const inForce = own[lastAtOrBefore(ownTimes, time)];
			const frameOf = (attachment: Attachment): number => {
				const link = linkOf(rig, attachment);
				const strip = strips.findLast(
					(it) => it.attachment === attachment || (link?.inherits && it.attachment === link.source),
				);
				seen.add(strip);
				const frame = strip?.frames[lastAtOrBefore(strip.times, time)] ?? setupFrameOf(attachment);
				return Math.min(frame, (sequenceOf(attachment)?.count ?? 1) - 1);
			};
			const shown = inForce ? inForce.name : setup;
			const name = shown === null ? null : frames.keyFor(slot.name, shown, frameOf);
			const isNeeded = name !== last || inForce?.time === time;
			last = name;
			return isNeeded ? [{ ...timeField(time), name }] : [];
		});
		for (const { attachment } of strips.filter((strip) => !seen.has(strip))) {
			losses.push({
				message: `Animation ${quote(animation.name)} loses the sequence keys of ${quote(attachment?.key ?? "")}, which it never shows itself.`,
			});
		}
		const isChanged = keys.length !== own.length || keys.some(({ name }, index) => name !== own[index]?.name);
		return isChanged ? [{ path: [animation.name, "slots", slot.name, "attachment"], value: keys }] : [];
	});
}

function shownKeys(rig: Rig, animation: Animation, slot: Slot): { time: number; name: string | null }[] {
	const node = animation.node.member("slots")?.member(slot.name)?.member("attachment");
	const keys = node ? timelinesOf(rig, { node }).flatMap(({ keys }) => keys) : [];
	return keys.map(({ time, node }) => ({ time, name: node.member("name")?.string ?? null }));
}

/** Each frame that a timeline turns to, and when. */
function stripOf(played: PlayedSequence): { times: number[]; frames: number[] } {
	const changes = played.keys.flatMap((key) => {
		const end = played.keys[key.index + 1]?.time ?? Number.POSITIVE_INFINITY;
		return Array.from({ length: stepsOf(key, played) + 1 }, (_, step) => ({
			time: step === 0 ? key.time : timeOfStep(key, step),
			frame: frameAfter(key, step, played.sequence?.count ?? 1),
		})).filter(({ time }) => time < end && time <= played.duration);
	});
	return { times: changes.map(({ time }) => time), frames: changes.map(({ frame }) => frame) };
}

function stepsOf({ index, time, mode, delay }: SequenceKey, { keys, sequence, duration }: PlayedSequence): number {
	if (mode === "hold" || !(delay > 0)) return 0;
	const steps = Math.max(0, Math.floor(((keys[index + 1]?.time ?? duration) - time) / delay + EARLY));
	return mode.startsWith("once") ? Math.min(steps, sequence?.count ?? 0) : steps;
}

/** SequenceTimeline turns to a frame this share of a delay early. */
const EARLY = 0.00001;

/** The round time, unless the runtime's float32 arithmetic puts the step just after that. */
function timeOfStep({ time, delay }: SequenceKey, step: number): number {
	const exact = Math.fround(time) + (step - EARLY) * Math.fround(delay);
	const round = tidy(time + step * delay);
	return Math.fround(round) >= exact ? round : tidyTime(exact * (1 + 2 ** -23));
}

export function setupFrameOf(attachment: Attachment): number {
	const { setup = 0, count = 1 } = sequenceOf(attachment) ?? {};
	return clamped(setup, 0, count - 1);
}

function regionOf(attachment: Attachment, frame: number): string | undefined {
	const [sequence, path] = [sequenceOf(attachment), imageOf(attachment)?.path];
	return sequence && path !== undefined ? frameRegion(path, sequence, frame) : undefined;
}

/** It has the original's name, which is what a game reads back. */
function frameOf(original: Attachment, frame: number): JsonValue {
	const { kind, key, node, skin } = original;
	const isKept = (name: string): boolean => (kind === "mesh" ? KEPT_BY_LINKS.includes(name) : name !== "sequence");
	const path = regionOf(original, frame);
	return {
		name: key,
		...(kind === "mesh" && { type: "linkedmesh", ...(skin.name !== DEFAULT_SKIN && { skin: skin.name }), parent: key }),
		...Object.fromEntries(node.members().flatMap((it) => (isKept(it.name) ? [[it.name, plainValue(it)]] : []))),
		...(path !== undefined && { path }),
	};
}

const KEPT_BY_LINKS = ["name", "path", "color", "width", "height"];
