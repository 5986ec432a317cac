import { groupBy } from "../../core/base/group-by";
import type { Point, Probe, SampleRequest, Samples } from "../../core/protocol/samples";
import type { SkeletonInstance } from "../adapters/adapter";
import { STEPPED } from "../adapters/curve-layout";
import { itemAt } from "../adapters/item-at";
import type { Animation } from "../adapters/spine-objects";
import { keyTimes } from "../inspect/key-times";
import { advance, PhysicsHistory, STEP } from "../playback/physics-history";
import { Player } from "../playback/player";
import { poseCost } from "../playback/pose-cost";
import { PHYSICS_TIME_LIMIT } from "../poser";
import type { RuntimeRig } from "../runtime-rig";
import { readerOf, toleranceAt } from "./probes";

/** What the probes read in the setup pose, and through every animation. */
export function sampleRig(rig: RuntimeRig, { probes, physics }: SampleRequest): Samples {
	const animations = rig.animations();
	const tooLong = animations.find(({ duration }) => duration > PHYSICS_TIME_LIMIT);
	if (tooLong) throw new Error(`Animation "${tooLong.name}" is over ${PHYSICS_TIME_LIMIT} seconds, too long to bake.`);
	const tooLarge = probes.length > 0 && animations.find((animation) => workOf(rig, animation) > MOST_WORK);
	if (tooLarge)
		throw new Error(`Animation "${tooLarge.name}" has too many frames and keys to bake in a rig of this size.`);
	const sways = ({ kind }: Probe): boolean => physics && kind === "bone";
	// Probes that need the same skeleton share it.
	const groups = groupBy(probes, (it) => JSON.stringify([it.skins, "attachment" in it && it.attachment, sways(it)]));
	const tracksIn = (animation?: Animation): Point[][] => {
		const tracks = new Map<Probe, Point[]>();
		for (const group of groups.values()) {
			const sample = animation && group.some(sways) ? sampleSteps : sampleClosely;
			const rows = sample(stageFor(rig, group, animation));
			for (const [index, probe] of group.entries()) {
				tracks.set(
					probe,
					rows.map(({ time, readings }) => ({ time, values: itemAt(readings, index) })),
				);
			}
		}
		return probes.map((probe) => tracks.get(probe) ?? []);
	};
	return {
		setup: tracksIn().map((track) => itemAt(track, 0).values),
		animations: animations.map((animation) => ({ name: animation.name, tracks: tracksIn(animation) })),
	};
}

/** For one animation, in the units of `poseCost`. */
const MOST_WORK = 20_000_000;

function workOf({ data }: RuntimeRig, animation: Animation): number {
	const keys = animation.timelines.flatMap(keyTimes);
	return playedIn(animation, [...stepsOf(animation), ...keys]).length * poseCost(data, keys.length);
}

interface Stage {
	readonly rig: RuntimeRig;
	readonly probes: readonly Probe[];
	readonly animation: Animation | undefined;
	readonly motion: { readonly animation?: string; readonly skins: readonly string[] };
	readonly player: Player;
	read(time: number, skeleton: SkeletonInstance): Row;
}

interface Row {
	readonly time: number;
	/** One for each probe. */
	readonly readings: readonly (readonly number[])[];
}

function stageFor(rig: RuntimeRig, probes: readonly Probe[], animation: Animation | undefined): Stage {
	const first = itemAt(probes, 0);
	const motion = { animation: animation?.name, skins: first.skins };
	const pinned = "attachment" in first ? rig.findAttachment(first.attachment) : undefined;
	const readers = probes.map((probe) => readerOf(rig, probe));
	const read = (time: number, skeleton: SkeletonInstance): Row => {
		const bones = skeleton.bones();
		return { time, readings: readers.map((reader) => reader(skeleton, bones)) };
	};
	return { rig, probes, animation, motion, player: new Player(rig, motion, pinned && [pinned]), read };
}

/** At every step and every key, and in between wherever a straight line would not do. */
function sampleClosely({ probes, animation, player, read }: Stage): Row[] {
	const rowAt = (time: number): Row => {
		player.poseWithoutPhysics(time);
		return read(time, player.skeleton);
	};
	const rows = [rowAt(0)];
	const reach = (from: Row, to: Row): void => {
		const time = Math.fround((from.time + to.time) / 2);
		const middle = to.time - from.time > FINEST_GAP && time > from.time && time < to.time ? rowAt(time) : undefined;
		if (!middle || liesBetween(from, middle, to, probes)) rows.push(to);
		else {
			reach(from, middle);
			reach(middle, to);
		}
	};
	const landmarks = animation ? [...stepsOf(animation), ...animation.timelines.flatMap(keyTimes)] : [];
	for (const time of playedIn(animation, landmarks)) if (time > 0) reach(itemAt(rows, rows.length - 1), rowAt(time));
	return rows;
}

/** In seconds: a jump is found to within this. */
const FINEST_GAP = 0.00001;

function liesBetween(from: Row, middle: Row, to: Row, probes: readonly Probe[]): boolean {
	const share = (middle.time - from.time) / (to.time - from.time);
	return probes.every((probe, index) => {
		const [first, last] = [itemAt(from.readings, index), itemAt(to.readings, index)];
		return !itemAt(middle.readings, index).some((value, at) => {
			const [start = 0, end = 0] = [first[at], last[at]];
			return Math.abs(start + (end - start) * share - value) > toleranceAt(probe, at);
		});
	});
}

/** Physics has a pose only at each step, as the preview plays it. So that a jump stays one, its two sides are added. */
function sampleSteps({ rig, animation, motion, player, read }: Stage): Row[] {
	const steps = animation ? stepsOf(animation) : [];
	const rows = new Map<number, Row>();
	for (const [step, time] of steps.entries()) {
		advance(player, time, step === 0 ? 0 : STEP, steps[step - 1] ?? time);
		rows.set(Math.fround(time), read(Math.fround(time), player.skeleton));
	}
	const history = new PhysicsHistory(rig, motion);
	const sides = (animation ? jumpsOf(animation) : []).flatMap((time) => [time - justBefore(time), time]);
	for (const time of playedIn(animation, [...sides, animation?.duration ?? 0])) {
		if (rows.has(time)) continue;
		const other = new Player(rig, motion);
		history.seekerFor(other)(time);
		rows.set(time, read(time, other.skeleton));
	}
	return [...rows.values()].sort((a, b) => a.time - b.time);
}

function justBefore(time: number): number {
	return Math.max(FINEST_GAP, time * 2 ** -22);
}

/** The times of first keys, and of keys that no curve leads to. */
function jumpsOf({ timelines }: Animation): number[] {
	const moving = timelines.filter(({ slotIndex, events }) => slotIndex === undefined && !events);
	return moving.flatMap((it) => keyTimes(it).filter((_, key) => (it.curves?.[key - 1] ?? STEPPED) === STEPPED));
}

function stepsOf({ duration }: Animation): number[] {
	return Array.from({ length: Math.floor(duration / STEP) + 1 }, (_, step) => step * STEP);
}

/** The times as the runtimes hold them, once each and in order. A key that is out of order may lie far past the end. */
function playedIn(animation: Animation | undefined, times: readonly number[]): number[] {
	const end = Math.fround(animation?.duration ?? 0);
	return [...new Set(times.map(Math.fround))].filter((time) => time >= 0 && time <= end).sort((a, b) => a - b);
}
