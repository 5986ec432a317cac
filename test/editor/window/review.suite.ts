import { execFileSync } from "node:child_process";
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeFrames } from "modern-gif";
import { beforeAll, expect, test } from "vitest";
import type { Editor } from "../../support/editor";
import { editorWith } from "../../support/shared-editor";
import { blockFiles, blockRig } from "../../webview/panel/block-rig";

// Each test goes on from where the last one left it.
let editor: Editor;

const { roll } = blockRig().animations;
const committed = { ...blockRig(), animations: { roll, "../x": roll } };
const { "rig.json": text, ...art } = blockFiles(committed);
const files = { ...art, "hero.json": text, "older.json": JSON.stringify({ ...committed, animations: { roll } }) };

beforeAll(async () => {
	editor = await editorWith({ files, open: "hero.json", prepare: commitAndChange });
	await editor.waitForLanguage("Spine JSON");
});

/** As under `npm start`, the repository lies above the workspace. */
async function commitAndChange(workspace: string) {
	const path = join(workspace, "hero.json");
	const stored = join(workspace, "stored.json");
	await writeFile(stored, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
	const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((one) => [
		"-c",
		one,
	]);
	for (const command of ["init ..", "add .", "commit -m First"]) {
		execFileSync("git", [...settings, ...command.split(" ")], { cwd: workspace, stdio: "pipe" });
	}
	await copyFile(path, stored);
	await writeFile(path, (await readFile(path, "utf8")).replace(/("time": 1,\s+"y": )100/, "$1140"));
}

test("Compare with HEAD lists a change, and goes to its time and its key", async () => {
	await editor.runCommand("Rigscope: Compare with HEAD");
	await editor.webview.getByRole("button", { name: '1 s slot "box" moves by 40' }).click();
	await expect.poll(() => control("Time").inputValue()).toBe("1");
	const lines = (await readFile(join(editor.workspace, "hero.json"), "utf8")).split("\n");
	const keyLine = lines.findIndex((line) => line.includes('"y": 140')) - 1;
	await editor.focusText();
	await editor.page.locator('[id="status.editor.selection"]').getByText(`Ln ${keyLine},`).waitFor();
});

test("Compare with a File lists an added animation", async () => {
	await editor.runCommand("Rigscope: Compare with a File");
	await answerDialog("older.json");
	await editor.webview.getByRole("button", { name: "../x added" }).waitFor();
});

test("an export of all animations stays in its own new folder", async () => {
	await editor.runCommand("Rigscope: Export Pictures");
	await control("Format").selectOption({ label: "GIF" });
	await control("Animations to export").selectOption({ label: "All animations" });
	await fill("Longer side in pixels", "64");
	await startExport("");
	await expect.poll(newEntries).toEqual(["hero-animations"]);
	const folder = join(editor.workspace, "hero-animations");
	expect((await readdir(folder)).sort()).toEqual(["__-x.gif", "roll.gif"]);
	expect(decodeFrames(new Uint8Array(await readFile(join(folder, "roll.gif"))))).toHaveLength(30);
});

test("an export of one animation is one file", async () => {
	await control("Format").selectOption({ label: "WebM" });
	await control("Animations to export").selectOption({ label: "This animation" });
	await startExport("clip.webm");
	await expect.poll(newEntries).toEqual(["clip.webm", "hero-animations"]);
});

test.each([
	["is cancelled", () => editor.webview.getByRole("button", { name: "Cancel" }).click()],
	["loses its window", reloadAndExport],
	["loses its panel", () => editor.runCommand("View: Close All Editors")],
])("an export that %s leaves nothing behind", async (_, interrupt) => {
	await control("Animation").selectOption("roll");
	await control("Format").selectOption({ label: "PNG sequence" });
	await fill("Longer side in pixels", "1024");
	await fill("Frames a second", "120");
	await startExport("");
	await expect.poll(newEntries).toContainEqual(expect.stringMatching(/^\.rigscope-/));
	await interrupt();
	await expect.poll(newEntries).toEqual(["clip.webm", "hero-animations"]);
});

test("Compare with HEAD names a Git LFS pointer", async () => {
	await editor.openFile("stored.json");
	await editor.waitForLanguage("Spine JSON");
	await editor.runCommand("Rigscope: Compare with HEAD");
	await editor.page.locator(".notification-toast").getByText("HEAD has a Git LFS pointer for stored.json").waitFor();
});

async function reloadAndExport() {
	await editor.load("hero.json");
	await editor.waitForLanguage("Spine JSON");
	await editor.runCommand("Rigscope: Export Pictures");
}

function control(name: string) {
	return editor.webview.getByLabel(name, { exact: true });
}

async function fill(name: string, value: string) {
	await control(name).fill(value);
	await control(name).press("Tab");
}

async function startExport(path: string) {
	await editor.webview.getByRole("button", { name: "Export…" }).click();
	await answerDialog(path);
}

/** A remote window's file dialog is a quick pick. */
async function answerDialog(path: string) {
	const input = editor.page.locator(".quick-input-box input");
	// It writes its own suggestion over the input when it has listed the folder.
	await editor.page.locator(".quick-input-list").getByText("..", { exact: true }).waitFor();
	await input.fill(`${editor.workspace}/${path}`);
	await input.press("Enter");
	await input.waitFor({ state: "hidden" });
}

async function newEntries() {
	const known = ["stored.json", ...Object.keys(files)];
	return (await readdir(editor.workspace)).filter((name) => !known.includes(name)).sort();
}
