import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { blockAtlas, blockFiles, blockRig, stripes } from "./block-rig";
import { usePanel } from "./open-panel";
import { patiently } from "./panel-driver";

const open = usePanel();

describe("playback", () => {
	test("scrubs, and steps by frame from the keyboard", async () => {
		const panel = await open();
		await panel.control("Animation").selectOption("roll");
		await panel.expectText("Playback", /\/ 1 s/);
		await panel.control("Time").fill("0.5");
		await panel.expectColor(100, 50, "green");
		await panel.control("Time").press("Shift+ArrowRight");
		await panel.expectTime("0.8334");
		await panel.press("ArrowLeft");
		await panel.expectTime("0.8");
		await panel.expectColor(100, 98, "green");
		await panel.press("Home");
		await panel.expectColor(100, -18, "green");
	});

	test("takes its shortcuts from a Russian keyboard", async () => {
		const panel = await open();
		await panel.host.moveCursor("0.2333");
		await panel.expectTime("0.2333");
		await panel.control("Previous frame").click();
		await panel.expectTime("0.2");
		await panel.page.locator("body").dispatchEvent("keydown", { key: "ю", code: "Period" });
		await panel.expectTime("0.2333");
	});

	test("steps by key, and a step by frame lands on a key as written", async () => {
		const panel = await open();
		await panel.host.moveCursor("0.2333");
		await panel.expectColor(0, 100, "blue");
		await panel.control("Previous frame").click();
		await panel.expectColor(0, 100, "yellow");
		await panel.control("Next frame").click();
		await panel.expectTime("0.2333");
		await panel.control("Previous key").click();
		await panel.expectTime("0");
		await panel.press(".");
		await panel.expectTime("0.2333");
	});

	test("Space plays after a click on a control, and presses one that was reached by Tab", async () => {
		const panel = await open({ view: { animation: "roll" } });
		await panel.control("Skins").click();
		await panel.page.keyboard.press("Space");
		await panel.control("Pause").waitFor();
		await panel.page.getByRole("checkbox", { name: "sunny" }).click();
		await panel.page.keyboard.press("Space");
		await panel.control("Play").waitFor();
		await panel.expectColor(0, -100, "yellow");
		for (const key of ["Tab", "Space"]) await panel.page.keyboard.press(key);
		await panel.page.getByRole("checkbox", { name: "rainy", checked: true }).waitFor();
	});

	test("loops, or stops at the end", async () => {
		const panel = await open({ view: { animation: "roll", time: 0.9 } });
		await panel.press("Space");
		await expect.poll(async () => Number(await panel.control("Time").inputValue()), patiently).toBeLessThan(0.9);
		await panel.press("l");
		await panel.control("Play").waitFor();
		await panel.expectTime("1");
		await panel.expectColor(100, 115, "green");
	});
});

test("the camera pans, zooms around the pointer and fits", async () => {
	const panel = await open();
	await panel.drag([0, -50], [60, -50]);
	await panel.expectColor(160, 0, "green");

	await panel.hover(160, 0);
	await panel.page.mouse.wheel(0, -150);
	await panel.expectColor(185, 0, "green");
	expect(await panel.colorAt(135, 0)).toBe("green");

	await panel.press("f");
	await panel.expectColor(0, 100, "yellow");
	await panel.expectColor(220, -100, "green");
	await panel.press("0");
	await panel.expectColor(100, -50, "green");
});

