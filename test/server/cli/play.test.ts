import { expect, onTestFinished, test, vi } from "vitest";
import { RigAnalysis } from "../../../core";
import { inProject } from "../../../scripts/project-root";
import { RigPlayer } from "../../../server/cli/check/play-rig";
import { ScenePlayer } from "../../../server/cli/check/scene-player";
import { smallRig, smallRigWith } from "../../support/small-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson } from "./run-cli";

test("only --play finds NaN, in each file, at the severity that the config sets", () => {
	const rig = (version) => smallRigWith({ "/animations/wave/bones/root/scale": [{ time: 0.5, x: 0 }] }, version);
	const folder = scratchFolder({
		"a.json": rig("3.8"),
		"soft/b.json": rig("4.0"),
		"soft/rigscope.config.json": '{ "rules": { "plays-nan": "warning" } }',
		"torn.json": rig("4.0").slice(0, -20),
	});
	const played = ({ found }) => found.filter((line) => /play/.test(line));
	expect(played(checkJson(folder))).toEqual([]);
	const run = checkJson(folder, ["--play"]);
	expect(played(run)).toEqual(["a.json error plays-nan", "soft/b.json warning plays-nan", "torn.json hint not-played"]);
	expect(run.status).toBe(1);
});

test("the animations of a large rig are shared among processes, which find the same as one", async () => {
	const flattened = { bones: { root: { scale: [{ time: 0.5, x: 0 }] } } };
	const animations = Object.fromEntries([..."abcde"].map((name) => [name, name === "c" ? {} : flattened]));
	const text = smallRigWith({ "/animations": animations }, "4.0").replaceAll(
		'"scale"',
		`${" ".repeat(2_500_000)}"scale"`,
	);
	const playedBy = async (mostPlayers) => {
		const newPlayer = vi.fn(() => new ScenePlayer(inProject("dist/cli/play-process.cjs")));
		const [player, analysis] = [new RigPlayer(newPlayer, mostPlayers), new RigAnalysis(text)];
		onTestFinished(() => player.end());
		await player.play(analysis);
		expect(newPlayer).toHaveBeenCalledTimes(mostPlayers);
		return analysis.check().problems.flatMap(({ code, moment }) => (code === "plays-nan" ? moment.animation : []));
	};
	expect(await playedBy(1)).toEqual([..."abde"]);
	expect(await playedBy(3)).toEqual([..."abde"]);
});

test("a process that cannot load its share is reported, though the others load theirs", async () => {
	const padded = { bones: { root: { scale: [{ time: 0.5, x: 2 }] } } };
	const text = smallRigWith({ "/animations": { a: padded, b: padded } }, "4.0");
	const analysis = new RigAnalysis(text.replaceAll('"scale"', `${" ".repeat(3_500_000)}"scale"`));
	const silent = scratchFolder({ "silent.cjs": 'process.on("message", () => {});' }).path("silent.cjs");
	const starts = [
		[silent, { seconds: 0.1, heapMegabytes: 256 }],
		[inProject("dist/cli/play-process.cjs"), { seconds: 60, heapMegabytes: 256 }],
	];
	const player = new RigPlayer(() => new ScenePlayer(...starts.shift()), 2);
	onTestFinished(() => player.end());
	await player.play(analysis);
	expect(starts).toEqual([]);
	expect(analysis.check().problems.map(({ message }) => message)).toContainEqual(expect.stringContaining("hung"));
});

const strayIk = (more = "") => `{ "name": "stray", "bones": ["pole"], "target": "nobody"${more} },`;

