import { BufferSource, EncodedPacketSink, Input, WEBM } from "mediabunny";
import { decode, decodeFrames } from "modern-gif";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { blockFiles, blockRig, stripes } from "./block-rig";
import { usePanel } from "./open-panel";
import { type PanelDriver, patiently } from "./panel-driver";

const openPanel = usePanel();

// In "roll" the green square rises by 100 in a second. With these settings, a pixel is a unit.
const ROLL = { section: "export", animation: "roll", exportSize: 244, exportFrameRate: 10 };
const [WIDTH, HEIGHT] = [244, 144];
const [RED, GREEN, CLEAR] = [
	[255, 0, 0, 255],
	[0, 255, 0, 255],
	[0, 0, 0, 0],
];

test("a PNG shows this frame as it is set up, with straight alpha", async () => {
	const files = { ...blockFiles(), "rig.png": stripes(undefined, 128) };
	const view = { ...ROLL, time: 1, skins: ["rainy"], hiddenSlots: ["lamp"] };
	const [png, ...others] = (await exported(await openPanel({ files, view }))).values();
	const image = PNG.sync.read(png);
	expect([image.width, image.height, others]).toEqual([WIDTH, HEIGHT, []]);
	expect([at(image, -100, 0), at(image, 100, 100), at(image, 0, 100)]).toEqual([
		[255, 0, 0, 128],
		[0, 0, 255, 128],
		CLEAR,
	]);
});

test("a PNG sequence has every frame, its layers and its backdrop", async () => {
	const layers = [{ id: 1, animation: "push", weight: 0.5, rampTime: 0, additive: true, loops: true, plays: 1 }];
	const settings = { exportFormat: "sequence", exportSize: 274, exportTransparent: false, exportBackdrop: "#102030" };
	const files = await exported(await openPanel({ view: { ...ROLL, ...settings, layers, loop: false } }));
	expect([...files.keys()]).toEqual(Array.from({ length: 11 }, (_, n) => `roll/roll_${`${n}`.padStart(3, "0")}.png`));
	const last = PNG.sync.read(files.get("roll/roll_010.png"));
	expect([last.width, last.height]).toEqual([274, HEIGHT]);
	expect([at(last, 145, 115), at(last, 100, 100)]).toEqual([GREEN, [16, 32, 48, 255]]);
});

test("a sprite sheet's JSON finds each frame, and names stay inside the folder", async () => {
	const { roll } = blockRig().animations;
	const rig = { ...blockRig(), animations: { roll, "../x": roll, ROLL: roll } };
	const view = { ...ROLL, exportFormat: "sheet", exportAll: true };
	const files = await exported(await openPanel({ files: blockFiles(rig), view }));
	expect([...files.keys()]).toEqual(["roll", "__-x", "ROLL-2"].flatMap((stem) => [`${stem}.png`, `${stem}.json`]));
	const { frames, animations, meta } = JSON.parse(String(files.get("__-x.json")));
	const sheet = PNG.sync.read(files.get(meta.image));
	expect([meta.size, meta.frameRate]).toEqual([{ w: sheet.width, h: sheet.height }, 10]);
	const cells = animations["../x"].map((name) => {
		const { frame, anchor } = frames[name];
		expect(anchor).toEqual({ x: 0.5, y: expect.closeTo(122 / HEIGHT) });
		const cell = new PNG({ width: frame.w, height: frame.h });
		PNG.bitblt(sheet, cell, frame.x, frame.y, frame.w, frame.h, 0, 0);
		return cell;
	});
	expectRolling(cells);
});

test("at the default size, a long animation shrinks to one sheet", async () => {
	const panel = await openPanel({
		view: { section: "export", animation: "roll", exportFormat: "sheet", exportFrameRate: 100 },
	});
	await panel.page.getByRole("button", { name: "Export…" }).click();
	// Eight such frames and their gaps fill a row of 4,096 pixels. Drawing them all would take long.
	await panel.page.getByText("Frames are 510 px, not 512, so that 100 of them fit on one sheet.").waitFor();
	await panel.page.getByRole("button", { name: "Cancel" }).click();
	await expect.poll(() => panel.host.exportState, patiently).toBe("discarded");
});

test("at a size that was asked for, several sheets come with one list of all their frames", async () => {
	const view = { ...ROLL, exportFormat: "sheet", exportSize: 2050, exportFrameRate: 5 };
	const files = await exported(await openPanel({ view }));
	const { textures, animations } = JSON.parse(String(files.get("roll/roll.json")));
	expect(textures.map(({ image }) => files.has(`roll/${image}`))).toEqual([true, true]);
	const frames = textures.flatMap(({ frames }) => frames);
	expect(frames.map(({ filename, frame }) => [filename, frame.w])).toEqual(animations.roll.map((name) => [name, 2050]));
	expect(frames).toHaveLength(5);
});

test("a GIF has every frame, its timing and clear pixels", async () => {
	const gif = (await exported(await openPanel({ view: { ...ROLL, exportFormat: "gif" } }))).get("roll.gif");
	const frames = decodeFrames(new Uint8Array(gif));
	expect(decode(new Uint8Array(gif)).looped).toBe(true);
	expect(frames.map(({ delay }) => delay)).toEqual(Array(10).fill(100));
	expectRolling(frames);
});