test("the camera fits a rig under the notices, and holds still when one comes or goes", async () => {
	const rig = blockRig("9.0.00");
	rig.skins[0].attachments.lamp.light.y = 900;
	const panel = await open({ files: blockFiles(rig), view: { camera: null } });
	const [stage, notice] = [
		await panel.control("Stage").boundingBox(),
		await panel.page.locator(".notice").boundingBox(),
	];
	const underNotice = stage.y + stage.height / 2 - (notice.y + notice.height);
	const lamp = await panel.centerOf("yellow");
	expect(lamp.y).toBeLessThan(underNotice - 20);

	panel.host.edit('"9.0.00"', '"4.3.00"');
	await panel.expectNotice(/^$/);
	await panel.settled();
	expect(await panel.centerOf("yellow")).toEqual(lamp);
	await panel.press("f");
	await expect.poll(async () => (await panel.centerOf("yellow")).y, patiently).toBeGreaterThan(lamp.y + 20);
});

test("the view comes back after a reload, and what cannot be read is passed over", async () => {
	const panel = await open({ view: { loop: "yes", speed: 99, skins: [4], later: true } });
	await panel.control("Skin").selectOption("rainy");
	await panel.control("Animation").selectOption("push");
	await expect
		.poll(() => panel.host.savedView, patiently)
		.toMatchObject({ animation: "push", skins: ["rainy"], loop: true, speed: 1 });
	await panel.page.reload();
	await panel.expectColor(160, 0, "blue");
});

test("every section's tab and the fold button are in view in a narrow panel", async () => {
	const { page } = await open({ view: { section: "skins" } });
	await page.setViewportSize({ width: 320, height: 800 });
	const rights = await page
		.locator(".section-header button")
		.evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().right));
	await page.setViewportSize({ width: 600, height: 800 });
	expect(rights.length).toBeGreaterThan(7);
	expect(Math.max(...rights)).toBeLessThanOrEqual(320);
});

test("a long timeline's keys and times fit a narrow panel", async ({ onTestFinished }) => {
	const rig = blockRig();
	const translate = Array.from({ length: 200 }, (_, key) => ({ time: 1000 + key + 0.0625, y: key }));
	rig.animations.roll.bones.cart = { translate };
	const { page, host } = await open({ files: blockFiles(rig) });
	await page.setViewportSize({ width: 300, height: 800 });
	onTestFinished(() => page.setViewportSize({ width: 600, height: 800 }));
	await host.moveCursor("1100.0625");
	await page.locator(".clock", { hasText: "1100.0625" }).waitFor();
	const boxesOf = (selector) =>
		page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
	expect((await boxesOf(".clock-time"))[0].right).toBeLessThan(295);
	expect((await boxesOf(".key-mark")).filter(({ width }) => width > 2)).toHaveLength(1);
});

test("every control has a name", async () => {
	const panel = await open({ view: { section: "layers" } });
	await panel.control("Add layer").selectOption("roll");
	await panel.control("View options").click();
	const controls = (await panel.page.locator("body").ariaSnapshot()).match(
		/- (button|combobox|slider|checkbox|spinbutton).*/g,
	);
	expect(controls?.length).toBeGreaterThan(10);
	expect(controls?.filter((control) => !control.includes('"'))).toEqual([]);
});

