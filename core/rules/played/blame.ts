import type { JsonNode } from "../../json/json-node";
import type { Motion } from "../../motion/motion";
import type { Drivers, Seen } from "../../protocol/played";
import type { Moment } from "../../protocol/problem";
import { channelValue } from "../../rig/curves";
import { linkOf } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import type { Key, Timeline } from "../../rig/timelines";
import { gaugeOf } from "../motion/key-gauge";

/** The timelines that key these bones and constraints, those of the nearest first. */
export function timelinesOfDrivers({ timelines }: Motion, { bones, constraints }: Drivers): Timeline[] {
	const owners = [...bones.map((name) => `bones/${name}`), ...constraints.map(({ kind, name }) => `${kind}/${name}`)];
	const places = new Map(owners.map((owner, place) => [owner, place]));
	const placeOf = ({ group, target }: Timeline): number => places.get(`${group}/${target[0]}`) ?? -1;
	return timelines.filter((it) => placeOf(it) >= 0 && it.keys.length > 0).sort((a, b) => placeOf(a) - placeOf(b));
}

/** The one that deforms an attachment, or the mesh that it follows. */
export function deformOf({ timelines }: Motion, attachment: Attachment, rig: Rig): Timeline | undefined {
	const link = linkOf(rig, attachment);
	const { skin, slot, key } = (link?.inherits && link.source) || attachment;
	return timelines.find(
		({ kind, target }) => kind.name === "deform" && target[0] === skin.name && target[1] === slot && target[2] === key,
	);
}

/** The key in force at a time, and the one that it leads to. */
export function keysAround({ keys }: Timeline, time: number): Key[] {
	const index = keys.findLastIndex((key) => key.time <= time + WRITTEN_ALIKE);
	const isOnKey = time - (keys[index]?.time ?? Number.NaN) < WRITTEN_ALIKE;
	return index < 0 ? [] : keys.slice(index, index + (isOnKey ? 1 : 2));
}

/** In seconds. Exports round a frame's time to four decimals. */
export const WRITTEN_ALIKE = 0.0002;

/** How far apart two keys are, where 1 is the least that a viewer notices. No key stands for the setup pose. */
export function changeBetween(timeline: Timeline, from: Key | undefined, to: Key, rig: Rig): number {
	const gauge = gaugeOf(timeline, rig.version);
	if (gauge) return gauge.distance(from?.node, to.node) / gauge.leastVisible(rig);
	const { kind } = timeline;
	const changes = kind.channels.map((channel) => {
		const [before = 0, after = 0] = [from ?? to, to].map(({ node }) => channelValue(channel, kind, node, rig.version));
		return Math.abs(after - before) / VISIBLE_MIX;
	});
	const isSwitched = SWITCHES.some((field) => from && switchOf(from, field) !== switchOf(to, field));
	return Math.max(isSwitched ? 1 / VISIBLE_MIX : 0, ...changes);
}

const VISIBLE_MIX = 0.02;
const SWITCHES = ["name", "bendPositive", "inherit"];

function switchOf({ node }: Key, field: string): string | boolean {
	return node.member(field)?.string ?? node.member(field)?.boolean ?? true;
}

/** The first of those with the highest score, if that is above 0. */
export function highest<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
	let [best, most]: [Item | undefined, number] = [undefined, 0];
	for (const item of items) {
		const score = scoreOf(item);
		if (score > most) [best, most] = [item, score];
	}
	return best;
}

export function constraintNode(rig: Rig, { kind, name }: Drivers["constraints"][number]): JsonNode | undefined {
	return rig.constraints.find((constraint) => constraint.kind === kind && constraint.name === name)?.node;
}

export function momentOf({ animation }: Motion, { time, skins }: Seen): Moment {
	return { animation: animation.name, time, ...(skins.length > 0 && { skins }) };
}
