import { rounded } from "../base/numbers";
import { counted, quote } from "../base/wording";
import { SIDES } from "../protocol/merge";
import type { Rig } from "../rig/rig";
import { timelinesOf } from "../rig/timelines";
import type { Inputs } from "./pass";
import { eachOf } from "./spot";

/** Keys are matched by time, so those that one side adds to an animation do not follow the other side's retime of it. */
export function retimeNotices({ rigs, labels }: Inputs, merged: Rig): string[] {
	return merged.animations.all.flatMap(({ name }) => {
		const { base, ours, theirs } = eachOf(rigs, ({ animations }) => animations.get(name)?.node.text);
		if (!base || ours === base || theirs === base) return [];
		const times = eachOf(rigs, (rig) => keyTimes(rig, name));
		const [retimer, alsoRetimes] = SIDES.filter((side) => isRetimed(times.base, times[side]));
		if (!retimer || alsoRetimes) return [];
		const added = [...keyTimes(merged, name)].flatMap(([id, own]) =>
			[...own].filter((time) => !times.base.get(id)?.has(time) && !times[retimer].get(id)?.has(time)),
		);
		if (added.length === 0) return [];
		return `${labels[retimer]} has retimed animation ${quote(name)}, but not the ${counted(added.length, "key")} that the other side added to it. Look over its timing.`;
	});
}

/** By timeline, but for 0, which no change of speed moves. */
type KeyTimes = ReadonlyMap<string, ReadonlySet<number>>;

function keyTimes(rig: Rig, name: string): KeyTimes {
	const animation = rig.animations.get(name);
	return new Map(
		(animation ? timelinesOf(rig, animation) : []).map(({ group, target, kind, keys }) => [
			JSON.stringify([group, target, kind.name]),
			new Set(keys.map(({ time }) => rounded(time)).filter((time) => time > 0)),
		]),
	);
}

/** Whether most of the timelines that both have lost a time and gained another. */
function isRetimed(before: KeyTimes, after: KeyTimes): boolean {
	const hasMore = (one: ReadonlySet<number>, other: ReadonlySet<number>): boolean =>
		[...one].some((time) => !other.has(time));
	const moves = [...before].flatMap(([id, old]) => {
		const now = after.get(id);
		return now && old.size > 0 ? hasMore(old, now) && hasMore(now, old) : [];
	});
	return moves.filter(Boolean).length * 2 > moves.length;
}
