import { expect } from "vitest";
import { poseDistance } from "../../../runtime/official";
import { edit, furthest, play, playOriginal } from "../judge";

// Each trial makes one edit to an animation, and has the official runtime say whether every pose is the one meant.

export const RUNS = Number(process.env.FUZZ_RUNS ?? 1);

/** Shares of an animation that are on no frame. */
export const SHARES = Array.from({ length: RUNS > 1 ? 41 : 11 }, (_, at) => ((at + 1) * 0.6180339) % 1);

export const durationIn = (rig, animation) => rig.data.findAnimation(animation).duration;

const skinAt = ({ data: { skins } }, turn) => skins.at(-1 - (turn % skins.length))?.name;

/** `moments` are pairs of a time after the edit and the time before it that has the same pose. */
export function expectPoses(before, after, animation, moments, tolerance = 0.05) {
	for (const [turn, [now, was]] of moments.entries()) {
		const skin = skinAt(before, turn);
		const distance = poseDistance(before.pose(animation, was, skin), after.pose(animation, now, skin));
		expect(distance, `${animation} at ${now} s, which was ${was} s`).toBeLessThan(tolerance);
	}
}

function prepared(text, animation) {
	const before = playOriginal(text);
	const duration = durationIn(before, animation);
	return { before, duration, times: SHARES.map((share) => share * duration) };
}

export function tryReverse(text, animation) {
	const { before, duration, times } = prepared(text, animation);
	const once = edit(text, { kind: "reverseAnimation", animation });
	const after = play(once.text);
	expect(durationIn(after, animation)).toBeCloseTo(duration, 5);
	const moments = [0, duration, ...times].map((time) => [time, duration - time]);
	expectPoses(before, after, animation, moments);
	const twice = play(edit(once.text, { kind: "reverseAnimation", animation }).text);
	expectPoses(before, twice, animation, unmoved([0, duration, ...times]));
}

const unmoved = (times) => times.map((time) => [time, time]);

export function tryMirrorTwice(text, animation, options = {}) {
	const { before, duration, times } = prepared(text, animation);
	const intent = { kind: "mirrorAnimation", animation, ...options };
	const after = play(edit(edit(text, intent).text, intent).text);
	expect(durationIn(after, animation)).toBe(duration);
	expectPoses(before, after, animation, unmoved([0, duration, ...times]));
}

export function tryShift(text, animation, share) {
	const { before, duration, times } = prepared(text, animation);
	const by = Number((share * duration).toFixed(3));
	const after = play(edit(text, { kind: "shiftAnimation", animation, by }).text);
	expect(durationIn(after, animation)).toBeCloseTo(duration + by, 5);
	const moments = times.map((time) => [time + by, time]).filter(([now]) => now >= 0);
	expectPoses(before, after, animation, [...moments, [0, Math.max(0, -by)]]);
}

export function tryWrap(text, animation, share) {
	const { before, duration, times } = prepared(text, animation);
	if (duration === 0) return;
	const by = Number((share * duration).toFixed(3));
	const after = play(edit(text, { kind: "shiftAnimation", animation, by, wrap: true }).text);
	expect(durationIn(after, animation)).toBeCloseTo(duration, 5);
	const moments = times.map((time) => [(time + by + duration) % duration, time]);
	expectPoses(before, after, animation, moments);
}

export function tryCloseLoop(text, animation, over?) {
	const { before, duration, times } = prepared(text, animation);
	const closed = edit(text, { kind: "closeLoop", animation, over });
	const after = play(closed.text);
	const end = durationIn(after, animation);
	expect(end).toBeCloseTo(duration + (closed.edits.length > 0 ? (over ?? 0) : 0), 5);
	expectPoses(before, after, animation, [[end, 0], ...unmoved([0, ...(over ? times : [])])]);
}

/** The runtimes have a strength of their own, for a track that is mixed in. It is the judge of the bones and deforms. */
export function tryStrength(text, animation) {
	const { before, times } = prepared(text, animation);
	const after = play(edit(text, { kind: "scaleStrength", animation, strength: 0.4 }).text);
	const isOld = /"spine": ?"3/.test(text);
	const isNew = "MixFrom" in before.spine;
	const localPose = ({ spine, data }, time, alpha) => {
		const skeleton = new spine.Skeleton(data);
		const blend = isNew ? [spine.MixFrom.setup, false, false, false] : [spine.MixBlend.setup, spine.MixDirection.mixIn];
		data.findAnimation(animation).apply(skeleton, 0, Math.fround(time), false, null, alpha, ...blend);
		const bones = skeleton.bones.map((bone) => bone.pose ?? bone);
		return [
			...bones.flatMap(({ x, y, shearX, shearY }) => [x, y, shearX, shearY]),
			// 3.8 has no whole turns, though its upgrade, which is played here, does.
			...(isOld ? [] : bones.map((it) => it.rotation)),
			...skeleton.slots.flatMap((slot) => [...(slot.pose ?? slot).deform]),
		];
	};
	for (const time of times) {
		expect(furthest(localPose(before, time, 0.4), localPose(after, time, 1)), `${animation} at ${time}`).toBeLessThan(
			0.01,
		);
	}
}

/** Gives the number of keys that went. */
export function tryRemoveKeys(text, animation, tolerance) {
	const { before, duration, times } = prepared(text, animation);
	const thinned = edit(text, { kind: "removeIdleKeys", animation, tolerance });
	const after = play(thinned.text);
	expect(durationIn(after, animation)).toBe(duration);
	expectPoses(before, after, animation, unmoved([0, duration, ...times]), tolerance + 0.01);
	return Number(/\d+/.exec(thinned.title));
}

/** With a `turn`, and no FUZZ_RUNS, only two of the edits are tried, so that they take turns over many animations. */
export function tryEach(text, animation, choose, turn?) {
	const all = [
		() => tryReverse(text, animation),
		() => tryShift(text, animation, choose([-0.63, -0.5, -0.21, 0.3])),
		() => tryCloseLoop(text, animation, choose([undefined, 0.25])),
		() => tryMirrorTwice(text, animation, { pairs: "front/rear, front/back", flip: choose([true, true, false]) }),
		() => tryWrap(text, animation, choose([-0.37, 0.25, 0.5, 0.83])),
		() => tryStrength(text, animation),
		() => tryRemoveKeys(text, animation, choose([0, 2, 30])),
	];
	const isInTurn = (_, at) => turn === undefined || RUNS > 1 || [0, 3].includes((at + turn) % all.length);
	for (const trial of all.filter(isInTurn)) trial();
}

/** The rig with no animation that this one does not need, since each would be checked after every edit. */
export function withOnly(json, animation) {
	const needed = new Set([animation, ...(json.constraints ?? []).map((it) => it.animation)]);
	const animations = Object.fromEntries(Object.entries(json.animations).filter(([name]) => needed.has(name)));
	return JSON.stringify({ ...json, animations });
}
