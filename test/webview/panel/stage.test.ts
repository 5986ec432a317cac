import { describe, expect, test } from "vitest";
import { blockFiles, blockRig, stripes } from "./block-rig";
import { usePanel } from "./open-panel";
import { patiently } from "./panel-driver";

const open = usePanel();

const around = (x: number, y: number, reach = 2) => ({
	left: x - reach,
	right: x + reach,
	bottom: y - reach,
	top: y + reach,
});

/** The block rig with one of each thing that has no image, and a weighted mesh at (0, -200). */
function riggedFiles() {
	const rig = blockRig();
	const extras = {
		hit: { type: "boundingbox", vertexCount: 3, vertices: [-250, 200, -200, 200, -200, 250] },
		rail: {
			type: "path",
			lengths: [50, 100],
			vertexCount: 6,
			vertices: [-160, 200, -150, 200, -140, 200, -110, 200, -100, 200, -90, 200],
		},
		muzzle: { type: "point", x: 100, y: 200 },
		sail: {
			...rig.skins[0].attachments.cloth?.flag,
			vertices: [1, 2, -120, -220, 1, 1, 1, 120, -220, 1, 1, 1, 120, -180, 1, 1, 1, 80, -180, 1],
		},
		mask: { type: "clipping", vertexCount: 3, vertices: [200, 200, 250, 200, 250, 250] },
	};
	for (const [name, attachment] of Object.entries(extras)) {
		rig.slots.push({ name, bone: "root", attachment: name });
		rig.skins[0].attachments[name] = { [name]: attachment };
	}
	rig.bones.push({ name: "goal", parent: "root", x: 250 });
	return blockFiles({ ...rig, ik: [{ name: "aim", bones: ["cart"], target: "goal" }] });
}

describe("view options", () => {
	test("B goes through four backgrounds", async () => {
		const panel = await open();
		for (const pixel of [
			[0, 0, 0, 0],
			[0, 0, 0, 255],
			[255, 255, 255, 255],
			[31, 31, 31, 255],
		]) {
			await panel.press("b");
			await expect.poll(() => panel.artAt(0, 0), patiently).toEqual(pixel);
		}
	});

	test("the alpha mode can be overridden", async () => {
		const panel = await open({
			files: { ...blockFiles(), "rig.png": stripes(undefined, 128) },
			view: { background: "black" },
		});
		await expect.poll(() => panel.artAt(100, 0), patiently).toEqual([0, 128, 0, 255]);
		await panel.control("View options").click();
		await panel.control("Alpha mode").selectOption("premultiplied");
		await panel.expectColor(100, 0, "green");
	});

	test("each overlay marks its own part of the rig", async () => {
		const panel = await open({ files: riggedFiles() });
		await panel.control("View options").click();
		for (const [name, area] of Object.entries({
			Axes: around(-30, 0),
			Bones: around(140, 0),
			Regions: around(80, 10),
			"Mesh hulls": around(-120, 10),
			"Mesh triangles": around(-100, 0),
			"Vertex numbers": around(-74, 27, 3),
			"Bounding boxes": around(-225, 200),
			Paths: around(-125, 200),
			Clipping: around(225, 200, 5),
			Points: around(100, 200),
			"Constraint targets": around(250, 8),
			Grid: around(-200, -125),
		})) {
			const box = panel.page.getByRole("checkbox", { name });
			await expect.poll(() => panel.isMarked(area), { ...patiently, message: name }).toBe(false);
			await box.press("Space");
			await expect.poll(() => panel.isMarked(area), { ...patiently, message: name }).toBe(true);
			await box.press("Space");
		}
	});

	test("the weights are those of the bone that was clicked", async () => {
		const panel = await open({ files: riggedFiles(), view: { aids: ["weights"] } });
		await panel.click(140, 0);
		await expect.poll(() => panel.markAt(-20, -220), patiently).toBe("rgba(255,0,0,255)");
		expect(await panel.isMarked(around(22, -221, 1)), "a vertex of the other bone").toBe(false);
		await panel.hover(-20, -220);
		await panel.page.getByRole("tooltip", { name: "Vertex 0 of sail · 100% cart" }).waitFor();
	});

	test("onion skins show the keys before and after", async () => {
		const panel = await open({ view: { aids: ["onionSkins"], animation: "roll", time: 0.5, background: "black" } });
		await panel.host.moveCursor('"roll"', '"translate"');
		await panel.control("Time").fill("0.5");
		await panel.expectColor(100, 50, "green");
		const ghost = [0, expect.closeTo(77, -0.5), 0, 255];
		await expect
			.poll(async () => [await panel.artAt(100, -10), await panel.artAt(100, 110)], patiently)
			.toEqual([ghost, ghost]);
	});
});

