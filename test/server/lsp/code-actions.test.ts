import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { ACTING, startServer } from "./start-server";

const keys = ['{ "time": 1 }', '{ "time": 2 }', '{ "time": 3 }'];
const withCommas = flagRig({ keys: keys.map((key) => key.replace(" }", ", }")) });
const capabilities = { ...ACTING, workspace: { workspaceEdit: { documentChanges: true } } };

/** The text that each action on a line leads to. */
async function actionsOn(name, files, line, only?) {
	const folder = scratchFolder(files);
	const server = await startServer(folder, { capabilities });
	await server.open(name, "plaintext");
	const range = { start: { line, character: 0 }, end: { line, character: 99 } };
	const textDocument = server.id(name);
	const actions = await server.request("textDocument/codeAction", {
		textDocument,
		range,
		context: { diagnostics: [], only },
	});
	return actions.map(({ edit: { documentChanges } }) => {
		expect(documentChanges[0].textDocument).toEqual(textDocument);
		return TextDocument.applyEdits(TextDocument.create("", "", 1, folder.read(name)), documentChanges[0].edits);
	});
}

test("offers the fix for one problem, then for all of its kind", async () => {
	expect(await actionsOn("flag.json", { "flag.json": withCommas }, 10)).toEqual([
		withCommas.replace("2, }", "2 }"),
		flagRig({ keys }),
	]);
});

test("source.fixAll applies the safe fixes and no guess", async () => {
	const guess = (text) => text.replace('"type"', '"path": "flog", "type"');
	const files = { "flag.json": guess(withCommas), "flag.atlas": FLAG_ATLAS, "flag.png": png() };
	expect(await actionsOn("flag.json", files, 0, ["source.fixAll"])).toEqual([guess(flagRig({ keys }))]);
});

test("source.fixAll has nothing to do while a brace is missing", async () => {
	const files = { "flag.json": withCommas.replace('{ "time": 2', '"time": 2') };
	expect(await actionsOn("flag.json", files, 0, ["source.fixAll"])).toEqual([]);
});

test("fixes an atlas", async () => {
	const files = { "flag.atlas": FLAG_ATLAS.replace("flag\n", "flag \n"), "flag.png": png() };
	expect(await actionsOn("flag.atlas", files, 3, ["quickfix", "source"])).toEqual([FLAG_ATLAS, FLAG_ATLAS]);
});
