import { describe, expect, test } from "vitest";
import { check, convert } from "../../server/library";
import { expectPlaysAlike, momentsOf } from "../core/refactor/downgrade-judge";
import { play } from "../core/refactor/judge";
import { everything } from "../fixtures/everything";
import { officialRuntimes, poseDistance } from "../runtime/official";
import { smallRigWith } from "../support/small-rig";
import { runCli } from "./cli/run-cli";
import { scratchFolder } from "./scratch-folder";

const engines = ["js", "csharp", "cpp"];
const seriousIn = (text, options = {}) => {
	const { problems, atlasProblems } = check(text, { engines, ...options });
	return [...problems, ...atlasProblems].filter(({ severity }) => severity !== "hint");
};

describe("baking", () => {
	test("keeps what 3.8's constraints cannot say", async () => {
		const { text } = everything("4.1");
		const [plain, baked] = await Promise.all([false, true].map((bake) => convert(text, { to: "3.8", bake })));
		expect(plain.difference.distance).toBeGreaterThan(5);
		expect(baked.difference).toMatchObject({ distance: expect.closeTo(0, 1), changes: [] });
		expect(seriousIn(baked.text)).toEqual([]);
		const before = play(text);
		expectPlaysAlike(before, play(baked.text), momentsOf(before, 7, true), 0.1);
	});

	test.each([
		["4.2", "4.1"],
		["4.3", "3.8"],
	])("keeps the physics that a game of %s plays, in %s", async (version, to) => {
		const { text } = everything(version);
		const baked = await convert(text, { to, bake: true, measure: false });
		expect([baked.difference, seriousIn(baked.text)]).toEqual([undefined, []]);
		const [game, after] = [play(text).game("dressed"), play(baked.text)];
		game.state.setAnimation(0, "physics", false);
		const distances = Array.from({ length: 17 }, (_, step) =>
			poseDistance(game.tick(step && 1 / 60), after.pose("physics", step / 60, "dressed")),
		);
		expect(Math.max(...distances)).toBeLessThan(0.1);
		const unshared = /Skin "festive" has bone "hat" without slider "hat-tip"/;
		expect(unshared.test(baked.sideEffects.join())).toBe(version === "4.3");
	});

	test("keeps all that a slider does to bones, slots and constraints", async () => {
		const text = smallRigWith(
			{
				"/constraints": [
					{ type: "slider", name: "knob", animation: "rest", bone: "goal", property: "x", scale: 0.01 },
					{ type: "ik", name: "aim", bones: ["pole", "tip"], target: "goal" },
				],
				"/bones/5": { name: "flipper", parent: "pole", rotation: 30, inherit: "noScale" },
				"/slots/1/bone": '"flipper"',
				"/animations/wave/bones/goal/translate": [{}, { time: 0.5, x: 100 }],
				"/animations/rest": {
					bones: { flipper: { scale: [{}, { time: 1, x: -2 }], rotate: [{}, { time: 1, value: 500 }] } },
					ik: { aim: [{}, { time: 1, mix: 0.2 }] },
					slots: { cloth: { alpha: [{ value: 1 }, { time: 1 }], attachment: [{ time: 0.41, name: "torn" }] } },
					attachments: {
						default: {
							cloth: { flag: { deform: [{}, { time: 1, offset: 2, vertices: [40, 9] }] } },
							fx: { spark: { sequence: [{ mode: "loop", delay: 0.13 }] } },
						},
					},
					drawOrder: [{ time: 0.63, offsets: [{ slot: "cloth", offset: 1 }] }],
				},
			},
			"4.3",
		);
		const baked = await convert(text, { to: "4.2", bake: true });
		expect([baked.difference.changes, seriousIn(baked.text)]).toEqual([[], []]);
		const before = play(text);
		expectPlaysAlike(before, play(baked.text), momentsOf(before, 31), 0.1);
	});

	const swaying = (rotate) =>
		smallRigWith({
			"/physics": [{ name: "sway", order: 1, bone: "tip", rotate: 1 }],
			"/animations/wave/bones/pole": { rotate, translate: [{}, { time: 0.5, y: 40 }] },
		});

	test("stops at the animation's end, though a key that is out of order lies far past it", async () => {
		const text = swaying([{ time: 9e8, value: 20 }, { time: 1 }]);
		const baked = await convert(text, { to: "4.1", bake: true, measure: false });
		const times = JSON.parse(baked.text).animations.wave.bones.tip.rotate.map(({ time = 0 }) => time);
		expect(Math.max(...times)).toBeLessThanOrEqual(1);
	});

	test("refuses an animation of over 600 seconds", async () => {
		const text = swaying([{}, { time: 601, value: 20 }]);
		await expect(convert(text, { to: "4.1", bake: true })).rejects.toThrow(/"wave" is over 600 seconds/);
	});
});

