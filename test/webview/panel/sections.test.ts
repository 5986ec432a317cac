import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { listen, tone } from "../../support/sounds";
import { blockAtlas, blockFiles, blockRig, COLORS, stripes } from "./block-rig";
import { usePanel } from "./open-panel";
import { type PanelDriver, patiently } from "./panel-driver";

const open = usePanel();

test("a long list of events shows the page that the playhead is in, and leads to its keys", async () => {
	const rig = { ...blockRig(), events: { step: {} } };
	rig.animations.roll.events = Array.from({ length: 500 }, (_, at) => ({ time: at / 500, name: "step", int: at + 1 }));
	const panel = await open({ files: blockFiles(rig), view: { animation: "roll", section: "events" } });
	const rows = panel.control("Events section").locator("button.row");
	await panel.expectText("Events section", /1 to 200 of 500/);
	await panel.control("Time").fill("0.9");
	await panel.expectText("Events section", /401 to 500 of 500/);
	expect(await rows.count()).toBe(100);
	await rows.filter({ hasText: "int 426" }).click();
	await panel.expectTime("0.85");
});

describe("the dopesheet", () => {
	/** Where a share of the animation's length is in a row, while the whole of it is in view. */
	async function placeIn(panel: PanelDriver, label: string, share: number) {
		const name = await panel.page.getByRole("button", { name: label }).boundingBox();
		const keys = await panel.control("Keys").boundingBox();
		if (!name || !keys) throw new Error(`There is no row ${label}.`);
		return { x: name.width + 12 + share * (keys.width - name.width - 24), y: name.y + name.height / 2 - keys.y };
	}

	const pixelAt = (panel: PanelDriver, at: { x: number; y: number }) =>
		panel
			.control("Keys")
			.evaluate(
				(canvas: HTMLCanvasElement, { x, y }) => [...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])],
				at,
			);

	test("moves the cursor and the playhead to a key that is clicked", async () => {
		const panel = await open({ view: { animation: "wave", section: "dopesheet" } });
		await panel.control("Keys").click({ position: await placeIn(panel, "flag deform", 0.5) });
		await panel.expectCursorBefore('{"time":0.5,"offset":2');
		await panel.expectTime("0.5");
		await panel.expectColor(-50, 0, "red");
	});

	test("has a red mark for a key with a problem, and a strip for a sequence", async () => {
		const panel = await open({ view: { animation: "wave", section: "dopesheet" } });
		const key = await placeIn(panel, "flag deform", 0.5);
		await expect.poll(() => pixelAt(panel, key), patiently).toEqual([204, 204, 204, 255]);
		expect((await pixelAt(panel, await placeIn(panel, "light sequence", 0.45)))[3]).toBeGreaterThan(0);
		expect((await pixelAt(panel, await placeIn(panel, "flag deform", 0.45)))[3]).toBe(0);
		panel.host.edit('"offset": 2', '"offset": 6');
		await expect.poll(() => pixelAt(panel, key), patiently).toEqual([241, 76, 76, 255]);
	});

	test("draws an event's sound from its key, follows the key, and names a sound that is lacking", async () => {
		const events = { beep: { audio: "beep.wav" }, lost: { audio: "lost.wav" }, bad: { audio: "bad.wav" } };
		const rig = { ...blockRig(), events };
		rig.animations.roll.events = Object.keys(events).map((name, index) => ({ time: 0.25 + index * 0.3, name }));
		// Loud for a quarter of a second, and then silent for as long.
		const beep = tone(400, 0.5).fill(0, 44 + 4000);
		const panel = await open({
			files: { ...blockFiles(rig), "beep.wav": beep, "bad.wav": "no sound" },
			view: { animation: "roll", section: "dopesheet", sound: false },
		});
		await panel.page.getByRole("button", { name: "lost.wav (not found)" }).waitFor();
		await panel.page.getByRole("button", { name: "bad.wav (cannot be played)" }).waitFor();
		const loudness = async (share: number) => {
			const { x, y } = await placeIn(panel, "beep.wav", share);
			const [high, middle] = [await pixelAt(panel, { x, y: y - 7 }), await pixelAt(panel, { x, y })];
			return high[3] > 99 ? "loud" : middle[3] > 99 ? "silent" : "none";
		};
		const wave = () => Promise.all([0.13, 0.33, 0.57, 0.73].map(loudness));
		await expect.poll(wave, patiently).toEqual(["none", "loud", "silent", "silent"]);
		panel.host.edit('"time": 0.25', '"time": 0.05');
		await expect.poll(wave, patiently).toEqual(["loud", "silent", "none", "none"]);
		expect(panel.host.filesRead.filter((uri) => uri.endsWith("beep.wav"))).toHaveLength(1);
	});

	test.each(["Dopesheet section", "Playback"])(
		"a mark in %s leads to its problem, whose fix is a ghost until it is applied",
		async (place) => {
			const panel = await open({ view: { animation: "wave", section: "dopesheet" } });
			panel.host.edit('"offset": 2', '"offset": 6');
			await panel
				.control(place)
				.getByRole("button", { name: /^Error at 0.5 s: This key writes 4 numbers/ })
				.click();
			await panel.expectCursorBefore('"offset":6');
			await panel.expectTime("0.5");
			await panel.expectText("At the cursor", /This key writes 4 numbers.*Start the run at index 4/s);
			await expect.poll(async () => (await panel.artAt(-60, 15))[0], patiently).toBeCloseTo(98, -1);

			await panel.control("Apply: Start the run at index 4").click();
			await panel.expectColor(-60, 15, "red");
			expect(await panel.page.locator(".problem-mark").count()).toBe(0);
		},
	);

	test("builds only the rows in view of 10,000 keys, and zooms in on one of them", async () => {
		const rig = blockRig();
		const keys = Array.from({ length: 100 }, (_, key) => ({ time: key / 100, value: key }));
		const names = keys.map((_, bone) => `bone-${bone}.`);
		rig.bones.push(...names.map((name) => ({ name, parent: "root" })));
		const animations = { busy: { bones: Object.fromEntries(names.map((name) => [name, { rotate: keys }])) } };
		const panel = await open({
			files: blockFiles({ ...rig, animations }),
			view: { animation: "busy", section: "dopesheet" },
		});
		await panel.expectText("Dopesheet section", /100 timelines, 10000 keys/);
		await panel.page.locator(".dopesheet").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
		const start = await placeIn(panel, "bone-99. rotate", 0);
		const next = await placeIn(panel, "bone-99. rotate", 4 / 99);
		expect(await panel.page.locator(".dopesheet-labels button").count()).toBeLessThan(12);
		await panel.control("Zoom the dopesheet in").dblclick();
		await panel.settled();
		await panel.control("Keys").click({ position: { ...start, x: next.x } });
		await panel.expectTime("0.01");
		await panel.expectText("At the cursor", /bone-99. rotate · key 2 of 100/);

		// An edit does not scroll back to the cursor's row, but a move of the cursor does.
		const firstRow = panel.page.getByRole("button", { name: "bone-0. rotate" });
		await panel.page.locator(".dopesheet").evaluate((scroller) => scroller.scrollTo(0, 0));
		await firstRow.waitFor();
		panel.host.edit('"value": 50', '"value": 51');
		await panel.settled();
		expect(await firstRow.count()).toBe(1);
		await panel.host.moveCursor('"busy"', '"bone-99."', '"value": 7');
		await panel.page.getByRole("button", { name: "bone-99. rotate" }).waitFor();
	});
});

