import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { FrameLocator } from "playwright-core";
import { PNG } from "pngjs";
import { beforeAll, expect, test } from "vitest";
import type { Editor } from "../../support/editor";
import { editorWith } from "../../support/shared-editor";
import { listen, tone } from "../../support/sounds";
import { blockAtlas, blockFiles, blockRig, COLORS, type ColorName, stripes } from "../../webview/panel/block-rig";

// Each test goes on from where the last one left it.
let editor: Editor;
let preview: FrameLocator;

beforeAll(async () => {
	const files = {
		...blockFiles(),
		"night.atlas": blockAtlas("night.png"),
		"night.png": stripes(Array(7).fill("blue")),
		"other/cart.json": String(blockFiles()["rig.json"]).replace('"path": "red"', '"path": "green"'),
		"other/cart.atlas": blockAtlas("../rig.png"),
		"bell.json": JSON.stringify({ ...blockRig(), events: { bump: { audio: "bump.wav" } } }),
		"audio/bump.wav": tone(400, 9),
	};
	editor = await editorWith({ files, open: "rig.json" });
	await editor.waitForLanguage("Spine JSON");
	await editor.page.getByRole("button", { name: /^Open Preview/ }).click();
	preview = editor.webview;
});

/** How many pixels of the stage, as the screen shows it, have each of the rig's colours. */
async function areas(): Promise<Record<ColorName, number>> {
	const { data } = PNG.sync.read(await preview.locator(".stage").screenshot());
	const counts = { red: 0, green: 0, blue: 0, yellow: 0 };
	for (const [name, [red, green, blue]] of Object.entries(COLORS)) {
		for (let at = 0; at < data.length; at += 4) {
			if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) counts[name as ColorName]++;
		}
	}
	return counts;
}

/** The area of a colour in whole squares of the rig, measured against the green one. */
const squaresOf = (color: ColorName) => async () => {
	const counts = await areas();
	return Math.round(counts[color] / counts.green);
};

/** A webview takes the focus a moment after its tab, which would close a palette that had opened in between. */
async function focusPreview(title: string) {
	await editor.page.getByRole("tab", { name: title }).click();
	await expect.poll(() => preview.locator("body").evaluate(() => document.hasFocus())).toBe(true);
}

const time = () => preview.getByRole("slider", { name: "Time", exact: true }).inputValue();

test("a bad offset is named in Problems, and a deform key is posed at its time", async () => {
	await expect.poll(squaresOf("red")).toBe(1);

	await editor.goToText('"deform"', '"offset": 4', "4");
	await editor.type("6", 1);
	await editor.squiggles("error").first().waitFor({ state: "attached" });
	const problem = await (await editor.problems()).first().innerText();
	expect(problem).toContain("/animations/wave/attachments/default/cloth/flag/deform/2/offset");
	expect(problem).toContain("deform-overflow");
	await editor.focusText();
	await editor.runCommand("File: Revert File");
	await editor.runCommand("View: Toggle Panel Visibility");

	await editor.goToText('"deform"', '"offset": 2');
	await expect.poll(time).toBe("0.5");
	expect(await preview.getByRole("combobox", { name: "Animation", exact: true }).inputValue()).toBe("wave");
	await expect.poll(squaresOf("red")).toBe(2);
});

test("an unsaved edit shows", async () => {
	await editor.goToText('"deform"', "40,");
	await editor.type("120", 2);
	await expect.poll(squaresOf("red")).toBe(3);
	await editor.runCommand("File: Revert File");
	await expect.poll(squaresOf("red")).toBe(2);
});

test("Ctrl+S in the panel saves the text", async () => {
	await editor.goToText('"skeleton"');
	await editor.type("  ");
	await preview.locator(".stage").click({ position: { x: 5, y: 100 } });
	await editor.page.keyboard.press("Control+s");
	await expect.poll(() => readFile(join(editor.workspace, "rig.json"), "utf8")).toContain('  "skeleton"');
	await editor.goToText('"deform"', '"offset": 2');
	await expect.poll(time).toBe("0.5");
});

test("a click on the picture moves the cursor, and leaves the playhead", async () => {
	const stage = PNG.sync.read(await preview.locator(".stage").screenshot());
	const green = stage.data.indexOf(Buffer.from([...COLORS.green, 255])) >> 2;
	const position = { x: (green % stage.width) + 10, y: Math.floor(green / stage.width) + 10 };
	await preview.locator(".stage").click({ position });
	await editor.page.locator(".view-line", { hasText: '"box"' }).first().waitFor();
	expect(await time()).toBe("0.5");
});