describe("an atlas", () => {
	const layoutOf = (text) =>
		new officialRuntimes["4.2"].TextureAtlas(text).regions.map(({ page, names, values, ...region }) => region);
	const { text, atlas } = everything("4.1");

	test("goes to the layout of 3.8 and back with the same regions", () => {
		const old = convert(text, { to: "3.8", atlas });
		const back = convert(old.text, { to: "4.1", atlas: old.atlas });
		expect(seriousIn(old.text, { atlas: old.atlas })).toEqual([]);
		expect(back.atlas).toBe(atlas.replace("\tpma: true\n", ""));
		expect(layoutOf(old.atlas).map(({ index, ...it }) => it)).toEqual(layoutOf(atlas).map(({ index, ...it }) => it));
		expect(convert(text, { to: "4.0", atlas }).atlas).toBe(atlas);
	});

	test("says what 3.8 cannot hold, and keeps its line ends", () => {
		const odd =
			"a.png\r\nsize: 9, 9\r\npma: true\r\nscale: 0.5\r\nb\r\nbounds: 0, 0, 2, 2\r\nrotate: 270\r\norigin: 1, 1\r\n";
		const result = convert(text, { to: "3.8", atlas: odd });
		expect(result.sideEffects.slice(-4).join()).toMatch(/premultiplied.*scale of 0.5.*270°.*"origin"/);
		expect(result.atlas).not.toMatch(/[^\r]\n/);
	});

	test("is refused when a number cannot be read", () => {
		expect(convert(text, { to: "3.8", atlas: "a.png\nb\nbounds: 0, x, 2, 2\n" }).refusal).toMatch(/"b".*no number/);
	});
});

test("the command writes the rig and its atlas, and prints the losses and the largest difference", () => {
	const { text, atlas } = everything("4.1");
	const folder = scratchFolder({ "rig.json": text, "rig.atlas": atlas });
	const run = runCli(folder, "convert rig.json --to 3.8 -o old.json --atlas-output old.atlas".split(" "));
	const expected = convert(text, { to: "3.8", atlas });
	expect(run.status).toBe(0);
	expect(["old.json", "old.atlas"].map((it) => folder.read(it))).toEqual([expected.text, expected.atlas]);
	expect(run.stderr).toMatch(
		/no sequences.*premultiplied.*\nnote: The largest pose difference, without physics, is [1-9][\d.]* units: /s,
	);
});

describe("an animation with a great many keys", () => {
	const keyed = (count, changes = {}) =>
		smallRigWith({
			...changes,
			"/animations/wave/bones/pole/rotate": Array.from({ length: count }, (_, at) => ({ time: at / 200 })),
		});

	test("is measured at some of its frames, and says so", async () => {
		const [few, many] = await Promise.all(
			[100, 8000].map((count) => convert(keyed(count), { to: "4.1", measure: true })),
		);
		expect(few.difference.message).not.toMatch(/only some frames/);
		expect(many.difference.message).toMatch(/is 0 units.*only some frames of "wave" were compared/);
	});

	test("is refused before it is baked", async () => {
		const text = keyed(45_000, { "/physics": [{ name: "sway", order: 1, bone: "goal", x: 1 }] });
		await expect(convert(text, { to: "4.1", bake: true })).rejects.toThrow(/"wave" has too many frames and keys/);
	});
});
