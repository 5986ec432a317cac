import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { FrameLocator } from "playwright-core";
import { beforeAll, expect, test, vi } from "vitest";
import { officialRig } from "../../runtime/official";
import type { Editor } from "../../support/editor";
import { editorWith } from "../../support/shared-editor";
import { blockFiles, blockRig } from "../../webview/panel/block-rig";

// Each test goes on from where the last one left it.
let editor: Editor;
let preview: FrameLocator;

/** A square around the origin, held by two bones that are turned and scaled. Vertex 2 has both. */
function weightedRig() {
	const { skeleton, slots, skins } = blockRig();
	const vertices = [1, 1, -40, 40, 1, 1, 1, -40, -40, 1, 2, 1, 40, -40, 0.25, 2, -20, -20, 0.75, 1, 2, 20, -20, 1];
	return {
		skeleton,
		bones: [
			{ name: "root" },
			{ name: "pole", parent: "root", rotation: 90 },
			{ name: "cart", parent: "root", rotation: 180, scaleX: 2, scaleY: 2 },
		],
		slots: slots.slice(0, 1),
		skins: [{ name: "default", attachments: { cloth: { flag: { ...skins[0].attachments.cloth.flag, vertices } } } }],
		animations: { wave: { attachments: { default: { cloth: { flag: { deform: [{}, { time: 0.5 }] } } } } } },
	};
}

const files = blockFiles(weightedRig());
const original = String(files["rig.json"]).replaceAll("\n", "\r\n");
/** VS Code empties a file before it writes it. */
const saved = () => vi.waitUntil(() => readFile(join(editor.workspace, "rig.json"), "utf8"), 60_000);
const cornersIn = (text: string) => officialRig("4.2", text, null).pose("wave", 0.5).slots[0].vertices;

beforeAll(async () => {
	const settings = JSON.stringify({ "files.autoSave": "afterDelay", "files.autoSaveDelay": 50 });
	editor = await editorWith({
		files: { ...files, "rig.json": original, ".vscode/settings.json": settings },
		open: "rig.json",
	});
	await editor.waitForLanguage("Spine JSON");
	// At the key's end, where the edit and its undo shift the cursor.
	await editor.goToText('"deform"', '"time"', "}");
	preview = await editor.openPreview();
	await preview.getByLabel("At the cursor").getByText("key 2 of 2").waitFor();
});

test("a weighted vertex is dragged with the mouse, and the text puts it there", async () => {
	await preview.getByLabel("Edit the rig from the picture").click();
	await preview.getByText("Drag a vertex").waitFor();
	await preview.getByLabel("Actual size").click();
	const stage = await preview.getByLabel("Stage").boundingBox();
	const [x, y] = [Math.round(stage.x + stage.width / 2) + 40, Math.round(stage.y + stage.height / 2) - 40];
	await editor.page.mouse.move(x, y);
	await editor.page.mouse.down();
	await editor.page.mouse.move(x + 30, y - 20, { steps: 4 });
	await editor.page.mouse.up();

	await expect.poll(saved).not.toBe(original);
	const text = await saved();
	expect([...cornersIn(text)]).toEqual([-40, -40, 40, -40, 70, 60, -40, 40].map((it) => expect.closeTo(it, 1)));
	// The file has one number a line, and so has the new run.
	const added = /,\r\n\t*"offset": 4,\r\n\t*"vertices": \[\r\n\t*20,\r\n\t*-30,\r\n\t*-15,\r\n\t*-10\r\n\t*\]/;
	expect(text.replace(added, "")).toBe(original);
});

test("one undo in the panel restores the text byte for byte, and leaves the playhead", async () => {
	const edited = await saved();
	await preview.getByLabel("Stage").press("Home");
	await preview.getByLabel("Stage").press("Control+z");
	await expect.poll(saved).toBe(original);
	await preview.getByLabel("Redo").click();
	await expect.poll(saved).toBe(edited);
	expect(await preview.getByLabel("Time", { exact: true }).inputValue()).toBe("0");
});

test("an edit after that undo shifts the cursor, and still leaves the playhead", async () => {
	await preview.getByLabel("Stage").press("Home");
	await preview.getByLabel("Next frame").click();
	await preview.getByRole("button", { name: "Bake" }).click();
	await preview.getByLabel("At the cursor").getByText("key 3 of 3").waitFor();
	await expect.poll(saved).toContain("0.033");
	expect(await preview.getByLabel("Time", { exact: true }).inputValue()).toMatch(/^0\.033/);
});

test.each([
	["while editing", () => {}],
	["after editing", () => preview.getByLabel("Edit the rig from the picture").click()],
])("no quick press of undo or redo is lost %s", async (_, prepare) => {
	await prepare();
	const before = await saved();
	await editor.goTo(1);
	for (let step = 0; step < 6; step++) await editor.page.keyboard.press("Enter");
	await expect.poll(saved).toBe("\r\n".repeat(6) + before);
	await preview.getByLabel("Stage").click({ position: { x: 5, y: 100 } });
	await pressQuickly("zzzzzz");
	await expect.poll(saved).toBe(before);
	// Only the last of these gives two lines, so the wait ends with it.
	await pressQuickly("yzyzyy");
	await expect.poll(saved).toBe("\r\n".repeat(2) + before);
});

/** With Ctrl held, and without waiting for the window to take each key. */
async function pressQuickly(keys: string) {
	const { keyboard } = editor.page;
	await keyboard.down("Control");
	await Promise.all([...keys].map((key) => keyboard.press(key)));
	await keyboard.up("Control");
}

test("undo in a field of the panel is that field's own", async () => {
	await preview.getByLabel("Slots", { exact: true }).click();
	const field = preview.getByRole("searchbox");
	await field.pressSequentially("c");
	await field.press("Control+z");
	await expect.poll(() => field.inputValue()).toBe("");
});

test("a fix is applied from the picture, and one undo takes it back", async () => {
	const good = await saved();
	await editor.goToText('"deform"', '"offset": 4', "4");
	await editor.type("8", 1);
	const slipped = good.replace(/("deform".*?"offset": )4/s, "$18");
	await expect.poll(saved).toBe(slipped);
	await preview.getByLabel("Apply: Start the run at index 4").click();
	await expect.poll(saved).toBe(good);
	await preview.getByLabel("Stage").press("Control+z");
	await expect.poll(saved).toBe(slipped);
});
