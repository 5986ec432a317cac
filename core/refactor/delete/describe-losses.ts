import { capitalised, counted, quote } from "../../base/wording";
import { CONSTRAINT_KINDS } from "../../format/types";
import { allAttachments, DEFAULT_SKIN, describeAttachment } from "../../rig/attachments";
import { type Attachment, declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { durationOf, type Timeline, timelinesOf } from "../../rig/timelines";
import { someNames } from "../names";
import type { Part } from "../part";
import type { DeletedParts } from "./dependents";
import type { Rebinding } from "./rebind-weights";

interface Deletion {
	readonly before: Rig;
	readonly after: Rig;
	readonly part: Part;
	readonly deleted: DeletedParts;
	readonly rebindings: readonly Rebinding[];
}

/** What a delete takes with it, and what it changes in the parts that stay. */
export function describeLosses(deletion: Deletion): string[] {
	return [...lostParts(deletion), ...changedParts(deletion), ...changedAnimations(deletion)];
}

function lostParts({ before, after, part, deleted }: Deletion): string[] {
	const goesToo = (it: Part): boolean => it !== part && deleted.has(it);
	const tell = (noun: string, names: readonly string[]): string[] =>
		names.length > 0 ? [`Deletes ${counted(names.length, noun)}: ${someNames(names)}.`] : [];
	return [
		...(["bone", "slot", ...CONSTRAINT_KINDS] as const).flatMap((kind) =>
			tell(
				nounOf(kind),
				declarationsOf(before, kind)
					.all.filter((it) => it !== part && !declarationsOf(after, kind).get(it.name))
					.map(({ name }) => name),
			),
		),
		...tell("attachment", allAttachments(before).filter(goesToo).map(labelOf)),
	];
}

function changedParts({ before, after, deleted, rebindings }: Deletion): string[] {
	const rebound = rebindings.map(({ attachment }) => labelOf(attachment));
	const emptied = before.slots.all.filter(({ name, node }) => {
		const now = after.slots.get(name);
		return now && node.member("attachment") && !now.node.member("attachment");
	});
	const shortened = before.constraints.filter(
		(it) =>
			!deleted.has(it) &&
			it.node
				.member("bones")
				?.items()
				.some(({ string }) => deleted.has(before.bones.get(string))),
	);
	const unended = allAttachments(before).filter(
		(it) => !deleted.has(it) && deleted.has(before.slots.get(it.node.member("end")?.string)),
	);
	return [
		...(rebound.length > 0 ? [`Moves weights to the nearest bone above that stays, in ${someNames(rebound)}.`] : []),
		...emptied.map(({ name }) => `Slot ${quote(name)} shows nothing in the setup pose.`),
		...shortened.map(({ kind, name }) => `${capitalised(nounOf(kind))} ${quote(name)} has fewer bones.`),
		...unended.map((it) => `${capitalised(describeAttachment(it))} ends on the slot before.`),
	];
}

function changedAnimations({ before, after }: Deletion): string[] {
	const animations = after.animations.all.flatMap((animation) => {
		const old = before.animations.get(animation.name);
		if (!old || old.node.text === animation.node.text) return [];
		return { name: animation.name, was: timelinesOf(before, old), now: timelinesOf(after, animation) };
	});
	const tell = (count: (timeline: Timeline) => number, sentence: (lost: number) => string): string[] => {
		const total = (timelines: readonly Timeline[]): number => timelines.reduce((sum, it) => sum + count(it), 0);
		const losers = animations.filter(({ was, now }) => total(now) < total(was));
		const lost = losers.reduce((sum, { was, now }) => sum + total(was) - total(now), 0);
		return lost > 0 ? [`${sentence(lost)}, in ${someNames(losers.map(({ name }) => name))}.`] : [];
	};
	const blanks = ({ kind, keys }: Timeline): number =>
		kind.name === "attachment" ? keys.filter(({ node }) => !node.member("name")?.string).length : 0;
	return [
		...tell(
			({ keys }) => keys.length,
			(lost) => `Deletes ${counted(lost, "key")}`,
		),
		...tell(
			(timeline) => -blanks(timeline),
			(lost) => `Leaves ${counted(lost, "attachment key")} showing nothing`,
		),
		...animations
			.filter(({ was, now }) => durationOf(now) < durationOf(was))
			.map(({ name, was, now }) => `Animation ${quote(name)} ends at ${durationOf(now)} s, not ${durationOf(was)} s.`),
	];
}

function labelOf({ skin, key }: Attachment): string {
	return skin.name === DEFAULT_SKIN ? key : `${skin.name} / ${key}`;
}
