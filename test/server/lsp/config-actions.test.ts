import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { checkJson } from "../cli/run-cli";
import { DEFORM, flagRig, OVERFLOWING_KEY } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { ACTING, startServer } from "./start-server";

const CONFIG = "rigscope.config.json";
const RIG = "art/flag [1].json";
const capabilities = {
	...ACTING,
	workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } },
};

/** Applies the last action of a kind on the rig's first key, and saves the config as an editor would. */
async function afterAction(kind, config?) {
	const folder = scratchFolder({ [RIG]: flagRig({ keys: [OVERFLOWING_KEY] }), ...(config && { [CONFIG]: config }) });
	const server = await startServer(folder, { capabilities });
	await server.open(RIG);
	const [{ range }] = await server.shows(RIG, ["deform-overflow"]);
	const context = { diagnostics: [], only: [kind] };
	const actions = await server.request("textDocument/codeAction", { textDocument: server.id(RIG), range, context });
	const changes = actions.at(-1).edit.documentChanges;
	expect(changes.map((change) => change.kind ?? change.textDocument.uri)).toEqual([
		...(config ? [] : ["create"]),
		folder.uri(CONFIG),
	]);
	const text = TextDocument.applyEdits(TextDocument.create("", "", 1, config ?? ""), changes.at(-1).edits);
	await server.save(CONFIG, text, config ? 2 : 1);
	return { folder, server, text };
}

const entry = String.raw`{ "rule": "deform-overflow", "files": "art/flag \\[1\\].json", "pointer": "${DEFORM}/0/offset" }`;

test.each([
	["no config", undefined, `{\n\t"ignore": [\n\t\t${entry}\n\t]\n}\n`],
	[
		"spaces and CRLF",
		'{\r\n  "runtime": "4.2"\r\n}',
		`{\r\n  "runtime": "4.2",\r\n  "ignore": [\r\n    ${entry}\r\n  ]\r\n}`,
	],
	["a list on one line", '{ "ignore": [{ "rule": "comment" }] }', `{ "ignore": [{ "rule": "comment" }, ${entry}] }`],
])(
	"the quick fix that ignores a problem hides it in the editor and the command line: %s",
	async (_, config, expected) => {
		const { folder, server, text } = await afterAction("quickfix", config);
		expect(text).toBe(expected);
		await server.shows(RIG, []);
		expect(checkJson(folder).found).toEqual([]);
	},
);

test("require is written from the rig, and keeps the names that it had", async () => {
	const glob = String.raw`art/flag \[1\].json`;
	const names = { animations: ["wave"], skins: ["default"], slots: ["cloth"], bones: ["root"] };
	expect(JSON.parse((await afterAction("source.requireNames")).text)).toEqual({ require: { [glob]: names } });
	const before = JSON.stringify({ require: { [glob]: { skins: ["default"], slots: [] } } });
	expect(JSON.parse((await afterAction("source.requireNames", before)).text)).toEqual({ require: { [glob]: names } });
});

test("a change to an extended config reaches an open rig", async () => {
	const files = {
		"flag.json": flagRig({ keys: [OVERFLOWING_KEY] }),
		[CONFIG]: { extends: "team/base.json" },
		"team/base.json": {},
	};
	const server = await startServer(scratchFolder(files));
	await server.open("flag.json");
	await server.shows("flag.json", ["deform-overflow"]);
	await server.save("team/base.json", { ignore: [{ rule: "deform-overflow" }] }, 2);
	expect(await server.shows("flag.json", [])).toEqual([]);
});
