import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inProject } from "../../scripts/project-root";
import { blockFiles, blockRig } from "../webview/panel/block-rig";
import { officially } from "../webview/panel/officially";
import { expectAnyUseToMatchAFreshPreview } from "./random-use";
import { type SessionDriver, useSession } from "./use-session";

const open = useSession();
const sample = { "rig.json": readFileSync(inProject("examples/lantern-fox/lantern-fox.json"), "utf8") };

test.each([
	["the blocks", blockFiles(), 15],
	["the sample", sample, 3],
])("after any use of %s, the picture is that of a fresh preview", (_, files, runs) =>
	expectAnyUseToMatchAFreshPreview(open, { files }, { seed: 1, runs }),
);

describe("the outfit", () => {
	/** The rainy skin has a flag of its own, which is a link to the default one. */
	function withLinkedFlag(timelines: boolean) {
		const rig = blockRig();
		const flag = { type: "linkedmesh", parent: "flag", path: "blue", timelines };
		Object.assign(rig.skins[2].attachments, { cloth: { flag } });
		return open({ files: blockFiles(rig), view: { skins: ["rainy"] } });
	}

	test("stays on in a deform key that its linked mesh follows", async () => {
		const preview = await withLinkedFlag(true);
		await preview.host.moveCursor('"deform"', "41");
		expect(await preview.slot("cloth")).toMatchObject({ skin: "rainy", vertices: { 4: -39 } });
		expect(await preview.caption()).toEqual([]);

		await preview.host.moveCursor('"deform"', '"offset": 4');
		expect(await preview.slot("cloth")).toMatchObject({ skin: "rainy" });
		expect(await preview.caption()).toEqual(['Showing "flag", which is hidden at this time.']);
	});

	test("gives way where its own mesh ignores the key, and the caption says so", async () => {
		const preview = await withLinkedFlag(false);
		await preview.host.moveCursor('"deform"', "41");
		expect(await preview.slot("cloth")).toMatchObject({ skin: "default" });
		expect(await preview.caption()).toEqual(['Showing "flag" of skin "default" in place of that of skin "rainy".']);
	});

	test("has the cursor's skin after a reload, and the chosen one when the cursor leaves", async () => {
		const preview = await open({ view: { skins: ["rainy"] } });
		await preview.host.moveCursor('"sunny"', '"yellow"');
		await preview.reload();
		expect((await preview.settled()).request.skins).toEqual(["sunny"]);
		await preview.host.moveCursor('"pole"');
		expect((await preview.settled()).request.skins).toEqual(["rainy"]);
	});

	test("keeps the cursor's skin in another animation, and through a click on the picture", async () => {
		const preview = await open();
		await preview.host.moveCursor('"sunny"', '"yellow"');
		preview.pickAnimation("roll");
		expect((await preview.settled()).request.skins).toEqual(["sunny"]);
		preview.session.reveal({ slot: "box" });
		await expect.poll(() => preview.host.subject.slot).toBe("box");
		expect((await preview.settled()).request.skins).toEqual(["sunny"]);
	});

	test("that is chosen against the cursor has nothing of the cursor's skin, even after a reload", async () => {
		const preview = await open();
		await preview.host.moveCursor('"sunny"', '"yellow"');
		preview.pickSkin("rainy");
		expect(await preview.slot("head")).toBeUndefined();
		await preview.reload();
		expect(await preview.slot("head")).toBeUndefined();
	});

	test("keeps a skin whose name is corrected, or that is deleted and brought back", async () => {
		const preview = await open({ view: { skins: ["sunny", "rainy"] } });
		for (const [before, after, skins] of [
			['"sunny"', '"rainy" ', ["rainy"]],
			['"rainy" ', '"sunnier"', ["sunnier", "rainy"]],
			['"name": "sunnier"', '"nam": "sunnier"', ["rainy"]],
			['"nam"', '"name"', ["sunnier", "rainy"]],
		] as const) {
			preview.host.edit(before, after);
			expect((await preview.settled()).request.skins).toEqual(skins);
		}
	});

	test("comes back after a link has shown a frame in other skins", async () => {
		const preview = await open({ view: { skins: ["sunny", "rainy"] } });
		preview.session.showFrame("roll", 0.5, ["default", "rainy"]);
		expect((await preview.settled()).request).toMatchObject({ animation: "roll", time: 0.5, skins: ["rainy"] });
		expect(await preview.caption()).toEqual(['Showing skin "rainy" in place of your outfit.']);
		preview.dismiss();
		expect((await preview.settled()).request.skins).toEqual(["sunny", "rainy"]);
	});
});

