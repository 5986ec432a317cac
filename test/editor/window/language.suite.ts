import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { FLAG_ATLAS, flagRig, OVERFLOWING_KEY, png } from "../../server/flag-rig";
import type { Editor } from "../../support/editor";
import { editorWith } from "../../support/shared-editor";

let editor: Editor;

beforeAll(async () => {
	const files = {
		"flag.json": flagRig({ keys: [OVERFLOWING_KEY] }),
		"flag.atlas": FLAG_ATLAS,
		"far/away.json": flagRig({ keys: ['{ "time": -1 }'] }),
		"notes.md": "Not a rig.",
	};
	editor = await editorWith({ files, open: "flag.json" });
});

const row = (text: string) => editor.page.locator(".markers-panel .monaco-list-row", { hasText: text });

test("a closed atlas shows its fault until the file on disk is mended", async () => {
	await editor.waitForLanguage("Spine JSON");
	await editor.problems();
	await row("atlas-missing-image").waitFor();
	// VS Code starts its watcher some time after the window, and misses what is written before that.
	await vi.waitFor(
		async () => {
			await writeFile(join(editor.workspace, "flag.png"), png());
			await row("atlas-missing-image").waitFor({ state: "detached", timeout: 3000 });
		},
		{ timeout: 60_000 },
	);
	await writeFile(join(editor.workspace, "flag.atlas"), FLAG_ATLAS.replace("flag\n", "banner\n"));
	await row("missing-region").waitFor();
});

test("checking the workspace lists a rig that is not open", async () => {
	await editor.runCommand("Rigscope: Check Workspace");
	await editor.page.getByText("Skeletons checked: 2. Errors: 2. Warnings: 1.").first().waitFor();
	await row("negative-time").waitFor();
});

test("a closed rig stays listed when it is renamed", async () => {
	await rename(join(editor.workspace, "far/away.json"), join(editor.workspace, "far/off.json"));
	await row("away.json").waitFor({ state: "detached" });
	await row("off.json").waitFor();
});

test("the status bar shows the version and the engine, and a click writes a new choice to the config", async () => {
	const item = editor.page.locator(".statusbar-item", { hasText: "Spine 4." });
	const choose = async (choice: string, shown: string) => {
		await item.click();
		await editor.pick(choice);
		await item.getByText(shown).waitFor();
	};
	await item.getByText("Spine 4.2 · any engine").waitFor();
	await choose("Unity", "Spine 4.2 · Unity");
	await choose("Spine 4.1", "Spine 4.1 (file is 4.2) · Unity");
	await row("runtime-mismatch").first().waitFor();
	await choose("Any version", "Spine 4.2 · Unity");
	expect(await readFile(join(editor.workspace, "rigscope.config.json"), "utf8")).toBe('{ "engines": ["csharp"] }\n');
});

test("a user who switches back to JSON is not fought, and keeps the checks", async () => {
	await editor.focusText();
	await editor.runCommand("Change Language Mode");
	await editor.page.locator(".quick-input-box input").fill("(json)");
	await editor.pick("(json)");
	await editor.waitForLanguage("JSON");
	await editor.goToText('"offset"', "7");
	await editor.type("-1", 1);
	await row("invalid-deform-offset").waitFor();
	await editor.waitForLanguage("JSON");
	await editor.page.locator('.editor-actions [aria-label^="Open Preview"]').waitFor();
});

test("a problem's code opens the rule reference at its heading", async () => {
	await row("invalid-deform-offset").getByText("invalid-deform-offset").click();
	const heading = await editor.webview.locator("#invalid-deform-offset").elementHandle();
	const frame = await heading.ownerFrame();
	await frame.waitForFunction((element) => Math.abs(element.getBoundingClientRect().top) < 100, heading);
});

test("after a reload, a rig in a background tab is listed until its tab closes", async () => {
	// A webview that has just loaded may swallow a shortcut, or take the focus from the list that it opened.
	await editor.focusText();
	await editor.runCommand("File: Save All");
	await editor.openFile("far/off.json");
	await editor.runCommand("View: Keep Editor");
	await editor.openFile("notes.md");
	await Promise.all([editor.page.waitForEvent("load"), editor.runCommand("Developer: Reload Window")]);
	await row("negative-time").waitFor();
	await editor.runCommand("View: Close All Editors");
	await row("negative-time").waitFor({ state: "detached" });
});
