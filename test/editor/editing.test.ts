import { readFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { FrameLocator } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { inProject } from "../../scripts/project-root";
import { officialRig } from "../runtime/official";
import { type Editor, openEditor } from "../support/editor";
import { blockFiles, blockRig } from "../webview/panel/block-rig";

// The tests share one window, and each goes on from where the last one left it.
let editor: Editor;
const FILE = "4.2.json";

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
const weightedText = String(files["rig.json"]).replaceAll("\n", "\r\n");

beforeAll(async () => {
	const folder = inProject("test/fixtures/everything");
	editor = await openEditor({ folder, files: { ...files, "rig.json": weightedText }, open: FILE });
	await editor.waitForLanguage("Spine JSON");
});
afterAll(() => editor?.close());

describe("an edit by a command or a completion", () => {
	const original = readFileSync(inProject("test/fixtures/everything", FILE), "utf8");
	const onDisk = () => readFileSync(join(editor.workspace, FILE), "utf8");

	/** Saves the change that has just been asked for, once it has arrived. */
	async function saved() {
		await editor.page.locator(".tab.active.dirty").waitFor();
		await editor.focusText();
		await editor.page.keyboard.press("ControlOrMeta+s");
		await editor.page.locator(".tab.active:not(.dirty)").waitFor();
		return onDisk();
	}

	async function expectOneUndoRestores() {
		await editor.page.keyboard.press("ControlOrMeta+z");
		expect(await saved()).toBe(original);
	}

	async function answer(prompt: string, text: string) {
		await editor.page.locator(".quick-input-message", { hasText: prompt }).waitFor();
		await editor.page.locator(".quick-input-box input").fill(text);
		await editor.page.keyboard.press("Enter");
	}

	test("the palette retimes the animation at the cursor", async () => {
		await editor.goToText('"animations"', '"time"');
		await editor.runCommand("Rigscope: Retime Animation");
		await editor.page.getByText("Retime a span of an animation").waitFor();
		await editor.pick('Retime "bones"');
		await answer("How many times as long", "2");
		expect(JSON.parse(await saved()).animations.bones.bones.body.rotate.at(-1).time).toBe(2);
		await expectOneUndoRestores();
	});

	test("a code action deletes a bone, after showing what goes with it", async () => {
		await editor.goToText('"name": "lower"');
		const action = editor.page.locator(".action-widget .monaco-list-row", { hasText: 'Delete bone "lower"' });
		// VS Code drops the request when the problems of the last undo arrive before its answer.
		await vi.waitFor(
			async () => {
				await editor.runCommand("Refactor...");
				await action.waitFor({ timeout: 10_000 });
			},
			{ timeout: 60_000 },
		);
		await editor.page.keyboard.press("ArrowUp");
		await editor.page.keyboard.press("Enter");
		const dialog = editor.page.getByRole("dialog").filter({ hasText: 'Deletes 1 IK constraint: "reach"' });
		await dialog.waitFor();
		await dialog.getByRole("button", { name: "Apply" }).click();
		expect(await saved()).not.toContain('"lower"');
		await expectOneUndoRestores();
	});

	test("an upgrade says that physics differs, and is one undo step", async () => {
		await editor.runCommand("Rigscope: Upgrade Spine Version");
		await editor.pick("Upgrade to Spine 4.3");
		const dialog = editor.page.getByRole("dialog").filter({ hasText: "4.3 simulates physics differently" });
		await dialog.waitFor();
		await dialog.getByRole("button", { name: "Apply" }).click();
		expect(JSON.parse(await saved()).constraints).not.toHaveLength(0);
		await expectOneUndoRestores();
	});

	test("a refusal gives its reason", async () => {
		await editor.goToText('"name": "lower"');
		await editor.runCommand("Rigscope: Insert Bone");
		await editor.pick('Insert a child of "lower"');
		await answer("Its name", "upper");
		await editor.page.locator(".notification-toast", { hasText: 'There is a bone "upper" already.' }).waitFor();
	});

	test("the palette finds Delete Bone, which lists the bones", async () => {
		await editor.goToText('"skeleton"');
		await editor.runCommand("Delete Bone");
		await editor.page.getByPlaceholder("Which bone?").waitFor();
		await editor.page.keyboard.press("Escape");
	});

	test("a snippet goes on to its next value after a mode or a name is picked", async () => {
		const { keyboard } = editor.page;
		const suggested = (hasText: string) =>
			editor.page.locator(".suggest-widget.visible .monaco-list-row.focused", { hasText }).waitFor();
		const complete = async (label: string) => {
			await keyboard.press("Control+Space");
			await suggested(label);
			await keyboard.press("Enter");
		};
		const typeInNext = async (text: string) => {
			await keyboard.press("Tab");
			await keyboard.type(text);
		};
		await editor.goToText('"animations"', '"sequence"', "]");
		await complete("new sequence key");
		await keyboard.type("9");
		await keyboard.press("Tab");
		await suggested("hold");
		await keyboard.press("ArrowDown");
		await keyboard.press("Enter");
		await keyboard.type("1");

		await editor.goToText('"ik": [');
		await keyboard.press("End");
		await complete("new IK constraint");
		await typeInNext("");
		await typeInNext("low");
		await complete("lower");
		await typeInNext("root");
		const text = await saved();
		expect(text).toContain('{ "time": 9, "mode": "once", "index": 1 }');
		expect(text).toMatch(/"bones": \[ "lower" \],\s*"target": "root"/);
	});

	test("an older name in an animation leads to this version's", async () => {
		await editor.goToText('"animations"', '"bones": {');
		await editor.page.keyboard.press("End");
		await editor.type('\n"def');
		await editor.page.keyboard.press("Control+Space");
		await editor.page.locator(".suggest-widget.visible .monaco-list-row.focused", { hasText: "attachments" }).waitFor();
	});
});

describe("an edit from the picture", () => {
	let preview: FrameLocator;

	/** VS Code empties a file before it writes it. */
	const saved = () => vi.waitUntil(() => readFile(join(editor.workspace, "rig.json"), "utf8"), 60_000);
	const cornersIn = (text: string) => officialRig("4.2", text, null).pose("wave", 0.5).slots[0].vertices;

	beforeAll(async () => {
		await editor.page.keyboard.press("Escape");
		await editor.runCommand("File: Revert File");
		await mkdir(join(editor.workspace, ".vscode"));
		const settings = { "files.autoSave": "afterDelay", "files.autoSaveDelay": 50 };
		await writeFile(join(editor.workspace, ".vscode/settings.json"), JSON.stringify(settings));
		await editor.openFile("rig.json");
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

		await expect.poll(saved).not.toBe(weightedText);
		const text = await saved();
		expect([...cornersIn(text)]).toEqual([-40, -40, 40, -40, 70, 60, -40, 40].map((it) => expect.closeTo(it, 1)));
		// The file has one number a line, and so has the new run.
		const added = /,\r\n\t*"offset": 4,\r\n\t*"vertices": \[\r\n\t*20,\r\n\t*-30,\r\n\t*-15,\r\n\t*-10\r\n\t*\]/;
		expect(text.replace(added, "")).toBe(weightedText);
	});

	test("one undo in the panel restores the text byte for byte, and leaves the playhead", async () => {
		const edited = await saved();
		await preview.getByLabel("Stage").press("Home");
		await preview.getByLabel("Stage").press("Control+z");
		await expect.poll(saved).toBe(weightedText);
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
});