test("skins combine", async () => {
	const panel = await open({ view: { section: "skins" } });
	await panel.page.getByRole("checkbox", { name: "sunny" }).check();
	await panel.page.getByRole("checkbox", { name: "rainy" }).check();
	await panel.expectColor(100, 0, "blue");
	expect(await panel.colorAt(0, -100)).toBe("yellow");
});

test("a slot can be hidden, soloed, or made to show an attachment", async () => {
	const panel = await open({ view: { section: "slots", animation: "wave", time: 0.9 } });
	expect(await panel.colorAt(-100, 0)).toBe("backdrop");
	await panel.control("Attachment of cloth").selectOption({ label: "flag" });
	await panel.expectColor(-100, 0, "red");
	await panel.control("Hide box").click();
	await panel.expectColor(100, 0, "backdrop");
	await panel.control("Solo lamp").click();
	await panel.expectColor(-100, 0, "backdrop");
	expect(await panel.colorAt(0, 100)).toBe("blue");
	await panel.page.getByRole("button", { name: "Reset All" }).click();
	await panel.expectColor(100, 0, "green");
});

test("a 4.3 slider can be driven by hand", async () => {
	const rig = { ...blockRig("4.3.13"), constraints: [{ type: "slider", name: "lift", animation: "roll" }] };
	const panel = await open({ files: blockFiles(rig), view: { section: "slots" } });
	await panel.control("Slider lift").fill("0.7");
	await panel.expectCenter("green", { x: 100, y: 70 });
	await panel.control("Hold slider lift").click();
	await panel.expectCenter("green", { x: 100, y: 0 });
});

