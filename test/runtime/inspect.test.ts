import { describe, expect, test } from "vitest";
import { DEFAULT_BUDGETS } from "../../core/protocol/budgets";
import { poserOf, slotOf } from "./fixture-poser";
import { fixtureRig } from "./fixture-rig";
import { VERSIONS } from "./official";

const address = (slot, key = slot) => ({ skin: "default", slot, key });

function constrainedRig(version) {
	const rig = fixtureRig(version);
	const reach = { name: "reach", bones: ["tip"], target: "root" };
	const follow = { name: "follow", bones: ["tip"], order: 1, [version === "4.3" ? "slot" : "target"]: "rail" };
	rig.animations.wave.path = { follow: { position: [{ time: 0.1 }] } };
	if (version !== "4.3") return { ...rig, ik: [reach], path: [follow] };
	return {
		...rig,
		constraints: [
			{ type: "ik", ...reach },
			{ type: "path", ...follow },
		],
	};
}

describe.each(VERSIONS)("%s", (version) => {
	test("hides, solos and forces", async () => {
		const poser = await poserOf(fixtureRig(version));
		const pose = (more) => poser.pose({ animation: "wave", time: 0.1, skins: [], ...more });
		const clipped = slotOf(pose(), "cloth");
		expect(pose({ solo: ["cloth"] }).frame.slots).toEqual([clipped]);
		expect(slotOf(pose({ hidden: ["cloth"] }), "cloth")).toBeUndefined();
		expect(clipped.mesh.triangles.length).not.toBe(6);
		expect(slotOf(pose({ hidden: ["mask"] }), "cloth").mesh.triangles.length).toBe(6);

		const forced = [address("cloth", "flag"), { ...address("plate"), skin: "red" }];
		expect(["cloth", "plate"].map((name) => slotOf(pose({ time: 0.9, forced }), name))).toMatchObject(
			forced.map(({ skin, key }) => ({ skin, key })),
		);
		expect(slotOf(pose({ forced: [address("cloth", "patch")], focus: forced[0] }), "cloth").key).toBe("flag");
	});

	test("gives what the overlays draw", async () => {
		const poser = await poserOf(constrainedRig(version));
		const pose = poser.pose({ animation: "wave", time: 0.5, skins: [] });
		expect(pose.frame.constraints).toEqual([
			{ name: "reach", kind: "ik", bones: [2], target: 0, acts: true },
			{ name: "follow", kind: "path", bones: [2], target: 1, acts: true },
		]);
		expect(slotOf(pose, "rail").closed).toBe(true);
		expect(slotOf(pose, "muzzle").rotation).toBeCloseTo(135);
		expect([...poser.weights(address("hit"), "arm")]).toEqual([0, 0.75, 1]);
		expect([...poser.weights(address("cloth", "flag"), "arm")]).toEqual([1, 1, 1, 1]);
		expect(poser.weights(address("plate"), "root")).toBeNull();
	});

	test("tells when a constraint's mixes are all 0", async () => {
		const rig = constrainedRig(version);
		const off = { time: 0.5, mixRotate: 0, mixX: 0, mixY: 0 };
		rig.animations.rest = { ik: { reach: [{ mix: 0 }, { time: 0.5 }] }, path: { follow: { mix: [{}, off] } } };
		const poser = await poserOf(rig);
		const acting = (time) =>
			poser.pose({ animation: "rest", time, skins: [] }).frame.constraints.map(({ acts }) => acts);
		expect([acting(0), acting(0.5)]).toEqual([
			[false, true],
			[true, false],
		]);
	});

	test("describes the rig, its atlas and its timelines", async () => {
		const poser = await poserOf(constrainedRig(version));
		const { attachments, regions, skins, fps } = poser.describe();
		expect([skins, fps]).toEqual([["default", "red", "blue"], 30]);
		expect(attachments.find(({ key }) => key === "spark").regions).toEqual(
			version === "4.0" ? ["spark01"] : ["spark01", "spark02", "spark03"],
		);
		expect(regions.slice(2, 4)).toMatchObject([{ name: "badge", page: 0, offsetY: 4, originalWidth: 32 }, { page: 1 }]);
		expect(poser.timelines("wave").slice(0, 4)).toMatchObject([
			{ label: "cloth attachment", keyTimes: [0.7] },
			{ label: "arm rotate", keyTimes: [0, 1] },
			{ label: "follow path position", keyTimes: [0.1] },
			{ label: "cloth / flag deform", attachment: address("cloth", "flag") },
		]);
	});

	test("gives events with their own values, or else their event's", async () => {
		const rig = fixtureRig(version);
		rig.events.clang.volume = 0.8;
		const clang = { name: "clang", string: "soft", audio: "clang.ogg" };
		expect((await poserOf(rig)).events("swing")).toEqual([
			{ ...clang, time: 0, int: 3, float: 0, volume: 0.8, balance: 0 },
			{ ...clang, time: 0.2333, int: 7, float: 1.5, volume: 0.5, balance: -1 },
		]);
	});

	test("counts costs, and finds the worst frame", async () => {
		const rig = constrainedRig(version);
		delete rig.slots[1].attachment;
		rig.skins[1].attachments.badge = { badge: { width: 1, height: 1 } };
		rig.animations.swing.slots = { badge: { attachment: [{ time: 0.41, name: "badge" }, { time: 0.42 }] } };
		const budgets = { ...DEFAULT_BUDGETS, bones: { fine: 2, limit: 3 }, slots: { fine: 5, limit: 10 } };
		const costs = Object.fromEntries((await poserOf(rig)).costs({ budgets }).map((cost) => [cost.name, cost]));
		expect(costs).toMatchObject({
			bones: { value: 3, status: "high", worst: null },
			slots: { value: 11, status: "over" },
			verticesDrawn: { value: 28, status: "fine", worst: { animation: "swing", time: 0.41, skins: ["red"] } },
			triangles: { value: 14 },
			drawCalls: { value: 6 },
			vertices: { value: 44 },
			meshes: { value: 1 },
			weightInfluences: { value: 4 },
			clipping: { value: 1 },
			ik: { value: 1 },
			transform: { value: 0 },
			path: { value: 1 },
			pages: { value: 2 },
			animations: { value: 3 },
		});
	});
});

