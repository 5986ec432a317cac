import assert from "node:assert/strict";
import { zipSync } from "fflate/browser";
import * as vscode from "vscode";
import { bundleUri } from "../../../client/bundle/bundle-uri";
import { runEdit } from "../../../client/refactor/run-edit";
import { inWorkspace, test, until } from "./harness";

const { fs } = vscode.workspace;

test("a zip's skeleton is previewed, and is checked against the atlas beside it", async () => {
	const zip = inWorkspace("Fox [1].zip");
	await fs.writeFile(
		zip,
		zipSync({
			"top/zipped.json": await fs.readFile(inWorkspace("lantern-fox/lantern-fox.json")),
			"top/zipped.atlas": Buffer.from("zipped.png\nsize: 8, 8\nother\nbounds: 0, 0, 8, 8\n"),
		}),
	);
	await vscode.commands.executeCommand("rigscope.openPreview", zip);
	await until(vscode.window.tabGroups.onDidChangeTabs, () =>
		vscode.window.tabGroups.all.flatMap((group) => group.tabs).some(({ label }) => label === "Preview zipped.json"),
	);
	const rig = bundleUri(zip, "top/zipped.json");
	await vscode.window.showTextDocument(rig);
	await until(vscode.languages.onDidChangeDiagnostics, () =>
		vscode.languages.getDiagnostics(rig).some(({ message }) => message.includes("zipped.atlas")),
	);
	await assert.rejects(async () => fs.readFile(vscode.Uri.joinPath(rig, "../../../lantern-fox/lantern-fox.json")));
	await assert.rejects(async () => fs.writeFile(rig, new Uint8Array()));
	const refused = await runEdit(undefined, { textDocument: { uri: rig.toString(), version: 1 }, fix: "any" });
	assert.match(refused.refusal, /read-only/);
});