describe("an event's sound", () => {
	async function openWithSounds(view: object) {
		const rig = {
			...blockRig(),
			skeleton: { spine: "4.2.43", audio: "./sounds/" },
			events: { low: { audio: "low.wav" }, high: { audio: "bells/high.wav" } },
		};
		const keys = [
			{ time: 0.02, name: "low", balance: -1 },
			{ time: 0.5, name: "high", balance: 1 },
		];
		rig.animations.roll = { events: keys, bones: { cart: { translate: [{}, { time: 60, y: 100 }] } } };
		const sounds = { "sounds/low.wav": tone(200, 9), "sounds/bells/high.wav": tone(800, 9), "low.wav": tone(500, 9) };
		const panel = await open({
			files: { ...blockFiles(rig), ...sounds },
			view: { animation: "roll", section: "events", ...view },
		});
		return { panel, heard: await listen(panel.control("Time")) };
	}

	/** A sound that was loading when its key passed would start late, so they are heard once first. */
	async function rewindOnceLoaded(panel: PanelDriver, heard: () => Promise<unknown[]>) {
		await panel.press("Space");
		await expect.poll(heard, patiently).toHaveLength(2);
		await panel.press("Home");
		await panel.expectTime("0");
		return listen(panel.control("Time"));
	}

	test("is its own file, on its own side, from when the playhead passes its key", async () => {
		const { panel, heard: rehearsal } = await openWithSounds({});
		const heard = await rewindOnceLoaded(panel, rehearsal);
		await panel.press("Space");
		await expect.poll(heard, patiently).toMatchObject([
			{ hertz: 200, left: true, right: false, after: expect.any(Number) },
			{ hertz: 800, left: false, right: true, after: expect.any(Number) },
		]);
		for (const [index, { before, after, offset }] of (await heard()).entries()) {
			const key = [0.02, 0.5][index];
			expect([before <= key, key <= after]).toEqual([true, true]);
			// Only after a stall does it skip ahead, by no more than the playhead did.
			expect(offset).toSatisfy((skipped) => skipped === 0 || (skipped >= 0.1 && skipped <= after - key));
		}
		await panel.press("Space");
	});

	test("joins in, part of the way through, when it is loaded after its key has passed", async () => {
		const { panel, heard } = await openWithSounds({ sound: false, time: 0.6, speed: 0.1 });
		await panel.press("Space");
		await panel.control("Sound").click();
		await expect.poll(heard, patiently).toHaveLength(2);
		for (const { hertz, before, offset } of await heard()) {
			expect(offset).toBeCloseTo(before - (hertz === 200 ? 0.02 : 0.5), 1);
		}
		await panel.press("Space");
	});
});

