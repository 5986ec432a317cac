import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { Motion } from "../../../core/motion/motion";
import { officialRig, VERSIONS } from "../../runtime/official";
import { smallRigWith } from "../../support/small-rig";

const MODES = ["normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"];

/** A chain for each pair of inherit modes, under a parent that is turned, sheared, stretched and mirrored in turn. */
function chains(version) {
	const field = version >= "4.2" ? "inherit" : "transform";
	const links = MODES.flatMap((upper) =>
		MODES.flatMap((lower) => [
			{ name: `${upper}-${lower}`, parent: "hub", [field]: upper, x: 30, rotation: 40, scaleX: -1.5, shearY: 12 },
			{ name: `${upper}-${lower}-end`, parent: `${upper}-${lower}`, [field]: lower, y: 20, rotation: -70, shearX: 9 },
		]),
	);
	const hub = {
		rotate: [
			{ time: 0.1, value: 10, curve: [0.3, 200, 0.6, 40] },
			{ time: 1, value: 400 },
		],
		translate: [
			{ x: 5, curve: [0.2, 5, 0.7, 60, 0.1, 30, 0.9, -8] },
			{ time: 1, x: 50, y: -8 },
		],
		scalex: [{ value: 2 }, { time: 0.9, value: -1 }],
		scaley: [{ time: 0.3, value: 0.5, curve: "stepped" }, { time: 0.8 }],
		shear: [{ x: 20 }, { time: 1, y: -30 }],
	};
	const end = {
		scale: [{ x: 3 }, { time: 1, y: 2 }],
		translatex: [{ time: 0.5, value: 4 }],
		translatey: [{ time: 0.5, value: 7 }],
		shearx: [{ value: 4 }],
		sheary: [{ value: 7 }],
		...(version >= "4.2" && { inherit: [{ time: 0.25, inherit: "noScale" }, { time: 0.75 }] }),
	};
	return {
		skeleton: { spine: `${version}.1` },
		bones: [{ name: "root", rotation: 15, x: 3 }, { name: "hub", parent: "root", scaleY: 1.3, y: 9 }, ...links],
		animations: { turn: { bones: { hub, "normal-onlyTranslation-end": end } } },
	};
}

function motionOf(text, name) {
	const { rig } = new RigDocument(text);
	return { rig, motion: new Motion(rig, rig.animations.get(name)) };
}

test.each(VERSIONS)("bones are where the %s runtime puts them, in every inherit mode and along curves", (version) => {
	const text = JSON.stringify(chains(version));
	const { rig, motion } = motionOf(text, "turn");
	const official = officialRig(version, text, null);
	for (const time of [0, 0.1, 0.2333, 0.3, 0.55, 0.77, 0.9, 1, 2]) {
		const theirs = official.pose("turn", time).bones;
		const pose = motion.poseAt(time);
		const apart = rig.bones.all.flatMap((bone) =>
			Object.entries(pose(bone)).map(([part, value]) => Math.abs(value - theirs[bone.index][part])),
		);
		expect(Math.max(...apart), `at ${time}`).toBeLessThan(0.001);
	}
});

test("a 3.8 bone turns the short way round, along a curve in fractions", () => {
	const rotate = [
		{ angle: 350, curve: 0.25, c3: 0.75 },
		{ time: 1, angle: 30 },
	];
	const { rig, motion } = motionOf(smallRigWith({ "/animations/wave/bones/goal": { rotate } }, "3.8"), "wave");
	expect(motion.localPoseAt(rig.bones.get("goal"), 0.5).rotation).toBeCloseTo(370);
});

test("keys that were forgotten are read again when they are needed", () => {
	const { rig, motion } = motionOf(JSON.stringify(chains("4.2")), "turn");
	const poses = () => rig.bones.all.map(motion.poseAt(0.55));
	const [timelines, before] = [motion.timelines, poses()];
	motion.forgetKeys();
	expect(poses()).toEqual(before);
	expect(motion.timelines).not.toBe(timelines);
});

test.each([
	[false, []],
	[true, ["pole", "tip"]],
])("IK with stretch %s may change the lengths of %j", (stretch, names) => {
	const { rig, motion } = motionOf(smallRigWith({ "/ik/0/stretch": stretch }), "wave");
	expect(rig.bones.all.filter((bone) => motion.mayBeStretched(bone)).map(({ name }) => name)).toEqual(names);
});
