import { describe, expect, test, vi } from "vitest";
import { Player } from "../../runtime/playback/player";
import { poserOf, slotOf } from "./fixture-poser";
import { fixtureAtlas, fixtureRig } from "./fixture-rig";
import { officialRig, poseDistance, VERSIONS } from "./official";
import { sceneOf } from "./scene-of";

/** A binary fraction, so that a game's summed clock meets the ends of loops and mixes exactly. */
const TICK = 1 / 64;

async function rivals(rig) {
	const official = officialRig(rig.skeleton.spine.slice(0, 3), JSON.stringify(rig), fixtureAtlas());
	return { poser: await poserOf(rig), spine: official.spine, ...official.game() };
}

describe.each(VERSIONS)("%s equals a game's AnimationState", (version) => {
	test.each([
		["wave", "fade"],
		["fade", "wave"],
		// The arm's two rotations pass half a turn apart, where the shortest way changes sides.
		["wave", "swing"],
	])("through a crossfade from %s to %s", async (from, animation) => {
		const { poser, state, tick } = await rivals(fixtureRig(version));
		const crossfade = { from, start: 0.25, duration: 0.4 };
		state.data.defaultMix = crossfade.duration;
		state.setAnimation(0, from, true);
		for (let time = TICK; time < 1.5; time += TICK) {
			let official = tick(TICK);
			if (time === crossfade.start) {
				state.setAnimation(0, animation, true);
				official = tick(0);
			}
			const { frame } = poser.pose({ animation, time, loop: true, skins: [], crossfade });
			expect(poseDistance(frame, official), `at ${time}`).toBeLessThan(1e-3);
		}
	});

	test.each([true, false])("with layers, additive: %s", async (additive) => {
		const { poser, spine, state, tick } = await rivals(fixtureRig(version));
		const layers = [
			{ animation: "fade", weight: 0.8, ramp: { from: 0.2, start: 0.5, duration: 1 } },
			{ animation: "wave", weight: 0.5, start: 0.25, plays: 2, additive },
		];
		state.setAnimation(0, "wave", true);
		const fade = state.setAnimation(1, "fade", true);
		for (let time = TICK; time < 2.5; time += TICK) {
			fade.alpha = 0.2 + 0.6 * Math.min(Math.max(time - 0.5, 0), 1);
			tick(TICK);
			if (time === 0.25) {
				const blend = version === "4.3" ? { additive } : additive && { mixBlend: spine.MixBlend.add };
				Object.assign(state.setAnimation(2, "wave", true), { alpha: 0.5 }, blend);
			}
			if (time === 2.25) state.clearTrack(2);
			const { frame } = poser.pose({ animation: "wave", time, loop: true, skins: [], layers });
			expect(poseDistance(frame, tick(0)), `at ${time}`).toBeLessThan(1e-3);
		}
	});
});

test("a layer of weight 0.001 or less does not even switch attachments", async () => {
	const poser = await poserOf(fixtureRig("4.2"));
	const keyAt = (weight) =>
		slotOf(poser.pose({ time: 0.8, skins: [], layers: [{ animation: "wave", weight }] }), "cloth").key;
	expect([keyAt(0.001), keyAt(0.002)]).toEqual(["flag", "patch"]);
});

describe.each(["4.2", "4.3"])("physics in %s", (version) => {
	function springyRig(more = {}) {
		const spring = { name: "spring", bone: "tip", x: 1, y: 1, rotate: 1, inertia: 0.6, damping: 0.9, ...more };
		const rig = fixtureRig(version);
		rig.animations.wave.physics = { spring: { reset: [{ time: 0.61 }] } };
		return {
			...rig,
			...(version === "4.2" ? { physics: [spring] } : { constraints: [{ type: "physics", ...spring }] }),
		};
	}
	const swing = (time, more = {}) => ({ animation: "swing", time, skins: [], ...more });

	test.each(["swing", "wave"])("equals a game that plays %s at 60 frames a second", async (animation) => {
		const { poser, state, tick } = await rivals(springyRig());
		state.setAnimation(0, animation, false);
		tick(0);
		for (let frame = 1; frame <= 100; frame++) {
			const { bones } = poser.pose({ animation, time: frame / 60, skins: [] }).frame;
			const distance = poseDistance({ bones, slots: [] }, { ...tick(1 / 60), slots: [] });
			expect(distance, `at frame ${frame}`).toBeLessThan(0.01);
		}
	});

	test("gives one picture for a time by any route, and follows an edit", async () => {
		const rig = springyRig();
		const [direct, wandering] = [await poserOf(rig), await poserOf(rig)];
		for (const time of [3, 0.1, 0.61, 0]) wandering.pose(swing(time));
		const { frame } = direct.pose(swing(0.62));
		expect(wandering.pose(swing(0.62)).frame).toEqual(frame);
		expect(poseDistance(frame, direct.pose(swing(0.62, { physics: false })).frame)).toBeGreaterThan(1);

		rig.animations.swing.bones.arm.translate[1].x = 200;
		wandering.load(sceneOf(rig), fixtureAtlas());
		expect(wandering.pose(swing(0.62))).toEqual((await poserOf(rig)).pose(swing(0.62)));
	});

	test.each(["swing", "wave"])("gives the same pictures of %s in one request, in any order", async (animation) => {
		const poser = await poserOf(springyRig());
		const times = [0, 0.0001, 0.01, 0.2, 0.2, 0.49, 0.5, 0.52, 0.61, 0.62, 2, 0.3, 0.25, 0, 1e30, 0.7];
		const alone = times.map((time) => poser.pose({ animation, time, skins: [] }).frame);
		expect(poser.frames({ animation, skins: [] }, times)).toEqual(alone);
	});

	function stepsOf(work) {
		const steps = vi.spyOn(Player.prototype, "apply");
		work();
		const count = steps.mock.calls.length;
		steps.mockRestore();
		return count;
	}

	test("seeks in at most 30 steps once it has been there", async () => {
		const poser = await poserOf(springyRig());
		poser.pose(swing(10));
		const counts = [9.99, 0.5, 4.26, 7].map((time) => stepsOf(() => poser.pose(swing(time))));
		expect(Math.max(...counts)).toBe(30);
	});

	test("carries on from one time of a request to the next", async () => {
		const poser = await poserOf(springyRig());
		poser.pose(swing(10));
		const times = Array.from({ length: 300 }, (_, frame) => frame / 30);
		expect(stepsOf(() => poser.frames(swing(0), times))).toBeLessThanOrEqual(3 * times.length);
	});

	test("is left out past its time limit, and refused at an fps that would hang", async () => {
		const poser = await poserOf(springyRig());
		const still = poser.pose(swing(1e30, { physics: false })).frame;
		expect(poser.pose(swing(1e30))).toEqual({ frame: still, pastPhysicsLimit: true });
		const hanging = await poserOf(springyRig({ fps: -60 }));
		expect(() => hanging.pose(swing(1))).toThrow("fps");
	});
});

test("a slider that is held ignores its bone", async () => {
	const dial = { type: "slider", name: "dial", animation: "fade", bone: "arm", property: "rotate", scale: 0.01 };
	const poser = await poserOf({ ...fixtureRig("4.3"), constraints: [dial] });
	const alpha = (sliders) => slotOf(poser.pose({ animation: "wave", time: 0.5, skins: [], sliders }), "cloth").color[3];
	expect(alpha([{ name: "dial", time: 0.25 }])).toBeCloseTo(0.75);
	expect(alpha([])).toBeCloseTo(0.55);
	expect(poser.describe().sliders).toEqual([{ name: "dial", animation: "fade", duration: 1 }]);
});