describe("the atlas view", () => {
	test("tells which regions no skin uses, and leads to the attachments of one that is used", async () => {
		const panel = await open({ view: { section: "atlas" } });
		await panel.page.getByRole("button", { name: /^yellow/ }).click();
		await panel.page.getByRole("button", { name: "sunny / head / hat" }).click();
		await panel.expectColor(0, -100, "yellow");
		await panel.page.getByRole("checkbox", { name: "Unused (1)" }).check();
		await expect
			.poll(() => panel.page.locator(".region").allInnerTexts(), patiently)
			.toEqual([expect.stringMatching(/^spare/)]);
	});

	test("saves each region upright and untrimmed, as the runtime draws it", async () => {
		// Its 16 pixels across the page are red and then green.
		const turned = "turned\nbounds: 0, 0, 8, 16\nrotate: 90\noffsets: 2, 4, 16, 20\n";
		const rig = blockRig();
		Object.assign(rig.skins[0].attachments.box?.green ?? {}, { path: "turned", width: 16 * 8, height: 20 * 8 });
		const panel = await open({
			files: { ...blockFiles(rig), "rig.atlas": blockAtlas() + turned },
			view: { section: "atlas" },
		});
		await panel.control("Save the regions as images").click();
		await expect.poll(() => panel.host.filesWritten.size, patiently).toBe(8);

		const { width, height, data } = PNG.sync.read(panel.host.filesWritten.get("turned.png") as Buffer);
		expect([width, height]).toEqual([16, 20]);
		const seen = [];
		for (const [x, y] of [
			[5, 3],
			[5, 12],
			[5, 18],
			[0, 3],
			[13, 3],
		]) {
			const drawn = await panel.colorAt(100 + (x - 7.5) * 8, (9.5 - y) * 8);
			const expected = drawn === "backdrop" ? [0, 0, 0, 0] : [...COLORS[drawn], 255];
			expect([...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)]).toEqual(expected);
			seen.push(drawn);
		}
		expect(seen).toEqual(["red", "green", "backdrop", "backdrop", "backdrop"]);
	});

	async function tryImage(panel: PanelDriver, region: string, image: Buffer) {
		panel.host.trialImage = image;
		await panel.page.getByRole("button", { name: new RegExp(`^${region}`) }).click();
		await panel.page.getByRole("button", { name: "Try Another Image…" }).click();
	}

	async function writtenBack(panel: PanelDriver, page = "rig.png") {
		await panel.page.getByRole("button", { name: "Write Back…" }).click();
		await expect.poll(() => [...panel.host.filesWritten.keys()], patiently).toEqual([page]);
		return PNG.sync.read(panel.host.filesWritten.get(page));
	}

	function picture(width: number, height: number, colorAt: (x: number, y: number) => readonly number[]) {
		const image = new PNG({ width, height });
		for (let at = 0; at < width * height; at++) image.data.set(colorAt(at % width, Math.floor(at / width)), at * 4);
		return PNG.sync.write(image);
	}

	test("tries a turned, stripped region with a larger image, keeps it through a reload, and takes it back", async () => {
		const turned = "turned\nbounds: 0, 0, 8, 16\nrotate: 90\noffsets: 2, 4, 16, 20\n";
		const rig = blockRig();
		Object.assign(rig.skins[0].attachments.box?.green ?? {}, { path: "turned", width: 16 * 4, height: 20 * 4 });
		const panel = await open({
			files: { ...blockFiles(rig), "rig.atlas": blockAtlas() + turned },
			view: { section: "atlas" },
		});
		const quarters = [COLORS.blue, COLORS.yellow, COLORS.green, COLORS.red];
		await tryImage(
			panel,
			"turned",
			picture(32, 40, (x, y) => [...quarters[(y < 16 ? 0 : 2) + (x < 12 ? 0 : 1)], 255]),
		);
		await panel.expectText("Image on trial", /scaled from 32 × 40 to 16 × 20.*cuts off 192 pixels.*"red" and "green"/);
		await panel.reload();
		const seen = () => Promise.all([30, -14].flatMap((y) => [82, 102].map((x) => panel.colorAt(x, y))));
		await expect.poll(seen, patiently).toEqual(["blue", "yellow", "green", "red"]);
		await panel.page.getByRole("button", { name: "Take Back" }).click();
		await expect.poll(seen, patiently).toEqual(["red", "red", "green", "green"]);
		expect(await panel.control("Image on trial").count()).toBe(0);
	});

	test("writes back premultiplied, into a page of twice the declared size, and changes no other pixel", async () => {
		const faint = (x: number, y: number) => [x * 2, y * 15, 200, (x + y) % 4];
		const atlas = blockAtlas().replace("filter:", "pma: true\nfilter:");
		const files = { ...blockFiles(), "rig.atlas": atlas, "rig.png": picture(112, 16, faint) };
		const panel = await open({ files, view: { section: "atlas" } });
		await tryImage(
			panel,
			"green",
			picture(16, 16, (x) => [255, 100, x * 5, 51]),
		);
		const expected = picture(112, 16, (x, y) => (x >= 16 && x < 32 ? [51, 20, x - 16, 51] : faint(x, y)));
		expect((await writtenBack(panel)).data).toEqual(PNG.sync.read(expected).data);
	});

	test("leaves the art of a region that interlocks with a mesh, and names one that shares its pixels", async () => {
		const rig = blockRig();
		// Only the top left half of its region.
		Object.assign(rig.skins[0].attachments.cloth?.flag ?? {}, { triangles: [2, 3, 0] });
		const atlas = `${blockAtlas()}corner\nbounds: 4, 4, 4, 4\nalias\nbounds: 0, 0, 8, 8\n`;
		const panel = await open({ files: { ...blockFiles(rig), "rig.atlas": atlas }, view: { section: "atlas" } });
		await tryImage(panel, "red", stripes(["blue"]));
		await panel.expectText("Image on trial", /also changes "alias".*overlaps "corner", so only what its meshes draw/);
		const { data } = await writtenBack(panel);
		const colorAt = (x: number, y: number) => [...data.subarray((y * 56 + x) * 4).subarray(0, 3)];
		expect([colorAt(1, 1), colorAt(6, 0), colorAt(6, 6)]).toEqual([COLORS.blue, COLORS.blue, COLORS.red]);
	});

	test("tries a loose image, and says why a file that is no image cannot be tried", async () => {
		const rig = { ...blockRig(), skeleton: { spine: "4.2.43", images: "images" } };
		const files = { "rig.json": JSON.stringify(rig), "images/green.png": stripes(["green"]) };
		const panel = await open({ files, view: { section: "atlas" } });
		await tryImage(panel, "green", Buffer.from("text"));
		await panel.expectText("Image on trial", /Cannot show "new.png".*\s*.*is damaged/);
		await tryImage(panel, "green", stripes(["blue"]));
		await panel.expectColor(100, 0, "blue");
		expect((await writtenBack(panel, "green.png")).data).toEqual(PNG.sync.read(stripes(["blue"])).data);
	});
});