test.each([
	["a comment", "/* the arm */"],
	["a constraint that the runtime throws on", strayIk()],
	["such a constraint that is too large to parse", strayIk(`, "note": [${"{},".repeat(2_000_000)}{}]`)],
])("a long setup with %s is sent ahead, and then played without it", async (_, fault) => {
	const sound = smallRigWith({ "/animations": { a: { bones: { root: { scale: [{ time: 0.5, x: 0 }] } } } } }, "4.0");
	const analysis = new RigAnalysis(sound.replace('"ik": [', `$&${" ".repeat(3_000_000)}${fault}`));
	const scenePlayer = new ScenePlayer(inProject("dist/cli/play-process.cjs"), { seconds: 60, heapMegabytes: 64 });
	const [open, player] = [vi.spyOn(scenePlayer, "open"), new RigPlayer(() => scenePlayer)];
	onTestFinished(() => player.end());
	await player.play(analysis);
	expect(open.mock.calls.map(([{ setup }]) => setup.includes(fault))).toEqual([true, false]);
	const codes = analysis.check().problems.map(({ code }) => code);
	expect(codes.filter((code) => ["plays-nan", "runtime-fails", "not-played"].includes(code))).toEqual(["plays-nan"]);
});

/** The first message is the version, so whatever follows it in the pipe is the setup. */
const ENDS_WITHIN_SETUP = `process.on("message", () => {
	for (;;) try { require("node:fs").readSync(process.channel.fd, Buffer.alloc(1)); process.exit(); } catch {}
});`;

test.each([
	["never reads", "for (;;);", "hung"],
	["ends while it reads", ENDS_WITHIN_SETUP, "crashed"],
])("a setup that is too long for the pipe is not waited on when the process %s", async (_, script, outcome) => {
	const analysis = new RigAnalysis(smallRigWith({}).replace('"bones": [', `$&${" ".repeat(8_000_000)}`));
	const path = scratchFolder({ "player.cjs": script }).path("player.cjs");
	const player = new RigPlayer(
		() => new ScenePlayer(path, { seconds: outcome === "hung" ? 0.2 : 60, heapMegabytes: 256 }),
	);
	onTestFinished(() => player.end());
	expect(analysis.source.length).toBeGreaterThan(8_000_000);
	await player.play(analysis);
	expect(analysis.check().problems.map(({ message }) => message)).toContainEqual(expect.stringContaining(outcome));
});

/** The rules keep all that is known to break a runtime out of a scene, so these are made by hand. */
async function failuresIn(setup, animations, seconds) {
	const player = new ScenePlayer(inProject("dist/cli/play-process.cjs"), { seconds, heapMegabytes: 64 });
	onTestFinished(() => player.end());
	const scene = {
		version: "4.2",
		setup: JSON.stringify({ ...smallRig(), animations: {}, ...setup }),
		animations: Object.entries(animations).map(([name, body]) => ({ name, json: JSON.stringify(body) })),
	};
	const failures = {};
	player.open(scene, ({ animation, observations }) => {
		failures[animation] = observations[0]?.what;
	});
	player.begin();
	for (const animation of scene.animations) player.add(animation);
	await player.finish();
	return failures;
}

test("a throw or a runaway is one animation's failure, and the next is still played", async () => {
	const offsets = ["track", "cloth"].map((slot) => ({ slot, offset: 0 }));
	const animations = { throws: { bones: { nobody: {} } }, runsAway: { drawOrder: [{ offsets }] }, plays: {} };
	expect(await failuresIn({}, animations, 60)).toStrictEqual({
		null: undefined,
		throws: expect.stringMatching(/^threw: .*nobody/),
		runsAway: "crashed, or used up its 64 MB of memory",
		plays: undefined,
	});
});

test("a runtime that hangs is stopped", async () => {
	const physics = [{ name: "sway", order: 1, bone: "goal", x: 1, fps: -1 }];
	expect(await failuresIn({ physics }, { never: {} }, 1)).toEqual({ null: expect.stringMatching(/^hung/) });
});

test("a long task in this process is not taken for a hang of the other", async () => {
	const player = new ScenePlayer(inProject("dist/cli/play-process.cjs"), { seconds: 3, heapMegabytes: 64 });
	onTestFinished(() => player.end());
	const told = [];
	// More than a pipe holds, so that the other cannot go on without this one.
	const setup = JSON.stringify({ ...smallRig(), animations: {} }) + " ".repeat(2_000_000);
	player.open({ version: "4.2", setup, animations: [] }, (played) => told.push(played));
	player.begin();
	Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3200);
	await player.finish();
	expect(told).toEqual([{ animation: null, observations: [] }]);
});