test("a GIF keeps a frame that is empty", async () => {
	const view = { ...ROLL, animation: "wave", soloSlots: ["cloth"], exportFormat: "gif" };
	const frames = decodeFrames(new Uint8Array((await exported(await openPanel({ view }))).get("wave.gif")));
	expect(frames.map(({ data }) => data.some(Boolean))).toEqual([...Array(8).fill(true), false, false]);
});

test("a WebM has every frame, and a browser plays it with its alpha", async () => {
	const panel = await openPanel({ view: { ...ROLL, exportFormat: "webm" } });
	const webm = (await exported(panel)).get("roll.webm");
	const track = await new Input({ source: new BufferSource(webm), formats: [WEBM] }).getPrimaryVideoTrack();
	const times = [];
	for await (const { timestamp } of new EncodedPacketSink(track).packets()) times.push(timestamp);
	expect(times).toEqual(Array.from({ length: 10 }, (_, frame) => expect.closeTo(frame / 10)));

	const image = await panel.page.evaluate(
		async (bytes) => {
			const video = document.createElement("video");
			video.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
			video.currentTime = 0.95;
			// The first frame may be shown before the one that was asked for, even once the seek has ended.
			await new Promise((resolve) => {
				const look = (_, { mediaTime }) => (mediaTime > 0.85 ? resolve(0) : video.requestVideoFrameCallback(look));
				video.requestVideoFrameCallback(look);
			});
			const { videoWidth: width, videoHeight: height } = video;
			const context = new OffscreenCanvas(width, height).getContext("2d");
			context.drawImage(video, 0, 0);
			return { width, height, data: [...context.getImageData(0, 0, width, height).data] };
		},
		[...webm],
	);
	const near = (color) => color.map((value) => expect.closeTo(value, -1.3));
	expect([image.width, image.height]).toEqual([WIDTH, HEIGHT]);
	expect([at(image, -100, 0), at(image, 100, 90)]).toEqual([near(RED), near(GREEN)]);
	expect(at(image, 100, 0)[3]).toBeLessThan(5);
});

test("a crop is set by numbers, keys and drags, comes back after a reload, and is what is exported", async () => {
	const panel = await openPanel({ view: { ...ROLL, exportSize: 100, exportFormat: "sequence", exportFrameRate: 2 } });
	const names = ["Crop left", "Crop bottom", "Crop width", "Crop height"];
	const crop = () => Promise.all(names.map(async (name) => Number(await panel.control(name).inputValue())));
	await panel.control("Framing").selectOption("Crop");
	expect(await crop()).toEqual([-120, -20, 240, 140]);
	await panel.drag([-120, 120], [20, 55]);
	await panel.drag([60, 10], [90, 10]);
	await panel.control("Crop height").press("ArrowDown");
	await panel.control("Crop height").press("ArrowDown");
	await panel.control("Crop bottom").fill("-10");
	await panel.control("Crop bottom").press("Enter");
	await panel.reload();
	expect(await crop()).toEqual([50, -10, 100, 73]);

	const [first, second] = [...(await exported(panel)).values()].map((file) => PNG.sync.read(file));
	expect([first.width, first.height]).toEqual([100, 73]);
	const pixel = ({ data }, x, y) => [...data.subarray(((62 - y) * 100 + x - 50) * 4).subarray(0, 4)];
	const corner = [pixel(first, 80, 19), pixel(first, 79, 19), pixel(first, 80, 20)];
	expect([...corner, pixel(second, 100, 62), pixel(second, 100, 29)]).toEqual([GREEN, CLEAR, CLEAR, GREEN, CLEAR]);
});

test("a cancelled export is discarded", async () => {
	const panel = await openPanel({ view: { ...ROLL, exportFormat: "gif", exportSize: 2048, exportAll: true } });
	await panel.page.getByRole("button", { name: "Export…" }).click();
	await panel.page.getByText(/Drawing frame \d+ of 40/).waitFor();
	await panel.page.getByRole("button", { name: "Cancel" }).click();
	await expect.poll(() => panel.host.exportState, patiently).toBe("discarded");
});

test("a rig with no art is refused", async () => {
	const panel = await openPanel({ files: { "rig.json": JSON.stringify(blockRig()) }, view: ROLL });
	await panel.page.getByRole("button", { name: "Export…" }).click();
	await panel.expectNotice(/Nothing was exported. This rig has no art/);
	expect(panel.host.exportState).toBe("none");
	await panel.page.getByRole("button", { name: "Dismiss" }).click();
	await panel.expectNotice(/^(?!.*exported)/s);
});

async function exported(panel: PanelDriver) {
	await panel.page.getByRole("button", { name: "Export…" }).click();
	const outcome = async () => `${panel.host.exportState} ${await panel.page.getByRole("status").innerText()}`.trim();
	await expect.poll(outcome, patiently).toBe("finished");
	return panel.host.filesWritten;
}

/** The pixel at a world point. */
function at({ width, data }, x, y) {
	const start = ((122 - y) * width + 122 + x) * 4;
	return [...data.slice(start, start + 4)];
}

function expectRolling(frames) {
	expect(frames.map(({ width, height }) => [width, height])).toEqual(Array(10).fill([WIDTH, HEIGHT]));
	const seen = frames.map((image, frame) => [at(image, 100, frame * 10 + 15), at(image, 100, frame * 10 + 25)]);
	expect(seen).toEqual(Array(10).fill([GREEN, CLEAR]));
	expect(at(frames[9], 100, 0)).toEqual(CLEAR);
}