test.each(["4.1", "4.2", "4.3"])("%s gives a sequence's frames as a strip", async (version) => {
	const rig = fixtureRig(version);
	rig.animations.wave.attachments.default.spark.spark.sequence = [
		{ time: 0.1, mode: "pingpong", index: 1, delay: 0.1 },
		{ time: 0.45, index: 2 },
		{ time: 0.7, mode: "once" },
	];
	const [strip] = (await poserOf(rig, null)).sequenceStrips("wave");
	expect(strip.frames.map(({ time, index }) => `${time}:${index}`).join(" ")).toBe(
		"0:0 0.1:1 0.2:2 0.3:1 0.4:0 0.45:2 0.7:0 0.8:1 0.9:2",
	);
	expect(strip.frames[2].region).toBe("spark03");
});

test("seeks the worst frame in the heaviest skins when there are too many to animate all", async () => {
	const image = { width: 1, height: 1 };
	const light = Array.from({ length: 500 }, (_, index) => ({ name: `light ${index}` }));
	const blink = { slots: { eye: { attachment: [{ time: 1, name: "eye" }] } } };
	const poser = await poserOf({
		skeleton: { spine: "4.2.00" },
		bones: [{ name: "root" }],
		slots: [
			{ name: "body", bone: "root", attachment: "body" },
			{ name: "eye", bone: "root" },
		],
		skins: [...light, { name: "heavy", attachments: { body: { body: image }, eye: { eye: image } } }],
		animations: Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`blink ${index}`, blink])),
	});
	expect(poser.costs().find(({ name }) => name === "triangles")).toMatchObject({
		value: 4,
		worst: { animation: "blink 0", time: 1, skins: ["heavy"] },
	});
});

test("of skins that turn on the same bones, only those with a shape of their own are watched", async () => {
	const weighted = (x) => ({
		type: "mesh",
		uvs: [0, 0, 1, 0, 0, 1],
		triangles: [0, 1, 2],
		vertices: [0, x, 9].flatMap((at) => [1, 0, at, at, 1]),
	});
	const framesWith = async (...hats) => {
		const poser = await poserOf({
			skeleton: { spine: "4.2.00" },
			bones: [{ name: "root" }, ...["feather", "bell"].map((name) => ({ name, parent: "root", skin: true }))],
			slots: [{ name: "hat", bone: "root", attachment: "hat" }],
			skins: hats.map(([bones, x], index) => ({
				name: `hat ${index}`,
				bones,
				attachments: { hat: { hat: weighted(x) } },
			})),
			animations: {},
		});
		let frames = 0;
		poser.watch({ animation: null }, () => frames++);
		return frames;
	};
	const feathered = [["feather"], 1];
	const ofOne = await framesWith(feathered);
	expect(await framesWith(feathered, feathered)).toBe(ofOne);
	expect(await framesWith(feathered, [["bell"], 1])).toBe(2 * ofOne);
	expect(await framesWith(feathered, [["feather"], 2])).toBe(2 * ofOne);
	expect(await framesWith([[], 2], feathered, [["feather"], 2])).toBe(3 * ofOne);
});

test("animations that switch nothing leave the frames for every skin", async () => {
	const image = { width: 1, height: 1 };
	const turn = { bones: { root: { rotate: [{ value: 9 }] } } };
	const dressed = (index) => ({ name: `dressed ${index}`, attachments: { body: { body: image } } });
	const poser = await poserOf({
		skeleton: { spine: "4.2.00" },
		bones: [{ name: "root" }],
		slots: ["body", "left", "right"].map((name) => ({ name, bone: "root", attachment: "body" })),
		skins: [
			...Array.from({ length: 30 }, (_, index) => dressed(index)),
			{ name: "winged", attachments: { left: { wing: image }, right: { wing: image } } },
		],
		animations: {
			...Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`turn ${index}`, turn])),
			fly: { slots: { left: { attachment: [{ name: "wing" }] }, right: { attachment: [{ name: "wing" }] } } },
		},
	});
	expect(poser.costs().find(({ name }) => name === "triangles")).toMatchObject({
		value: 4,
		worst: { animation: "fly", time: 0, skins: ["winged"] },
	});
});