describe("art", () => {
	test("is read again when its image changes, and only then", async () => {
		const panel = await open();
		panel.host.edit('"x": 100', '"x": 150');
		await panel.expectColor(150, 0, "green");
		expect(panel.host.filesRead).toHaveLength(1);
		await panel.host.write("rig.png", stripes(["blue", "red", "red", "red", "red", "red", "red"]));
		await panel.expectColor(-100, 0, "blue");
	});

	test("may be on several pages", async () => {
		const atlas = `${blockAtlas().replace("green", "old")}\nmore.png\nsize: 8, 8\ngreen\nbounds: 0, 0, 8, 8\n`;
		const panel = await open({ files: { ...blockFiles(), "rig.atlas": atlas, "more.png": stripes(["yellow"]) } });
		await panel.expectColor(100, 0, "yellow");
		expect(await panel.colorAt(-100, 0)).toBe("red");
	});

	test("that is absent gives wireframes and bones", async () => {
		const panel = await open({ files: { "rig.json": blockFiles()["rig.json"] } });
		await panel.expectNotice(/No atlas/);
		expect(await panel.isMarked({ left: -122, right: -118, bottom: -5, top: 5 }), "a hull").toBe(true);
		expect(await panel.isMarked({ left: 135, right: 145, bottom: -2, top: 2 }), "a bone").toBe(true);
		expect(await panel.isMarked({ left: -60, right: -40, bottom: 30, top: 50 })).toBe(false);
	});

	test("that is damaged is named", async () => {
		const panel = await open({ files: { ...blockFiles(), "rig.png": "not an image" } });
		await panel.expectNotice(/"rig.png" is damaged/);
	});

	test("that is too large is named, and gives wireframes", async () => {
		const panel = await open({ files: { ...blockFiles(), "rig.png": stripes(Array(2049).fill("red")) } });
		await panel.expectNotice(/"rig.png" is 16392 × 8 pixels, but the preview can draw at most \d+/);
		expect(await panel.isMarked({ left: -122, right: -118, bottom: -5, top: 5 })).toBe(true);
	});

	test("outside the workspace is never read", async () => {
		const panel = await open({ files: { ...blockFiles(), "rig.atlas": blockAtlas("link.png") } });
		await panel.expectNotice(/link.png" (?!lies)/);
		await panel.host.write("../../outside.png", stripes());
		await panel.host.link("link.png", "../../outside.png");
		await panel.expectNotice(/link.png" lies outside the workspace/);
		await panel.host.write("rig.atlas", blockAtlas("../../outside.png"));
		await panel.expectNotice(/outside.png" lies outside the workspace/);
		expect(panel.host.filesRead).toEqual([]);
	});

	test("may be loose images, in WebP, JPEG or AVIF", async () => {
		const { page } = await open();
		const encode = async (type: string, color: string) => {
			const url = await page.evaluate(
				([type, color]) => {
					const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
					Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: color }).fillRect(0, 0, 16, 16);
					return canvas.toDataURL(type, 1);
				},
				[type, color],
			);
			return Buffer.from(url.split(",")[1], "base64");
		};
		const rig = { ...blockRig(), skeleton: { spine: "4.2.43", images: "./art/" } };
		const files = {
			"rig.json": JSON.stringify(rig),
			"art/red.avif": readFileSync(inProject("test/fixtures/pages/red.avif")),
			"art/green.webp": await encode("image/webp", "#0f0"),
			"art/light1.jpg": await encode("image/jpeg", "#00f"),
		};
		const panel = await open({ files });
		await panel.expectColor(-100, 0, "red");
		expect([await panel.colorAt(100, 0), await panel.colorAt(0, 100)]).toEqual(["green", "blue"]);
	});

	test("is freed when another rig opens, and nothing is drawn while idle", async () => {
		const { page } = await open();
		const calls = await page.evaluateHandle(() => {
			const calls = { deleteTexture: 0, clear: 0 };
			for (const name of Object.keys(calls)) {
				const original = WebGL2RenderingContext.prototype[name];
				WebGL2RenderingContext.prototype[name] = function (...args) {
					calls[name]++;
					return original.apply(this, args);
				};
			}
			return calls;
		});
		const panel = await open();
		await panel.expectColor(100, 0, "green");
		const before = await calls.jsonValue();
		await page.evaluate(async () => {
			for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
		});
		expect(before.deleteTexture).toBe(1);
		expect(await calls.jsonValue()).toEqual(before);
	});

	test("returns after a lost WebGL context", async () => {
		const panel = await open();
		const loser = await panel.page
			.locator(".art-canvas")
			.evaluateHandle((canvas: HTMLCanvasElement) => canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"));
		await loser.evaluate((extension) => extension?.loseContext());
		await panel.expectNotice(/context was lost/);
		await loser.evaluate((extension) => extension?.restoreContext());
		await panel.expectColor(100, 0, "green");
		await panel.expectNotice(/^$/);
	});
});
