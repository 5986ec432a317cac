import { rename, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PNG } from "pngjs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Editor, openEditor } from "../support/editor";
import { blockFiles, COLORS, type ColorName, stripes } from "../webview/panel/block-rig";

// The tests share one window, where the extension runs in the browser and has no disk. The folder is not trusted.
let editor: Editor;

beforeAll(async () => {
	const files = blockFiles();
	files["rig.json"] = String(files["rig.json"]).replace('"offset": 4', '"offset": 6');
	files["rig.atlas"] = `${files["rig.atlas"]}stray\nbounds: 9000, 0, 4, 4\n`;
	const settings = { "remote.extensionKind": { "rigscope.rigscope": ["web"] } };
	editor = await openEditor({ files, open: "rig.json", settings, untrusted: true });
	await editor.waitForLanguage("Spine JSON");
});

afterAll(() => editor?.close());

function shows(color: ColorName, picture: Buffer): boolean {
	return PNG.sync.read(picture).data.includes(Buffer.from([...COLORS[color], 255]));
}

async function serverWorkers() {
	const workers = editor.page.workers();
	const names = await Promise.all(workers.map((worker) => worker.evaluate("self.name").catch(() => "")));
	return workers.filter((_, index) => String(names[index]).endsWith("Rigscope"));
}

const stageShows = (color: ColorName) => async () => shows(color, await editor.webview.locator(".stage").screenshot());

test("a server in a worker reports the faults of a rig and of its atlas", async () => {
	await editor.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
	const problems = await editor.problems();
	await problems.filter({ hasText: "deform-overflow" }).waitFor();
	await problems.filter({ hasText: "atlas-region-off-page" }).waitFor();
	expect(await serverWorkers()).toHaveLength(1);
	await editor.runCommand("View: Toggle Panel Visibility");
});

test("a hover shows its region", async () => {
	await editor.goToText('"path": "red"', "red");
	await editor.runCommand("Show or Focus Hover");
	const source = await editor.page.locator(".monaco-hover img").getAttribute("src");
	expect(shows("red", Buffer.from(String(source).replace(/^.*base64,/, ""), "base64"))).toBe(true);
});

test("the preview draws the rig, and follows its image", async () => {
	await editor.openPreview();
	await expect.poll(stageShows("red")).toBe(true);
	await writeFile(join(editor.workspace, "rig.png"), stripes(Array(7).fill("yellow")));
	await expect.poll(stageShows("red")).toBe(false);
	await expect.poll(stageShows("yellow")).toBe(true);
});

test("a server that has died comes back", async () => {
	const [dying] = await serverWorkers();
	await Promise.all([dying.waitForEvent("close"), dying.evaluate("void setTimeout(() => self.close())")]);
	await writeFile(join(editor.workspace, "rig.png"), stripes());
	await expect.poll(stageShows("red")).toBe(true);
	expect(await serverWorkers()).toHaveLength(1);
	await editor.page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
});

test("an image that is a link out of the workspace is not shown", async () => {
	const [inside, outside] = [join(editor.workspace, "rig.png"), join(editor.workspace, "../outside.png")];
	await rename(inside, outside);
	await symlink(outside, inside);
	await editor.webview.getByText("lies outside the workspace").waitFor();
});

test("the walkthrough opens a copy of the sample rig, with its preview", async () => {
	const { page } = editor;
	await editor.runCommand("View: Close All Editors");
	await editor.runCommand("Welcome: Open Walkthrough...");
	await editor.pick("Get Started with Rigscope");
	const picture = page.locator(".getting-started-media img");
	await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
	await page.getByRole("button", { name: "Open Sample Rig" }).last().click();
	await page.getByRole("tab", { name: "Preview lantern-fox.json" }).waitFor();
	await editor.webview.getByRole("option", { name: "hop" }).first().waitFor({ state: "attached" });
});
