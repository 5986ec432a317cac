import * as spine from "spine-core-4.2";
import { describe, expect, test } from "vitest";
import { blockFiles, blockRig, MARKUP } from "./block-rig";
import { officially } from "./officially";
import { usePanel } from "./open-panel";
import { patiently } from "./panel-driver";

const open = usePanel();

const layered = (time: number, alpha: number, additive = false) =>
	officially((state, step) => {
		state.setAnimation(0, "roll");
		Object.assign(state.setAnimation(1, "push", true), { alpha, ...(additive && { mixBlend: spine.MixBlend.add }) });
		step(time);
	});

/** Slow, so that a test can take hold of the playhead soon after playback starts. */
const slowly = { animation: "roll", section: "layers", speed: 0.1, loop: false };

describe("layers", () => {
	test("mix by weight, add, and fall silent", async () => {
		const panel = await open({ view: { ...slowly, time: 0.6 } });
		await panel.control("Add layer").selectOption("push");
		await panel.control("Weight").fill("0.5");
		await panel.expectCenter("green", layered(0.6, 0.5));
		await panel.page.getByRole("checkbox", { name: "Additive" }).check();
		await panel.expectCenter("green", layered(0.6, 0.5, true));
		await panel.page.getByRole("button", { name: "Silence All" }).click();
		await panel.expectCenter("green", { x: 100, y: 60 });
	});

	test("play in their order", async () => {
		const panel = await open({ view: { section: "layers", time: 0.5 } });
		await panel.control("Add layer").selectOption("roll");
		await panel.control("Add layer").selectOption("push");
		await panel.expectCenter("green", { x: 160, y: 0 });
		await panel.control("Move up").last().click();
		await panel.expectCenter("green", { x: 100, y: 50 });
	});

	test("ramp to a new weight while playing", async () => {
		const panel = await open({ view: { ...slowly, loop: true, speed: 1 } });
		await panel.control("Add layer").selectOption("push");
		await panel.control("Ramp time").fill("60");
		await panel.control("Play").click();
		await panel.control("Weight").fill("0");
		const weight = async () => Number((await panel.page.locator(".level").getAttribute("title"))?.split(": ")[1]);
		await expect.poll(weight, patiently).toBeLessThan(0.98);
		await panel.control("Pause").click();
		await panel.control("Play").waitFor();
		expect(await weight()).toBeGreaterThan(0.5);
		await panel.expectCenter("green", layered(Number(await panel.control("Time").inputValue()), await weight()));
	});

	test("ramp up from a trigger, play their number of times, and turn themselves off", async () => {
		const panel = await open({ view: slowly });
		await panel.control("Add layer").selectOption("push");
		await panel.control("Ramp time").fill("0.8");
		await panel.page.getByRole("checkbox", { name: "Loops" }).uncheck();
		await panel.control("Times to play").fill("2");
		await panel.expectCenter("green", { x: 100, y: 0 });
		await panel.page.getByRole("button", { name: "Trigger" }).click();
		await panel.control("Time").fill("0.6");
		await panel.expectCenter("green", layered(0.6, 0.6 / 0.8));

		await panel.control("Speed").selectOption("2");
		await panel.control("Play").click();
		await panel.expectTime("1");
		await panel.control("Play").waitFor();
		await panel.expectCenter("green", { x: 100, y: 100 });
	});
});

test("a crossfade mixes as the official AnimationState does, and can be scrubbed", async () => {
	const panel = await open({ view: { ...slowly, time: 0.3 } });
	await panel.control("Mix time").fill("0.5");
	await panel.control("Mix time").blur();
	await panel.control("Crossfade to").selectOption("push");
	for (const time of [0.4, 0.2, 0.7]) {
		await panel.control("Time").fill(String(time));
		const expected = officially((state, step) => {
			state.setAnimation(0, "roll");
			step(0.3);
			state.setAnimation(0, "push").mixDuration = 0.5;
			step(0);
			step(time);
		});
		await panel.expectCenter("green", expected);
	}
});

test("with physics, a time gives the same picture by any route", async () => {
	const rig = { ...blockRig(), physics: [{ name: "spring", bone: "cart", y: 1, strength: 10, inertia: 1 }] };
	const panel = await open({ files: blockFiles(rig), view: { animation: "roll", time: 0.4 } });
	const direct = await panel.centerOf("green");
	expect(Math.abs(direct.y - 40)).toBeGreaterThan(5);
	await panel.control("Time").fill("0.9");
	await panel.press("Space");
	await expect.poll(async () => Number(await panel.control("Time").inputValue()), patiently).toBeLessThan(0.9);
	await panel.control("Time").fill("0.4");
	await panel.expectCenter("green", direct);
});

test("events are marked, logged once a lap with their values, and sounded", async () => {
	const rig = { ...blockRig(), events: { bump: { int: 1, audio: "bump.wav" } } };
	const panel = await open({
		files: { ...blockFiles(rig), "bump.wav": silence(2) },
		view: { animation: "roll", section: "events", loop: false, speed: 2 },
	});
	const started = await panel.page.evaluateHandle(() => {
		const started: { seconds?: number; rate: number; offset: number }[] = [];
		AudioBufferSourceNode.prototype.start = new Proxy(AudioBufferSourceNode.prototype.start, {
			apply(start, node: AudioBufferSourceNode, args) {
				started.push({ seconds: node.buffer?.duration, rate: node.playbackRate.value, offset: args[1] });
				return Reflect.apply(start, node, args);
			},
		});
		return started;
	});
	expect(await panel.page.locator(".event-mark").getAttribute("style")).toContain("25%");
	await panel.control("Play").click();
	await panel.expectTime("1");
	expect(await panel.control("Event log").locator(".event-text").allInnerTexts()).toEqual([
		`bump int 7 · "${MARKUP}" · bump.wav`,
	]);

	await panel.control("Time").fill("0.75");
	await panel.control("Play").click();
	await expect
		.poll(() => started.evaluate((all) => all.at(-1)), patiently)
		.toEqual({ seconds: 2, rate: 2, offset: 0.5 });
});

test("a sound that cannot be played is named for as long as an event has it", async () => {
	const rig = { ...blockRig(), events: { bump: { audio: "bump.wav" } } };
	const panel = await open({ files: { ...blockFiles(rig), "bump.wav": "no sound" }, view: { animation: "roll" } });
	await panel.expectNotice(/Cannot play "bump.wav"/);
	panel.host.edit("bump.wav", "");
	await panel.expectNotice(/^$/);
});

/** A WAV file: mono, 8 bits, 8,000 samples a second. */
function silence(seconds: number): Buffer {
	const file = Buffer.alloc(44 + 8000 * seconds, 128);
	file.write("RIFF....WAVEfmt ", 0);
	file.writeUInt32LE(file.length - 8, 4);
	for (const [index, word] of [16, 0x1_0001, 8000, 8000, 0x8_0001].entries()) file.writeUInt32LE(word, 16 + index * 4);
	file.write("data", 36);
	file.writeUInt32LE(file.length - 44, 40);
	return file;
}
