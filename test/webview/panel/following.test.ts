import { describe, expect, test } from "vitest";
import { HOSTILE_RIGS } from "../../accidents/hostile-rigs";
import { blockAtlas, blockFiles, blockRig, MARKUP, stripes } from "./block-rig";
import { usePanel } from "./open-panel";
import { patiently } from "./panel-driver";

const open = usePanel();

describe("the cursor", () => {
	test("in a deform key poses that key, and marks what it moves", async () => {
		const panel = await open();
		expect(await panel.colorAt(-50, 0)).toBe("backdrop");
		await panel.host.moveCursor('"deform"', "41");

		await panel.expectTime("0.5");
		await panel.expectColor(-50, 0, "red");
		expect(await panel.control("Animation").inputValue()).toBe("wave");
		await panel.expectText("At the cursor", /key 2 of 3 · moves 2 vertices · vertex 2/);
		expect(await panel.markAt(-39, 20)).toBe("cursor");
		expect(await panel.markAt(-40, -20)).toBe("moved");
		expect(await panel.markAt(-120, -20)).not.toBe("moved");
		expect(await panel.isMarked({ left: -82, right: -78, bottom: 4, top: 16 }), "the setup shape").toBe(true);
		expect(await panel.page.locator(".key-mark").count()).toBe(3);
	});

	test("in a sequence key shows and names its frame, though its time rounds up in float32", async () => {
		const panel = await open();
		await panel.expectColor(0, 100, "yellow");
		await panel.host.moveCursor("0.2333");
		await panel.expectTime("0.2333");
		await panel.expectColor(0, 100, "blue");
		await panel.expectText("At the cursor", /light2 \(frame 2 of 2\)/);
	});

	test("shows an attachment that the animation hides, and says so, until Escape", async () => {
		const panel = await open();
		await panel.host.moveCursor('"deform"', '"offset": 4');
		await panel.expectColor(-100, 50, "red");
		await panel.expectText("At the cursor", /Showing "flag", which is hidden/);
		await panel.press("Escape");
		await panel.expectColor(-100, 50, "backdrop");
	});

	test("that comes back to a key after Escape follows its edits again", async () => {
		const panel = await open();
		await panel.host.moveCursor('"deform"', '"offset": 2');
		await panel.press("Escape");
		await panel.host.moveCursor('"deform"', '"offset": 2');
		await panel.expectText("At the cursor", /moves 2 vertices/);
		panel.host.edit("41", "0");
		await panel.host.keepCursor('"deform"', '"offset": 2');
		await panel.expectText("At the cursor", /moves 1 vertex/);
	});

	test("in a skin switches to it and to the setup pose", async () => {
		const panel = await open({ view: { animation: "roll", time: 1 } });
		await panel.expectColor(100, 100, "green");
		await panel.host.moveCursor('"sunny"', '"yellow"');
		await panel.expectColor(0, -100, "yellow");
		await panel.expectColor(100, 0, "green");
		await panel.expectText("At the cursor", /Switched to skin "sunny"/);
	});
});

describe("edits", () => {
	test("show before they are saved, and the last of a burst wins", async () => {
		const panel = await open();
		for (let x = 100; x < 150; x++) panel.host.edit(`"x": ${x}`, `"x": ${x + 1}`);
		await panel.expectColor(165, 0, "green");
		expect(await panel.colorAt(125, 0)).toBe("backdrop");
	});

	test("that break the text keep the last picture, and say why", async () => {
		const panel = await open();
		panel.host.edit('"x": 100', '"x": 150 oops');
		await panel.expectNotice(/last good picture/);
		expect(await panel.colorAt(100, 0)).toBe("green");
		panel.host.edit(" oops", "");
		await panel.expectColor(150, 0, "green");
		await panel.expectNotice(/^$/);
	});

	test("that would hang a runtime are left out, and named", async () => {
		const panel = await open({ view: { animation: "push" } });
		const offsets = '[{ "slot": "lamp", "offset": -1 }, { "slot": "cloth", "offset": 2 }]';
		panel.host.edit('"push": {', `"push": { "drawOrder": [{ "offsets": ${offsets} }],`);
		await panel.expectNotice(/Left out .*draw/i);
		await panel.expectColor(160, 0, "green");
	});

	test("that make the file newer than any runtime bring a warning, until they are undone", async () => {
		const panel = await open();
		panel.host.edit('"spine": "4.', '"spine": "9.');
		await panel.expectNotice(/This Spine 9\.\d file is posed by 4\.3/);
		panel.host.edit('"spine": "9.', '"spine": "4.');
		await panel.expectNotice(/^$/);
	});

	test("that remove the animation on show go back to the setup pose", async () => {
		const panel = await open({ view: { animation: "push" } });
		await panel.expectColor(160, 0, "green");
		panel.host.edit('"push"', '"shove"');
		await panel.expectColor(100, 0, "green");
	});

	test("of the version change the runtime", async () => {
		const panel = await open();
		const oldWorkers = panel.page.workers();
		// Not the last request: the rig on show may start to be played aside, in its own runtime, while the new one loads.
		const request = panel.page.waitForRequest("**/spine-4.3.js");
		panel.host.edit("4.2.43", "4.3.13");
		panel.host.edit('"x": 100', '"x": 150');
		await request;
		await panel.expectColor(150, 0, "green");
		await expect.poll(() => panel.page.workers().filter((it) => oldWorkers.includes(it)), patiently).toEqual([]);
	});
});

