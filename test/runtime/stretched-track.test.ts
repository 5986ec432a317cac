import { describe, expect, test } from "vitest";
import { ClassicAdapter } from "../../runtime/adapters/classic-adapter";
import { StretchedTrack } from "../../runtime/playback/stretched-track";
import { everything } from "../fixtures/everything";
import { poserOf } from "./fixture-poser";
import { officialRig, poseDistance, VERSIONS } from "./official";

const PERIOD = 4;

/** The rig that uses every feature, with each timeline repeated until it has hundreds of keys. They start and end at different times. */
function longRig(version) {
	const { text, atlas } = everything(version);
	const rig = JSON.parse(text);
	let count = 0;
	const later = (key, by) => ({
		...key,
		time: (key.time ?? 0) + by,
		curve: Array.isArray(key.curve) ? key.curve.map((value, at) => (at % 2 ? value : value + by)) : key.curve,
	});
	const lengthened = (value) => {
		if (typeof value !== "object") return value;
		if (!Array.isArray(value))
			return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, lengthened(it)]));
		if (value[0].keys) return value.map((folder) => ({ ...folder, keys: lengthened(folder.keys) }));
		const [start, rounds] = [(count % 3) / 8, Math.ceil(250 / value.length) + 7 * (count++ % 5)];
		return Array.from({ length: rounds }, (_, round) => value.map((key) => later(key, start + round * PERIOD))).flat();
	};
	return { rig: { ...rig, animations: lengthened(rig.animations) }, atlas };
}

/** Rising, then jumping about: on keys, between them, and around the ends of the stretches. */
const TIMES = [
	...Array.from({ length: 60 }, (_, at) => at * 5 * PERIOD + [0, 0.3, 0.4, 0.5, 0.7, 1, 2.5][at % 7]),
	...[25, 50, 100, 200].flatMap((round) =>
		[-PERIOD + 0.7, -0.001, 0, 0.1, 0.125, 0.2, 0.25, 0.7].map((by) => round * PERIOD + by),
	),
	...[0, 5000, 0.6, 800.6, 400.6],
];

describe.each(VERSIONS)("a long animation of %s", (version) => {
	const { rig, atlas } = longRig(version);
	const official = officialRig(version, JSON.stringify(rig), atlas);

	test.each(Object.keys(rig.animations))("poses in stretches as the whole does: %s", async (animation) => {
		const poser = await poserOf(rig, atlas);
		const frames = poser.frames({ animation, skins: [], physics: false }, TIMES);
		const alone = TIMES.map((time) => poser.pose({ animation, time, skins: [], physics: false }).frame);
		expect(frames.map((frame, at) => poseDistance(frame, alone[at]))).toEqual(TIMES.map(() => 0));
		for (const [at, time] of TIMES.entries()) {
			expect(poseDistance(frames[at], official.pose(animation, time)), `at ${time}`).toBeLessThan(1e-3);
		}
	});

	test("loops over its stretches", async () => {
		const poser = await poserOf(rig, atlas);
		const request = { animation: "bones", skins: [], loop: true };
		const times = TIMES.filter((_, at) => at % 3 === 0).map((time) => time * 3.01);
		expect(poser.frames(request, times)).toEqual(times.map((time) => poser.pose({ ...request, time }).frame));
	});
});

describe("a stretch", () => {
	const { rig, atlas } = longRig("4.2");
	const keyCountsAt = (time, json, animation = "bones") => {
		const { spine, data } = officialRig("4.2", JSON.stringify(json), atlas);
		const adapter = new ClassicAdapter("4.2", spine);
		const track = new StretchedTrack(adapter, adapter.createSkeleton(data, []), data.findAnimation(animation));
		track.entryAt(0);
		return track.entryAt(time).animation.timelines.map((it) => it.getFrameCount());
	};

	test("has only the keys around its time", () => {
		expect(Math.max(...keyCountsAt(150, rig))).toBeLessThan(110);
	});

	test("has only the events around its time", () => {
		expect(Math.max(...keyCountsAt(150, rig, "events"))).toBeLessThan(110);
	});

	test("keeps all the physics resets, which act when they lie between two poses", () => {
		const reset = Array.from({ length: 300 }, (_, time) => ({ time }));
		const withResets = { ...rig, animations: { both: { ...rig.animations.bones, physics: { "": { reset } } } } };
		expect(keyCountsAt(150, withResets, "both").at(-1)).toBe(reset.length);
	});

	test("keeps all of a timeline whose keys are out of order, since a runtime stops at the first later one", () => {
		const disordered = structuredClone(rig);
		const keys = disordered.animations.bones.bones.body.rotate;
		keys[3].time = 200;
		expect(keyCountsAt(150, disordered)[0]).toBe(keys.length);
	});
});

test.each(["4.2", "4.3"])("physics in %s carries on from stretch to stretch", async (version) => {
	const { rig, atlas } = longRig(version);
	const { state, tick } = officialRig(version, JSON.stringify(rig), atlas).game();
	const poser = await poserOf(rig, atlas);
	const entry = state.setAnimation(0, "physics", false);
	tick(0);
	// A summed clock would drift to the other side of a stepped key.
	const stepTo = (step) => {
		entry.trackTime = Math.fround(step / 60) - 1 / 60;
		return tick(1 / 60);
	};
	const frame = (25 * PERIOD + 0.5) * 60;
	for (let step = 1; step < frame; step++) stepTo(step);
	const { bones } = poser.pose({ animation: "physics", time: frame / 60, skins: [] }).frame;
	expect(poseDistance({ bones, slots: [] }, { ...stepTo(frame), slots: [] })).toBeLessThan(0.05);
});
