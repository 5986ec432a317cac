import { describe, expect, test } from "vitest";
import { poserOf, slotOf } from "./fixture-poser";
import { fixtureAtlas, fixtureRig } from "./fixture-rig";
import { officialRig, poseDistance, VERSIONS } from "./official";
import { sceneOf } from "./scene-of";

const FLAG = { skin: "default", slot: "cloth", key: "flag" };
const at = (animation, time, more = {}) => ({ animation, time, skins: [], ...more });

describe.each(VERSIONS)("%s", (version) => {
	test("poses as the official runtime does, whatever was asked before", async () => {
		const poser = await poserOf(fixtureRig(version));
		const official = officialRig(version, JSON.stringify(fixtureRig(version)), fixtureAtlas());
		for (const time of [0.9, 0, 2.35, 0.25, 0.7]) {
			for (const [animation, skin] of [["wave"], ["fade", "blue"], [undefined, "red"], ["swing"]]) {
				poser.pose(at("wave", 0.8, { focus: FLAG }));
				const { frame } = poser.pose(at(animation, time, { skins: skin ? [skin] : [] }));
				expect(poseDistance(frame, official.pose(animation, time, skin))).toBeLessThan(1e-4);
			}
		}
	});

	test("gives the frames of the scene that was loaded last", async () => {
		const rig = fixtureRig(version);
		const poser = await poserOf(rig);
		const rootX = () => poser.frames({ animation: "rest", skins: [] }, [0])[0].bones[0].x;
		const before = rootX();
		rig.bones[0].x = before + 7;
		poser.load(sceneOf(rig), null);
		expect(rootX()).toBe(before + 7);
	});

	test("shows a key at its time as written, though float32 rounds that up", async () => {
		const rig = fixtureRig(version);
		rig.animations.wave.slots.cloth.attachment[0].time = 0.2333;
		const patch = slotOf((await poserOf(rig)).pose(at("wave", 0.2333)), "cloth");
		expect(patch).toMatchObject({ attachment: "a patch", key: "patch", skin: "default", region: "badge" });
	});

	test("tells each kind of attachment, its page and its blend mode", async () => {
		const { frame } = (await poserOf(fixtureRig(version))).pose(at(undefined, 0));
		expect(frame.slots.map(({ kind, hull, mesh }) => [kind, hull, mesh?.page, mesh?.blend].join(" ").trim())).toEqual([
			"region 4 0 normal",
			"clipping 4",
			"mesh 4 0 normal",
			"region 4 1 normal",
			"region 4 0 additive",
			"region 4 0 multiply",
			"region 4 0 screen",
			"boundingbox 3",
			"path 6",
			"point 1",
		]);
	});

	test("poses with no atlas, and with one that lacks regions", async () => {
		const frame = version === "4.0" ? "spark01" : "spark03";
		const bare = (await poserOf(fixtureRig(version), null)).pose(at("wave", 0.25));
		expect(bare.frame.slots.filter((slot) => slot.mesh)).toEqual([]);
		expect(slotOf(bare, "spark").region).toBe(frame);
		expect([...slotOf(bare, "plate").vertices]).toEqual([-80, -80, -80, 80, 80, 80, 80, -80]);

		const partial = (await poserOf(fixtureRig(version), fixtureAtlas().replace(frame, "other"))).pose(at("wave", 0.25));
		expect(slotOf(partial, "spark")).toMatchObject({ region: frame, mesh: null });
		expect(slotOf(partial, "plate").mesh).not.toBeNull();
	});

	test("combines skins in order", async () => {
		const pose = (await poserOf(fixtureRig(version))).pose(at(undefined, 0, { skins: ["blue", "unknown", "red"] }));
		expect(["plate", "spark", "cloth"].map((name) => slotOf(pose, name).skin)).toEqual(["red", "blue", "default"]);
	});

	test("shows a focused attachment with its deform, even when the animation hides it", async () => {
		const poser = await poserOf(fixtureRig(version));
		expect(poser.pose(at("wave", 0.5, { focus: FLAG })).focus.forced).toBe(false);

		const replaced = poser.pose(at("wave", 1, { focus: FLAG }));
		expect(replaced.focus.forced).toBe(true);
		expect([...slotOf(replaced, "cloth").vertices.slice(2, 4)].map(Math.round)).toEqual([10, 100]);
		expect([...replaced.focus.undeformed.slice(2, 4)].map(Math.round)).toEqual([20, 80]);

		const faded = poser.pose(at("fade", 1, { focus: FLAG }));
		expect([faded.focus.forced, slotOf(faded, "cloth").color[3]]).toEqual([true, 1]);
		expect(poser.pose(at("fade", 1, { focus: { ...FLAG, key: "constructor" } })).focus).toBeUndefined();
	});

	test("follows an edit to one animation, and keeps the last scene when the runtime refuses one", async () => {
		const rig = fixtureRig(version);
		const poser = await poserOf(rig);
		rig.animations.wave.bones.arm.rotate[1].time = 3;
		delete rig.animations.fade;
		poser.load(sceneOf(rig), fixtureAtlas());
		expect([poser.duration("wave"), poser.duration("swing"), poser.duration("fade")]).toEqual([3, 0.5, 0]);

		rig.animations.wave.bones = { nobody: { rotate: [{}] } };
		expect(() => poser.load(sceneOf(rig), fixtureAtlas())).toThrow();
		expect(poser.duration("wave")).toBe(3);
	});
});

test("a 4.3 slider applies its animation after the playing one, but cannot hide the focus", async () => {
	const slider = { type: "slider", name: "dial", animation: "wave", time: 0.8, mix: 0.5 };
	const rig = { ...fixtureRig("4.3"), constraints: [slider] };
	const poser = await poserOf(rig);
	const pose = poser.pose(at("swing", 0.1));
	const official = officialRig("4.3", JSON.stringify(rig), fixtureAtlas());
	expect(slotOf(pose, "cloth").key).toBe("patch");
	expect(poseDistance(pose.frame, official.pose("swing", 0.1))).toBeLessThan(1e-4);

	const focused = poser.pose(at("swing", 0.1, { focus: FLAG }));
	expect([slotOf(focused, "cloth").key, focused.focus.forced]).toEqual(["flag", true]);
	expect(slotOf(focused, "cloth").vertices).not.toEqual(focused.focus.undeformed);
});
