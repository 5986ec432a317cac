import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { CancellationTokenSource, createMessageConnection } from "vscode-languageserver/node";
import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { allAttachments } from "../../core/rig/attachments";
import { timelinesOf } from "../../core/rig/timelines";
import { loadPoser } from "../../runtime/load-poser";
import { inProject } from "../../scripts/project-root";
import { loadOfficially } from "../fixtures/play-officially";
import { bestTimes, medianTime } from "./measure";

/** Typing in the middle of a rig, as an LSP client and the preview see it, in multiples of JSON.parse's time. */
export async function editingRow({ text, atlas, path }) {
	const { parse, reload } = await bestTimes(
		{ parse: () => JSON.parse(text), reload: () => loadOfficially("4.2", text, atlas, (rig) => rig) },
		3,
	);
	const document = new RigDocument(text);
	const { animation, digit } = placeToType(document.rig);
	const rangeAt = (at) => ({ start: document.source.positionAt(at), end: document.source.positionAt(at + 1) });
	const range = rangeAt(digit);
	const typed = (turn) => String(1 + (turn % 9));

	const server = await startServer(pathToFileURL(path).href, text);
	const typingAt = (at) => medianTime((turn) => server.type(rangeAt(at), typed(turn)));
	const keystroke = await typingAt(digit);
	const request = (method) => medianTime(() => server.ask(method, range.start));
	const [hover, completion, locate] = [
		await request("textDocument/hover"),
		await request("textDocument/completion"),
		await request("rigscope/locate"),
	];
	const burst = (afterEach) => () =>
		Array.from({ length: 100 }, (_, turn) => {
			const answered = server.type(range, typed(turn));
			afterEach?.();
			return answered;
		}).at(-1);
	const bursts = await bestTimes({ alone: burst(), hovered: burst(() => server.askAndCancel(range.start)) });
	const { bone, mesh } = placesInSetup(document.rig);
	const [inBone, inMesh] = [await typingAt(bone), await typingAt(mesh)];
	server.stop();

	const poser = await loadPoser("4.2");
	const frame = await medianTime((turn) => {
		document.edit({ start: digit, end: digit + 1, text: typed(turn) });
		poser.load(buildScene(document, { skins: [], animations: [animation] }).scene, atlas);
		poser.pose({ animation, time: 0.5, skins: [] });
	});
	return {
		"P, ms": parse,
		"keystroke in an animation": keystroke / parse,
		"in a bone": inBone / parse,
		"in a mesh": inMesh / parse,
		hover: hover / parse,
		completion: completion / parse,
		locate: locate / parse,
		"100 edits with cancelled hovers, against none": bursts.hovered / bursts.alone,
		"Frame, times faster than a reload": reload / frame,
	};
}

/** The last digit of a rotation, in the largest of the animations in the middle of the file. */
function placeToType(rig) {
	const middle = rig.animations.all.slice(rig.animations.all.length >> 1).slice(0, 5);
	const [animation] = middle.sort((a, b) => b.node.text.length - a.node.text.length);
	const keys = timelinesOf(rig, animation).flatMap(({ kind, keys }) => (kind.name === "rotate" ? keys : []));
	return { animation: animation.name, digit: keys.map(({ node }) => node.member("value")).find(Boolean).end - 1 };
}

/** The last digit of a bone's x, and of a vertex's, each in the middle of its kind. */
function placesInSetup(rig) {
	const middle = (nodes) => nodes[nodes.length >> 1].end - 1;
	const meshes = allAttachments(rig).filter(({ kind }) => kind === "mesh");
	return {
		bone: middle(rig.bones.all.flatMap(({ node }) => node.member("x") ?? [])),
		mesh: middle(meshes.map(({ node }) => node.member("vertices").item(2))),
	};
}

async function startServer(uri, text) {
	const child = spawn(process.execPath, [inProject("dist/server.js"), "--stdio"], {
		stdio: ["pipe", "pipe", "inherit"],
	});
	const connection = createMessageConnection(child.stdout, child.stdin);
	let version = 1;
	let arrived = () => {};
	const diagnostics = () =>
		new Promise((resolve) => {
			arrived = resolve;
		});
	connection.onNotification("textDocument/publishDiagnostics", (params) => params.version === version && arrived());
	connection.onRequest(() => null);
	connection.listen();
	const workspace = { didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true } };
	await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: { workspace } });
	await connection.sendNotification("initialized", {});
	connection.sendNotification("textDocument/didOpen", {
		textDocument: { uri, version, languageId: "spine-json", text },
	});
	await diagnostics();
	return {
		type(range, typed) {
			const textDocument = { uri, version: ++version };
			connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ range, text: typed }] });
			return diagnostics();
		},
		ask: (method, position) => connection.sendRequest(method, { textDocument: { uri, version }, position }),
		askAndCancel(position) {
			const source = new CancellationTokenSource();
			connection.sendRequest("textDocument/hover", { textDocument: { uri }, position }, source.token).catch(() => {});
			source.cancel();
		},
		stop: () => child.kill(),
	};
}
