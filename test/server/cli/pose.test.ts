import { expect, test } from "vitest";
import { fixtureBinary } from "../../runtime/fixture-binary";
import { fixtureAtlas, fixtureRig } from "../../runtime/fixture-rig";
import { officialRig, VERSIONS } from "../../runtime/official";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const near = (values) => values.map((value) => expect.closeTo(value, 3));

test.each(VERSIONS)("prints the official pose of %s", (version) => {
	const folder = scratchFolder({ "rig.json": fixtureRig(version), "rig.atlas": fixtureAtlas() });
	const { status, stdout, stderr } = runCli(folder, "pose rig.json --animation wave --time 0.25 --skin red".split(" "));
	const { slots } = officialRig(version, folder.read("rig.json"), fixtureAtlas()).pose("wave", 0.25, "red");
	expect([status, stderr]).toEqual([0, ""]);
	expect(JSON.parse(stdout)).toEqual({
		version: 1,
		animation: "wave",
		time: 0.25,
		bones: [
			{ name: "root", x: 0, y: 0, rotation: 0 },
			{ name: "arm", x: 0, y: 0, rotation: expect.closeTo(22.5) },
			{ name: "tip", x: expect.closeTo(36.955), y: expect.closeTo(15.307), rotation: expect.closeTo(22.5) },
		],
		slots: slots.map((slot) => ({ ...slot, color: near(slot.color), vertices: near(slot.vertices) })),
	});
});

test("prints several times as an array of what each prints alone, in the order given", () => {
	const folder = scratchFolder({ "rig.json": fixtureRig("4.2") });
	const pose = (times) => JSON.parse(runCli(folder, `pose rig.json --animation wave ${times}`.split(" ")).stdout);
	expect(pose("--time 0.5 --time 0.25")).toEqual([pose("--time 0.5"), pose("--time 0.25")]);
});

test("poses standard input in UTF-16, with no atlas, in combined skins", () => {
	const input = Buffer.from(`\uFEFF${JSON.stringify(fixtureRig("4.2"))}`, "utf16le");
	const run = runCli(scratchFolder(), "pose - --skin blue --skin red".split(" "), input);
	const { animation, time, slots } = JSON.parse(run.stdout);
	expect([animation, time, slots[0].attachment, slots[3].attachment]).toEqual([null, 0, "red plate", "blue spark"]);
});

test("says that a file is newer than the runtime that poses it", () => {
	const rig = { ...fixtureRig("4.3"), skeleton: { spine: "9.1.07" } };
	const { status, stderr } = runCli(scratchFolder({ "rig.json": rig }), ["pose", "rig.json"]);
	expect([status, stderr]).toEqual([
		0,
		expect.stringMatching(/^rigscope: rig.json: This Spine 9.1 file is posed by 4.3/),
	]);
});

test("says when it has not listed all that it left out", () => {
	const rig = fixtureRig("4.2");
	for (let index = 0; index < 60; index++) rig.animations.wave.bones[`ghost${index}`] = { rotate: [{}] };
	const { stderr } = runCli(scratchFolder({ "rig.json": rig }), "pose rig.json --animation wave".split(" "));
	expect(stderr.trimEnd().split("\n").slice(49)).toEqual([
		expect.stringContaining("ghost49"),
		"rigscope: rig.json: more may have been left out; run rigscope check",
	]);
});

test("leaves out what would hang the runtime, and says so", () => {
	const rig = fixtureRig("4.2");
	rig.animations.fade.drawOrder[0].offsets.unshift({ slot: "cloth", offset: 1 });
	const run = runCli(scratchFolder({ "rig.json": rig }), "pose rig.json --animation fade --time 0.75".split(" "));
	expect(run.status).toBe(0);
	expect(run.stderr).toMatch(/^rigscope: rig.json: left out .*\/animations\/fade\/drawOrder.*\n$/);
	expect(JSON.parse(run.stdout).slots[2]).toMatchObject({ name: "cloth", color: near([1, 0.502, 0.251, 0.25]) });
});

test("replays physics up to its limit, unless told not to", () => {
	const physics = [{ name: "spring", bone: "tip", rotate: 1, inertia: 0.6 }];
	const folder = scratchFolder({ "rig.json": { ...fixtureRig("4.2"), physics } });
	const pose = (...more) => runCli(folder, ["pose", "rig.json", "--animation", "swing", "--time", ...more]);
	const tipRotation = (run) => JSON.parse(run.stdout).bones[2].rotation;
	expect(tipRotation(pose("0.25", "--no-physics"))).toBeCloseTo(-150);
	expect(tipRotation(pose("0.25"))).not.toBeCloseTo(-150, 0);
	expect(pose("601")).toMatchObject({ status: 2, stderr: expect.stringContaining("at most 600 seconds") });
});

test("poses a binary skeleton with the atlas that covers it", () => {
	const atlas = "page.png\nsize: 8, 8\nplate\nbounds: 0, 0, 4, 8\noffsets: 0, 0, 8, 8\n";
	const folder = scratchFolder({ "rig.skel.bytes": fixtureBinary("4.1"), "art.atlas.txt": atlas });
	const { slots } = JSON.parse(runCli(folder, ["pose", "rig.skel.bytes", "--animation", "turn"]).stdout);
	expect(slots[0]).toMatchObject({ region: "plate", vertices: near([-5, -5, -5, 5, 5, 5, 5, -5]) });
});

test.each([
	["rig.json --animation wavy", 'rig.json has no animation "wavy"; did you mean "wave"?'],
	["rig.json --skin green", 'has no skin "green"; it has "default", "red" and "blue"'],
	["rig.json --time soon", "Use a number of seconds"],
	["rig.json --time -1", "Use a number of seconds"],
	["rig.json --time 1e999", "Use a number of seconds"],
	["broken.json", "not JSON"],
	["short.skel", "is cut short or damaged at byte"],
	["headless.skel", "its start is damaged"],
	["old.skel", "from Spine 3.4.02"],
])("exits 2 with one line for %s", (args, reason) => {
	const folder = scratchFolder({
		"rig.json": fixtureRig("4.2"),
		"broken.json": JSON.stringify(fixtureRig("4.2")).slice(0, -40),
		"short.skel": fixtureBinary("4.3").slice(0, 60),
		"headless.skel": fixtureBinary("4.2").slice(12),
		"old.skel": Buffer.from("\x02a\x073.4.02\0"),
	});
	const { status, stdout, stderr } = runCli(folder, ["pose", ...args.split(" ")]);
	expect([status, stdout, stderr.split("\n")]).toEqual([2, "", [expect.stringContaining(reason), ""]]);
});