test("costs go by the config's budgets, and lead to the worst frame", async () => {
	const config = JSON.stringify({ budgets: { bones: { fine: 1, limit: 2 } } });
	const panel = await open({ files: { ...blockFiles(), "rigscope.config.json": config }, view: { section: "costs" } });
	await panel.expectText("Costs section", /Bones\s+3\s+1 \/ 2/);
	await panel.expectText("Costs section", /Triangles\s+8\s.*\s.*sunny/);
	await panel.page.getByRole("row", { name: /Too much\s*Bones/ }).waitFor();
	await panel.page
		.getByRole("row", { name: /Fine\s*Triangles/ })
		.getByRole("button", { name: /sunny/ })
		.click();
	await panel.expectColor(0, -100, "yellow");
});

test("no section is cut off in a panel of 400 pixels", async ({ onTestFinished }) => {
	const lengthened = (text) =>
		String(text).replace(/\b(sunny|roll|cart|yellow|cloth|bump|rig(?=.png))\b/g, "$1-as-an-artist-would-name-it");
	const files = Object.entries(blockFiles()).map(([name, content]) => [
		lengthened(name),
		name === "rig.png" ? content : lengthened(content),
	]);
	const panel = await open({ files: Object.fromEntries(files), view: { animation: lengthened("roll") } });
	const size = panel.page.viewportSize();
	onTestFinished(() => panel.page.setViewportSize(size));
	await panel.page.setViewportSize({ ...size, width: 400 });
	await panel.control("Edit the rig from the picture").click();
	await panel.control("Order").waitFor();
	const cutOff = [];
	for (const tab of await panel.page.locator(".section-tabs button").all()) {
		await tab.click();
		await panel.control(`${await tab.getAttribute("aria-label")} section`).waitFor();
		await panel.page.getByText(/^(Measuring|Reading) every/).waitFor({ state: "detached" });
		await panel.settled();
		const found = await panel.page.locator(".app *:not(select, option, input, svg *)").evaluateAll((elements) =>
			elements
				.filter((element) => element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0)
				.filter((element) => getComputedStyle(element).overflowX !== "visible")
				// Where a row's height is fixed, the tooltip has the whole text.
				.filter((element) => !element.closest("[title]")?.getAttribute("title").includes(element.textContent))
				.map((element) => element.textContent),
		);
		const spilt = await panel.page
			.locator(".row")
			.evaluateAll((rows) =>
				rows.filter((row) => row.scrollHeight > row.clientHeight + 1).map((row) => row.textContent),
			);
		cutOff.push(...found, ...spilt);
	}
	expect(cutOff).toEqual([]);
});

test("a binary file that is damaged, or too old, gets a clear message", async () => {
	const header = (version: string) =>
		Buffer.from(`\0\0\0\0\0\0\0\0${String.fromCharCode(version.length + 1)}${version}`);
	const old = await open({ files: { "rig.skel": header("3.4.02") } });
	await old.expectNotice(/from Spine 3\.4\.02/);
	const cut = await open({ files: { "rig.skel": header("4.2.43") } });
	await cut.expectNotice(/damaged|cut short/);
});
