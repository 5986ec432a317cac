import { pathToFileURL } from "node:url";
import { RigDocument } from "../../core/document/rig-document";
import { timelinesOf } from "../../core/rig/timelines";
import { startWeighedServer } from "./start-weighed-server";

const PLACES = 100;

/** What an editor asks of the whole text when it shows a file. */
const VIEWS = ["documentSymbol", "foldingRange", "codeLens", "documentColor"];
/** And of a place in it. */
const AT_CURSOR = ["hover", "completion", "documentHighlight", "references", "codeAction", "inlayHint"];

/** What the server keeps beyond the text after each stage of some work on one rig, in sizes of the file. */
export async function memoryRow({ text, path }) {
	const { rig, source } = new RigDocument(text);
	const { connection, weigh, stop } = await startWeighedServer();
	const textDocument = { uri: pathToFileURL(path).href, version: 1 };
	const ask = (method, params) => connection.sendRequest(method, { textDocument, ...params });
	let since: string;
	const preview = async (animation) => {
		const selection = { skins: [], animations: [animation], timelines: true, orLastGood: true, since };
		since = (await ask("rigscope/sceneDifference", selection)).difference.id;
	};
	const typeTwice = async (at, animation) => {
		const range = { start: source.positionAt(at), end: source.positionAt(at + 1) };
		for (let turn = 0; turn < 2; turn++) {
			textDocument.version++;
			const contentChanges = [{ range, text: text[at] }];
			await connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
			await preview(animation);
			await ask("textDocument/diagnostic");
		}
	};
	const keys = spreadOver(
		rig.animations.all.flatMap((animation) =>
			timelinesOf(rig, animation).map(({ keys }) => [keys[keys.length >> 1].node.start + 1, animation.name]),
		),
	);
	const stages = {
		opened: async () => {
			const opened = { ...textDocument, languageId: "spine-json", text };
			await connection.sendNotification("textDocument/didOpen", { textDocument: opened });
			for (const view of VIEWS) await ask(`textDocument/${view}`);
		},
		"looking at 100 timelines": async () => {
			for (const [at, animation] of keys) {
				const position = source.positionAt(at);
				const place = { position, range: { start: position, end: position }, context: { diagnostics: [] } };
				for (const method of AT_CURSOR) await ask(`textDocument/${method}`, place);
				await ask("rigscope/locate", place);
				await preview(animation);
			}
		},
		"typing in 50 timelines": async () => {
			for (const key of keys.slice(0, PLACES / 2)) await typeTwice(...key);
		},
		"in 50 more": async () => {
			for (const key of keys.slice(PLACES / 2)) await typeTwice(...key);
		},
		"in 3 bones": async () => {
			for (const { node } of rig.bones.all.slice(0, 3)) await typeTwice(node.start + 1, keys[0][1]);
		},
	};
	const idle = await weigh();
	const row = {};
	for (const [name, work] of Object.entries(stages)) {
		await work();
		// This waits until the motion has been judged too.
		await ask("rigscope/problems");
		row[name] = ((await weigh()) - idle - text.length) / text.length;
	}
	stop();
	return row;
}

function spreadOver(items) {
	const count = Math.min(PLACES, items.length);
	return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}