describe("a crossfade", () => {
	async function expectOfficial(preview: SessionDriver, start: number, mix: number, elapsed: number) {
		const { x, y } = officially((state, step) => {
			state.setAnimation(0, "roll", true);
			step(start);
			state.setAnimation(0, "push", true).mixDuration = mix;
			step(0);
			for (let frame = 0; frame < elapsed * 20; frame++) step(1 / 20);
		});
		const cart = (await preview.settled()).frame.bones.find(({ name }) => name === "cart");
		expect([cart.x, cart.y]).toEqual([expect.closeTo(x, 1), expect.closeTo(y, 1)]);
	}

	async function fade(start: number, mix: number) {
		const preview = await open({ view: { animation: "roll", time: start } });
		preview.session.playback.crossfadeTo("push", mix);
		await preview.settled();
		return preview;
	}

	test.each([
		[0, 2, 1.25],
		[0, 3, 2.5],
		[0.75, 0.8, 0.5],
	])("from %d s over %d s loops the outgoing animation, playing or paused", async (start, mix, elapsed) => {
		const preview = await fade(start, mix);
		preview.session.playback.advance(elapsed);
		await expectOfficial(preview, start, mix, elapsed);
		preview.session.playback.togglePlaying();
		await expectOfficial(preview, start, mix, elapsed);
	});

	test("from time 0 loops an outgoing animation that is the shorter", async () => {
		const preview = await open({ view: { animation: "roll" } });
		preview.host.edit('"time": 1,\n\t\t\t\t\t\t\t"x": 60', '"time": 4, "x": 60');
		preview.session.playback.crossfadeTo("push", 2);
		await preview.settled();
		preview.session.playback.seek(1.25);
		await expectOfficial(preview, 0, 2, 1.25);
	});

	test("that is over stays over: on a pause, a step, and past 30 seconds", async () => {
		const preview = await fade(0.5, 0.5);
		const { playback } = preview.session;
		playback.advance(0.25);
		for (let lap = 1; lap < 35; lap++) {
			playback.advance(1);
			await expectOfficial(preview, 0.5, 0.5, 1.25);
		}
		for (const act of [() => playback.togglePlaying(), () => playback.stepFrames(1), () => playback.toggleLoop()]) {
			act();
			await expectOfficial(preview, 0.5, 0.5, 1.25);
		}
		playback.seek(0.25);
		await expectOfficial(preview, 0.5, 0.5, 0.25);
	});
});

test("the playhead and the picture agree when a looping animation is made longer", async () => {
	const preview = await open({ view: { animation: "roll" } });
	preview.session.playback.togglePlaying();
	preview.session.playback.advance(2.5);
	preview.host.edit('"time": 1,\n\t\t\t\t\t\t\t"y": 100', '"time": 1.5, "y": 150');
	expect((await preview.settled()).frame.bones.at(-1).y).toBeCloseTo(50);
});

test("while the text is broken, a new page has the last good picture, and any animation and skin of it", async () => {
	const preview = await open({ view: { animation: "push" } });
	preview.host.edit('"x": 100', '"x": 150 oops');
	await preview.reload();
	expect((await preview.settled()).frame.bones.at(-1)).toMatchObject({ x: 160, y: 0 });
	expect(preview.session.notices.value.get("load").text).toMatch(
		/^Showing the last good picture\. The text is not JSON/,
	);

	preview.session.showFrame("roll", 1, ["sunny"]);
	expect((await preview.settled()).frame.bones.at(-1)).toMatchObject({ y: expect.closeTo(100) });
	expect(await preview.slot("head")).toBeDefined();
});

describe("the caption says what masks the cursor's subject", () => {
	const layer = { id: 1, animation: "push", weight: 0.5, rampTime: 0, additive: false, loops: true, plays: 1 };
	const blue = { skin: "default", slot: "box", key: "blue" };
	const inRoll = ['"roll"', '"time"'];
	test.each([
		[{ hiddenSlots: ["cloth"] }, ['"deform"', "41"], 'Slot "cloth" is hidden in Slots.'],
		[{ soloSlots: ["box"] }, ['"deform"', "41"], 'Slot "cloth" is hidden, because another is solo in Slots.'],
		[{ forcedAttachments: [blue] }, ['"box"'], 'Slot "box" is set to "blue" in Slots.'],
		[{ layers: [layer] }, inRoll, 'The layer "push" plays over this.'],
		[{ layers: [layer] }, ['"cart"'], 'The layer "push" plays over this.'],
		[{ layers: [{ ...layer, additive: true }] }, inRoll, 'The layer "push" adds to this.'],
		[{ layers: [layer], layersSilenced: true }, inRoll, undefined],
		[{ layers: [{ ...layer, weight: 0 }] }, inRoll, undefined],
		[{ layers: [layer], hiddenSlots: ["box"] }, ['"deform"', "41"], undefined],
	])("%j", async (view, cursor, note) => {
		const preview = await open({ view });
		await preview.host.moveCursor(...cursor);
		expect(await preview.caption()).toEqual(note ? [note] : []);
	});
});

test("with no cursor to follow, the caption and the cursor's skin go", async () => {
	const preview = await open();
	await preview.host.moveCursor('"sunny"', '"yellow"');
	await preview.host.post({ type: "subject", subject: null, moved: false });
	expect(await preview.settled()).toMatchObject({ subject: null, request: { skins: [] } });
});

test("the camera holds still through an edit, and comes back from a huge value", async () => {
	const preview = await open({ view: { camera: null } });
	const { stageSize, viewport } = preview.session.camera;
	stageSize.value = { width: 600, height: 600 };
	const before = viewport.value;
	preview.host.edit('"x": 100', '"x": 150');
	await preview.settled();
	expect(viewport.value).toEqual(before);

	for (const [animation, good, huge] of [
		["roll", '"x": 150', '"x": 1e6'],
		["push", '"name": "root"', '"name": "root", "y": 1e6'],
	]) {
		preview.host.edit(good, huge);
		preview.pickAnimation(animation);
		await preview.settled();
		preview.host.edit(huge, good);
		await preview.settled();
		expect(viewport.value.zoom).toBeGreaterThan(1);
		expect(Math.hypot(viewport.value.x, viewport.value.y)).toBeLessThan(100);
	}
});
