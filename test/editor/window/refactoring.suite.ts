import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { inProject } from "../../../scripts/project-root";
import type { Editor } from "../../support/editor";
import { editorWith } from "../../support/shared-editor";

const FILE = "4.2.json";
let editor: Editor;
let original: string;

beforeAll(async () => {
	editor = await editorWith({ folder: inProject("test/fixtures/everything"), open: FILE });
	original = onDisk();
	await editor.waitForLanguage("Spine JSON");
});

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
