import assert from "node:assert/strict";
import * as vscode from "vscode";
import { inWorkspace, test, until } from "./harness";

const { fs } = vscode.workspace;

test("a rig on another URI scheme is checked against its art, which is watched", async () => {
	const onDisk = (uri: vscode.Uri) => inWorkspace(`lantern-fox${uri.path}`);
	const [rig, atlas] = ["json", "atlas"].map((type) => vscode.Uri.parse(`mirror:/lantern-fox.${type}`));
	const changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
	const whole = Buffer.from(await fs.readFile(onDisk(atlas))).toString();
	let atlasText = whole.replace(/^tail$/m, "tale");
	const refuse = () => Promise.reject(vscode.FileSystemError.NoPermissions());
	const provider = {
		createDirectory: refuse,
		writeFile: refuse,
		delete: refuse,
		rename: refuse,
		onDidChangeFile: changes.event,
		watch: () => new vscode.Disposable(() => {}),
		stat: (uri) => fs.stat(onDisk(uri)),
		readDirectory: (uri) => fs.readDirectory(onDisk(uri)),
		readFile: (uri) => (uri.path === atlas.path ? Buffer.from(atlasText) : fs.readFile(onDisk(uri))),
	};
	vscode.workspace.registerFileSystemProvider("mirror", provider, { isReadonly: true, isCaseSensitive: true });
	const codes = () => vscode.languages.getDiagnostics(rig).map(({ code }) => code.value);

	await vscode.window.showTextDocument(rig);
	await until(vscode.languages.onDidChangeDiagnostics, () => codes().length);
	assert.deepEqual(new Set(codes()), new Set(["missing-region"]));

	atlasText = whole;
	changes.fire([{ type: vscode.FileChangeType.Changed, uri: atlas }]);
	await until(vscode.languages.onDidChangeDiagnostics, () => codes().length === 0);
});

test("the sample rig opens as a copy, which keeps its edits", async () => {
	const open = async () => {
		await vscode.commands.executeCommand("rigscope.openSample");
		return vscode.window.visibleTextEditors.find(({ document }) => /globalStorage/.test(document.uri.path));
	};
	const editor = await open();
	await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n"));
	assert(await editor.document.save());
	const { document } = await open();
	assert.match(Buffer.from(await fs.readFile(document.uri)).toString(), /^\n\{/);
});
