import { pathToFileURL } from "node:url";
import { timelinesOf } from "../../core/rig/timelines";
import { SourceText } from "../../core/text/source-text";
import { startWeighedServer } from "./start-weighed-server";

/** What an editor asks of the whole text when it shows a file. */
const VIEWS = ["documentSymbol", "foldingRange", "codeLens", "documentColor"];
/** And of a place in it. */
const AT_CURSOR = ["hover", "completion", "documentHighlight", "references", "codeAction", "inlayHint"];

/** Works on one rig in the built server as an editor with a preview does. A place is an offset, and the animation on show. */
export async function startWork({ text, path }) {
	const source = new SourceText(text);
	const { connection, weigh, stop } = await startWeighedServer();
	const textDocument = { uri: pathToFileURL(path).href, version: 1 };
	const ask = (method, params) => connection.sendRequest(method, { textDocument, ...params });
	let since: string;
	const preview = async (animation) => {
		const selection = { skins: [], animations: [animation], timelines: true, orLastGood: true, since };
		since = (await ask("rigscope/sceneDifference", selection)).difference.id;
	};
	const idle = await weigh();
	return {
		async open() {
			const opened = { ...textDocument, languageId: "spine-json", text };
			await connection.sendNotification("textDocument/didOpen", { textDocument: opened });
			for (const view of VIEWS) await ask(`textDocument/${view}`);
		},
		async lookAt([at, animation]) {
			const position = source.positionAt(at);
			const place = { position, range: { start: position, end: position }, context: { diagnostics: [] } };
			for (const method of AT_CURSOR) await ask(`textDocument/${method}`, place);
			await ask("rigscope/locate", place);
			await preview(animation);
		},
		async typeTwiceAt([at, animation]) {
			const range = { start: source.positionAt(at), end: source.positionAt(at + 1) };
			for (let turn = 0; turn < 2; turn++) {
				textDocument.version++;
				const contentChanges = [{ range, text: text[at] }];
				await connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
				await preview(animation);
				await ask("textDocument/diagnostic");
			}
		},
		async bytesBeyondText() {
			// This waits until the motion has been judged too.
			await ask("rigscope/problems");
			return (await weigh()) - idle - text.length;
		},
		stop,
	};
}

/** The start of the middle key in so many timelines, spread over the file. */
export function placesInKeys(rig, most) {
	const places = rig.animations.all.flatMap((animation) =>
		timelinesOf(rig, animation).map(({ keys }) => [keys[keys.length >> 1].node.start + 1, animation.name]),
	);
	return spreadOver(places, most);
}

export function spreadOver(places, most) {
	const count = Math.min(most, places.length);
	return Array.from({ length: count }, (_, at) => places[Math.floor((at * places.length) / count)]);
}