test("art that does not fit the rig is named", async () => {
	const panel = await open();
	for (const [name, content, notice] of [
		["rig.atlas", blockAtlas().replace("light2", "lite2"), /^The atlas "rig.atlas" lacks "light2"\.\sPick Atlas…$/],
		["rig.atlas", blockAtlas().replace(/(red|green|blue)/g, "dark-$1"), /lacks 3 of 5 regions.* may be another rig's/],
		["rig.atlas", blockAtlas(), /^$/],
		["rig.png", stripes(["red"]), /^The image "rig.png" is 8 × 8 pixels, but the atlas says 56 × 8/],
	] as const) {
		await panel.host.write(name, content);
		await panel.expectNotice(notice);
	}
});

test("a 3.8 rig is posed at the key under the cursor", async () => {
	const { bones, slots, skins } = blockRig();
	const deform = { default: { cloth: { flag: [{}, { time: 0.5, offset: 2, vertices: [40, 0, 41, 0] }] } } };
	const attachments = { cloth: skins[0].attachments.cloth };
	const rig = {
		skeleton: { spine: "3.8.99" },
		bones,
		slots: slots.slice(0, 1),
		skins: [{ name: "default", attachments }],
	};
	const panel = await open({ files: blockFiles({ ...rig, animations: { wave: { deform } } }) });
	await panel.host.moveCursor('"deform"', "41");
	await panel.expectColor(-50, 0, "red");
	await panel.expectText("At the cursor", /vertex 2/);
});

test("a rig that was never good gets a message, not a blank", async () => {
	const panel = await open({ files: { "rig.json": '{ "skeleton": { "spine": "4.2" }, "bones": [' } });
	await panel.page.locator(".notice.error").waitFor();
});

test("names stay text", async () => {
	const panel = await open({
		files: blockFiles(JSON.parse(JSON.stringify(blockRig()).replaceAll('"pole"', JSON.stringify(MARKUP)))),
	});
	await panel.host.moveCursor('"rotate"', '"value"');
	await panel.expectText("At the cursor", /<img src=x/);
	expect(await panel.control("Animation").inputValue()).toBe(MARKUP);
	for (const section of ["Dopesheet", "Slots", "Layers"]) await panel.control(section).click();
	await panel.control("Add layer").selectOption(MARKUP);
	await panel.control("Dopesheet").click();
	await panel.expectText("Dopesheet section", /<img src=x/);
	await panel.click(-100, 0);
	expect(await panel.page.locator("img").count()).toBe(0);
});

test("the mouse resting on a number in the text marks its vertex, and leaves the playhead", async () => {
	const panel = await open();
	await panel.host.restMouseOn('"deform"', "41");
	await expect.poll(() => panel.markAt(-80, 20), patiently).toBe("cursor");
	expect(await panel.control("Animation").inputValue()).toBe("");
});

test.each(["a key at 1e30", "a count of 1e9", "a cycle of bones", "a truncated file"] as const)(
	"%s gives a picture or a message, and the panel still answers",
	async (name) => {
		const { text, poses } = HOSTILE_RIGS[name];
		const panel = await open({ files: { "rig.json": text() }, view: { animation: "wave", section: "dopesheet" } });
		if (!poses) return panel.page.locator(".notice.error").waitFor();
		await panel.expectText("Dopesheet section", /\d+ timelines?/);
		await panel.press("f");
		await expect.poll(() => panel.isMarked({ left: -60, right: 60, bottom: -60, top: 60 }), patiently).toBe(true);
		expect(await panel.page.locator(".notice.error").allInnerTexts()).toEqual([]);
	},
);

// This one is last, because it leaves the page with a false clock.
test("a runtime that hangs is stopped, and the next edit starts another", async () => {
	const panel = await open();
	await panel.page.clock.install();
	const body = "onmessage = () => { for (;;); };";
	await panel.page.route("**/spine-4.1.js", (route) => route.fulfill({ body }), { times: 1 });
	panel.host.edit("4.2.43", "4.1.24");
	await expect
		.poll(async () => {
			await panel.page.clock.fastForward(10_000);
			return panel.page.getByRole("status").innerText();
		}, patiently)
		.toMatch(/gave no answer/);
	expect(await panel.colorAt(100, 0)).toBe("green");
	panel.host.edit('"x": 100', '"x": 150');
	await panel.expectColor(150, 0, "green");
});
