import { describe, expect, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { everything } from "../../core/refactor/judge";
import { scratchFolder } from "../scratch-folder";
import { ACTING, startServer } from "./start-server";

const text = everything("4.2");
const document = TextDocument.create("", "", 1, text);
const applied = (edits) => JSON.parse(TextDocument.applyEdits(document, edits));

async function serving(initializationOptions = {}) {
	const server = await startServer(scratchFolder({ "rig.json": text }), {
		initializationOptions,
		capabilities: ACTING,
	});
	await server.open("rig.json");
	const textDocument = server.id("rig.json");
	const actionsAt = (landmark, context = {}) => {
		const position = document.positionAt(text.indexOf(landmark) + landmark.length);
		const range = { start: position, end: position };
		return server.request("textDocument/codeAction", { textDocument, range, context: { diagnostics: [], ...context } });
	};
	return {
		server,
		textDocument,
		actionsAt,
		edit: (params) => server.request("rigscope/edit", { textDocument, ...params }),
	};
}

test("an intent gets edits, and a stale one ContentModified", async () => {
	const { server, edit } = await serving();
	const intent = { kind: "delete", part: { kind: "event", name: "plain" } };
	expect(Object.keys(applied((await edit({ intent })).edits).events)).toEqual(["chime", "step"]);
	await server.edit("rig.json", 0, 1, 0, " ");
	await expect(edit({ intent })).rejects.toMatchObject({ code: -32801 });
});

test("the questions for each kind of edit lead to its edits", async () => {
	const { edit } = await serving();
	const answers = { name: "new", scale: 2, from: 0.3, to: 0.5, vertex: 1, between: [0, 1] };
	const kinds = [
		"upgrade",
		"downgrade",
		"retime",
		"addVertex",
		"removeVertex",
		"insertBone",
		"moveBone",
		"insertSlot",
		"moveSlot",
		"delete",
	];
	for (const kind of kinds) {
		let result = await edit({ sketch: { kind } });
		while (result.question) {
			const { choices, sketch, field } = result.question;
			result = await edit({
				sketch: choices ? (choices[1] ?? choices[0]).sketch : { ...sketch, [field]: answers[field] },
			});
		}
		expect(applied(result.edits), kind).not.toEqual(JSON.parse(text));
	}
});

test("thousands of edits come as one", async () => {
	const rig = (step) =>
		JSON.stringify({
			bones: [{ name: "root" }],
			animations: {
				a: { bones: { root: { rotate: Array.from({ length: 6000 }, (_, key) => ({ time: key * step })) } } },
			},
		});
	const server = await startServer(scratchFolder({ "rig.json": rig(1) }));
	await server.open("rig.json");
	const intent = { kind: "retime", animation: "a", scale: 2 };
	const { edits } = await server.request("rigscope/edit", { textDocument: server.id("rig.json"), intent });
	expect(edits).toHaveLength(1);
	expect(TextDocument.applyEdits(TextDocument.create("", "", 1, rig(1)), edits)).toBe(rig(2));
});

test("the code actions suit the cursor, and do not light the bulb", async () => {
	const { actionsAt } = await serving({ refactorCommand: "ask" });
	const titlesAt = async (...where) => (await actionsAt(...where)).map(({ title }) => title);
	expect(await titlesAt('"spine"')).toEqual([
		"Upgrade to Spine 4.3",
		...["4.1", "4.0", "3.8"].map((it) => `Downgrade to Spine ${it}`),
	]);
	expect(await titlesAt('"time": 0.3')).toEqual([
		'Retime "bones"…',
		"Retime the span from 0.3 s to 0.5 s…",
		'Reverse "bones"',
		'Mirror "bones"',
		'Close the loop of "bones"',
		'Shift "bones" in time…',
		'Shift "bones" round its loop…',
		'Scale the strength of "bones"…',
		'Remove keys that change nothing from "bones"…',
	]);
	expect(await titlesAt('"triangles": [ 4')).toEqual([
		"Add a vertex between 4, 1, 2",
		"Remove vertex 4",
		'Delete mesh "cloth"',
	]);
	expect(await titlesAt('"name": "reach"')).toEqual(['Delete IK constraint "reach"']);
	expect(await titlesAt('"spine"', { triggerKind: 2 })).toEqual([]);
});

test("an editor with no code for Rigscope gets the actions that ask nothing, through plain LSP", async () => {
	const { server, textDocument, actionsAt } = await serving();
	const run = async (landmark) => {
		const actions = await actionsAt(landmark);
		expect(actions.filter(({ title }) => title.endsWith("…"))).toEqual([]);
		const { command } = actions.find(({ title }) => title.startsWith("Delete"));
		await server.request("workspace/executeCommand", command);
	};
	// This editor dismisses every message, so an edit with side effects is not applied.
	await run('"name": "lower"');
	expect(server.all("window/showMessageRequest")[0].message).toMatch(/^Delete bone "lower"\?\nDeletes 1 slot/);
	expect(server.all("workspace/applyEdit")).toEqual([]);
	await run('"links"');
	expect(applied(server.all("workspace/applyEdit")[0].edit.changes[textDocument.uri]).animations.links).toBeUndefined();
});

describe("a long refactoring lets other requests in, and stops", () => {
	const rotate = Array.from({ length: 50_000 }, (_, time) => ({ time, angle: time % 90, curve: 0.25 }));
	const long = JSON.stringify({
		skeleton: { spine: "3.8.99" },
		bones: [{ name: "root" }],
		animations: { turn: { bones: { root: { rotate } } } },
	});

	test.each([
		["when it is cancelled", LSPErrorCodes.RequestCancelled, (_, source) => source.cancel()],
		["when its document changes", LSPErrorCodes.ContentModified, (server) => server.edit("rig.json", 0, 1, 0, " ")],
		["when its document closes", LSPErrorCodes.ContentModified, (server) => server.close("rig.json")],
	])("%s", async (_, code, interrupt) => {
		const server = await startServer(scratchFolder({ "rig.json": long }));
		await server.open("rig.json");
		const [textDocument, source] = [server.id("rig.json"), new CancellationTokenSource()];
		const intent = { kind: "upgrade", to: "4.3" };
		const outcome = server.request("rigscope/edit", { textDocument, intent }, source.token).then(
			() => "finished",
			(error) => error.code,
		);
		// Requests are taken in order, so the upgrade has begun by the time that this is answered.
		await server.request("rigscope/locate", { textDocument, position: { line: 0, character: 2 } });
		await interrupt(server, source);
		expect(await outcome).toBe(code);
	});
});

test("an edit is not applied to a file that was opened anew while its message was up", async () => {
	const reopen = async () => {
		await server.close("rig.json");
		await server.open("rig.json", "spine-json", `\n${text}`);
		return { title: "Apply" };
	};
	const answer = (method) => (method === "window/showMessageRequest" ? reopen() : null);
	const server = await startServer(scratchFolder({ "rig.json": text }), { answer, capabilities: ACTING });
	await server.open("rig.json");
	const params = {
		textDocument: server.id("rig.json"),
		intent: { kind: "delete", part: { kind: "bone", name: "lower" } },
	};
	const run = server.request("workspace/executeCommand", { command: "rigscope.applyRefactoring", arguments: [params] });
	await expect(run).rejects.toMatchObject({ code: LSPErrorCodes.ContentModified });
	expect(server.all("workspace/applyEdit")).toEqual([]);
});

test("the warning on a file of 3.7 offers each upgrade as a quick fix", async () => {
	const old = '{ "skeleton": { "spine": "3.7.94" }, "bones": [ { "name": "root" } ], "skins": {} }';
	const server = await startServer(scratchFolder({ "old.json": old }), { capabilities: ACTING });
	await server.open("old.json");
	const range = { start: { line: 0, character: 27 }, end: { line: 0, character: 27 } };
	const context = { diagnostics: [] };
	const actions = await server.request("textDocument/codeAction", {
		textDocument: server.id("old.json"),
		range,
		context,
	});
	const upgrades = actions.filter(({ title }) => title.startsWith("Upgrade"));
	expect(upgrades.map(({ title }) => title.slice(-3))).toEqual(["3.8", "4.0", "4.1", "4.2", "4.3"]);
	expect(upgrades[0]).toMatchObject({ kind: "quickfix", diagnostics: [{ code: "unsupported-version" }] });
});

test("the Refactor menu on a deform key starts with what is for that timeline", async () => {
	const { actionsAt } = await serving({ refactorCommand: "refactor" });
	const [first, ...others] = await actionsAt('"deform": [', { only: ["refactor"] });
	expect(first.title).toBe("Copy these deform keys to another mesh…");
	expect(others.map(({ title }) => title)).toContainEqual(expect.stringMatching(/^Reverse/));
});