test("an event's sound is read, decoded and played", async () => {
	await editor.focusText();
	await editor.openFile("bell.json");
	await editor.page.getByRole("tab", { name: "Preview bell.json" }).waitFor();
	await expect.poll(time).toBe("0");
	await preview.getByRole("combobox", { name: "Animation", exact: true }).selectOption("roll");
	const heard = await listen(preview.getByRole("slider", { name: "Time", exact: true }));
	await preview.getByRole("button", { name: "Play" }).click();
	await expect.poll(async () => (await heard())[0]).toMatchObject({ hertz: 400, left: true, right: true });
	await editor.focusText();
	await editor.openFile("rig.json");
});

test("the preview follows the active rig unless it is locked, and remembers each one's view", async () => {
	// With the focus in the preview, a file still opens beside it.
	await focusPreview("Preview rig.json");
	await editor.openFile("other/cart.json");
	await editor.page.getByRole("tab", { name: "Preview cart.json" }).waitFor();
	await expect.poll(squaresOf("red")).toBe(0);

	await editor.openFile("rig.json");
	await expect.poll(time).toBe("0.5");
	await editor.runCommand("Rigscope: Toggle Preview Lock");
	await editor.openFile("other/cart.json");
	await editor.waitForLanguage("Spine JSON");
	await editor.page.getByRole("tab", { name: "[Preview] rig.json" }).waitFor();
	await expect.poll(squaresOf("red")).toBe(2);
});

test("another atlas can be picked, and its image is watched", async () => {
	await preview.getByRole("button", { name: "Pick atlas" }).click();
	await editor.pick("night.atlas");
	await expect.poll(areas).toMatchObject({ red: 0, green: 0, yellow: 0 });
	await writeFile(join(editor.workspace, "night.png"), stripes(["yellow", "green", ...Array(5).fill("blue")]));
	await expect.poll(squaresOf("yellow")).toBe(2);
});

test("the panel, its lock, its atlas and its view survive a window reload", async () => {
	await Promise.all([editor.page.waitForEvent("load"), editor.runCommand("Developer: Reload Window")]);
	await editor.page.getByRole("tab", { name: "[Preview] rig.json" }).waitFor();
	await expect.poll(time).toBe("0.5");
	await expect.poll(squaresOf("yellow")).toBe(2);
});

test("a preview that is unlocked turns to the rig that was last active", async () => {
	await editor.focusText();
	await editor.openFile("other/cart.json");
	await editor.waitForLanguage("Spine JSON");
	await preview.getByLabel("Lock to this rig").click();
	await editor.page.getByRole("tab", { name: "Preview cart.json" }).waitFor();
});

test("a new page has the last good picture of a broken text, in the cursor's skin", async () => {
	await editor.goToText('"sunny"', '"yellow"');
	await preview.getByText('Switched to skin "sunny"').waitFor();
	await editor.type("oops ");
	await preview.getByText("last good picture").waitFor();
	await Promise.all([editor.page.waitForEvent("framedetached"), editor.runCommand("Developer: Reload Webviews")]);
	await preview.getByText("last good picture").waitFor();
	await expect.poll(() => preview.getByLabel("Skin", { exact: true }).inputValue()).toBe("sunny");
	await editor.focusText();
	await editor.runCommand("File: Revert File");
});

test("the caption goes when the cursor is no longer followed", async () => {
	await editor.goToText('"deform"', '"offset": 2');
	await preview.getByLabel("At the cursor").waitFor();
	await mkdir(join(editor.workspace, ".vscode"), { recursive: true });
	await writeFile(join(editor.workspace, ".vscode/settings.json"), '{ "rigscope.preview.followCursor": false }');
	await preview.getByLabel("At the cursor").waitFor({ state: "detached" });
});

test("JSON past VS Code's 50 MiB limit is previewed from disk", async () => {
	await editor.focusText();
	await editor.runCommand("View: Close Editors in Other Groups");
	await writeFile(join(editor.workspace, "huge.json"), String(blockFiles()["rig.json"]).padEnd(51 * 2 ** 20));
	await writeFile(join(editor.workspace, "huge.atlas"), blockAtlas("rig.png"));
	await editor.page.getByRole("treeitem", { name: "huge.json" }).click({ button: "right" });
	await editor.page.getByRole("menuitem", { name: /^Open Preview/ }).hover();
	await editor.page.keyboard.press("Enter");
	await expect.poll(squaresOf("red")).toBe(1);
});

test("a hidden preview has no page left to draw on", async () => {
	await focusPreview("Preview huge.json");
	await editor.runCommand("View: Toggle Editor Group Lock");
	await editor.page.getByRole("treeitem", { name: "night.atlas" }).click();
	await editor.page.locator("iframe.webview").waitFor({ state: "detached" });
	await editor.page.getByRole("tab", { name: "Preview huge.json" }).click();
	await expect.poll(squaresOf("red")).toBe(1);
});
