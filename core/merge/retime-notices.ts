import { rounded } from "../base/numbers";
import { counted, quote } from "../base/wording";
import type { JsonNode } from "../json/json-node";
import { otherSide, SIDES, type Three } from "../protocol/merge";
import type { Rig } from "../rig/rig";
import { timelineHeadsOf } from "../rig/timelines";
import { pathOf, placeOfPath } from "./places";
import { eachOf } from "./spot";

/** Keys are matched by time, so those that one side adds to an animation do not follow the other side's retime of it. */
export function retimeNotices(rigs: Three<Rig>, labels: Three<string>, merged: Rig): string[] {
	return merged.animations.all.flatMap(({ name }) => {
		const { base, ours, theirs } = eachOf(rigs, ({ animations }) => animations.get(name)?.node.text);
		if (!base || ours === base || theirs === base) return [];
		const timelines = eachOf(rigs, (rig) => timelinesIn(rig, name));
		const [retimer, alsoRetimes] = SIDES.filter((side) => isRetimed(timelines.base, timelines[side]));
		if (!retimer || alsoRetimes) return [];
		const result = timelinesIn(merged, name);
		const added = [...timelines[otherSide(retimer)]].flatMap(([id, own]) =>
			own.text === timelines.base.get(id)?.text
				? []
				: timesOnlyIn(result.get(id), timelines.base.get(id), timelines[retimer].get(id)),
		);
		if (added.length === 0) return [];
		return `${labels[retimer]} has retimed animation ${quote(name)}, but not the ${counted(added.length, "key")} that the other side added to it. Look over its timing.`;
	});
}

/** The lists of keys, by place. */
type Timelines = ReadonlyMap<string, JsonNode>;

function timelinesIn(rig: Rig, name: string): Timelines {
	const animation = rig.animations.get(name);
	const heads = animation ? timelineHeadsOf(rig, animation) : [];
	return new Map(heads.map(({ node }) => [placeOfPath(pathOf(node)), node]));
}

/** Whether most of the timelines that both have lost a time and gained another. One that ends at 0 cannot tell. */
function isRetimed(before: Timelines, after: Timelines): boolean {
	const moves = [...before].flatMap(([id, old]) => {
		const now = after.get(id);
		if (!now || !old.item(old.length - 1)?.numberOr("time", 0)) return [];
		return now.text !== old.text && timesOnlyIn(old, now).length > 0 && timesOnlyIn(now, old).length > 0;
	});
	return moves.filter(Boolean).length * 2 > moves.length;
}

/** But for 0, which no change of speed moves. */
function timesOnlyIn(timeline: JsonNode | undefined, ...others: (JsonNode | undefined)[]): number[] {
	const timesOf = (keys?: JsonNode): number[] => keys?.mapItems((key) => rounded(key.numberOr("time", 0))) ?? [];
	const known = new Set(others.flatMap(timesOf));
	return timesOf(timeline).filter((time) => time > 0 && !known.has(time));
}