describe("from the picture to the text", () => {
	test("a slot is named under the pointer, and a click leads to it without leaving the animation", async () => {
		const panel = await open({ view: { animation: "roll", time: 1 } });
		await panel.hover(100, 100);
		await panel.page.getByRole("tooltip", { name: "Slot box · green" }).waitFor();
		await panel.click(100, 100);
		await expect.poll(() => panel.host.afterCursor, patiently).toMatch(/^({"name":)?"box"/);
		await panel.expectTime("1");
		expect(await panel.colorAt(100, 100)).toBe("green");
	});

	test.each([
		["a faint glow", { color: "ffffff66" }, "box"],
		["an added light", { blend: "additive" }, "box"],
		["a screen", { blend: "screen" }, "box"],
		["a multiplied tint", { blend: "multiply", dark: "0000ff", color: "ffffffff" }, "box"],
		["a nearly opaque image", { color: "ffffffcc" }, "glow"],
		["a blinding light", { blend: "additive", dark: "ffffff" }, "glow"],
		["a black shadow", { blend: "multiply", color: "000000ff" }, "glow"],
	])("under %s, the slot that shows most is named", async (_, slot, seen) => {
		const rig = blockRig();
		rig.slots.push({ name: "glow", bone: "cart", attachment: "glow", ...slot });
		rig.skins[0].attachments.glow = { glow: { path: "red", width: 100, height: 100 } };
		const panel = await open({ files: blockFiles(rig) });
		await panel.hover(100, 0);
		await expect.poll(() => panel.page.getByRole("tooltip").innerText(), patiently).toContain(`Slot ${seen}`);
		await panel.hover(140, 40);
		await panel.page.getByRole("tooltip", { name: "Slot glow" }).waitFor();
	});

	test.each([
		["a click on nothing", (panel) => panel.click(0, -150)],
		["Escape", (panel) => panel.press("Escape")],
		["a move of the cursor", (panel) => panel.host.moveCursor('"roll"', '"translate"')],
	])("a click leaves a selection, which moves with the rig until %s", async (_, end) => {
		const panel = await open({ view: { animation: "roll", time: 1 } });
		await panel.click(100, 100);
		await panel.hover(0, -150);
		await panel.press("Home");
		await expect.poll(() => panel.markAt(80, 10), patiently).toBe("cursor");
		await end(panel);
		await expect.poll(() => panel.markAt(80, 10), patiently).not.toBe("cursor");
	});

	test("a see-through image is passed over", async () => {
		const panel = await open({
			files: { ...blockFiles(), "rig.png": stripes(undefined, 10) },
			view: { aids: ["bones"] },
		});
		await panel.hover(140, 0);
		await panel.page.getByRole("tooltip", { name: "Bone cart" }).waitFor();
		await panel.hover(90, 15);
		await panel.page.getByRole("tooltip").waitFor({ state: "detached" });
	});

	test("a vertex leads to its numbers in the deform key under the cursor", async () => {
		const panel = await open();
		await panel.host.moveCursor('"deform"', '"offset": 2');
		await panel.expectColor(-50, 0, "red");
		await panel.click(-39, 20);
		await panel.expectCursorBefore("41,0]");
		await panel.expectText("At the cursor", /vertex 2/);
	});
});
