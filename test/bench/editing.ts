import { pathToFileURL } from "node:url";
import { RigDocument } from "../../core/document/rig-document";
import { allAttachments } from "../../core/rig/attachments";
import { timelinesOf } from "../../core/rig/timelines";
import { loadOfficially } from "../fixtures/play-officially";
import { bestTimes, medianTime } from "./measure";
import { startPicture } from "./picture";
import { startServer } from "./start-server";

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
	// A full collection here would discard this client's optimised code, which then takes as long as the server does.
	const bursts = await bestTimes({ alone: burst(), hovered: burst(() => server.askAndCancel(range.start)) }, 15, {
		collects: false,
	});
	const { bone, mesh, boneOfSlot } = placesInSetup(document.rig);
	const [inBone, inMesh] = [await typingAt(bone), await typingAt(mesh)];
	const show = await startPicture(server, animation);
	const showingAt = (at) =>
		medianTime(async (turn) => {
			server.type(rangeAt(at), typed(turn));
			await show();
		});
	const [frame, brokenFrame] = [await showingAt(digit), await showingAt(boneOfSlot)];
	await server.type(rangeAt(boneOfSlot), text[boneOfSlot]);
	// Another last character would make it the name of another copy.
	const inAnimationName = await typingAt(document.rig.animations.get(animation).node.nameSpan.start + 1);
	const { node } = document.rig.animations.get(animation);
	const typingAfter = async ({ end }) => {
		const { start } = rangeAt(end);
		const after = (length) => ({ start, end: { ...start, character: start.character + length } });
		const entry = (turn) => `,"new${typed(turn)}":{}`;
		await server.type(after(0), entry(8));
		const time = await medianTime((turn) => server.type(after(entry(0).length), entry(turn)));
		await server.type(after(entry(0).length), "");
		return time;
	};
	const [afterAnimation, afterBone] = [await typingAfter(node), await typingAfter(node.member("bones").members()[0])];
	const { endOfBones, usedName } = placesOfNames(document.rig);
	const added = `, { "parent": "${document.rig.bones.all[0].name}", "name": "new0" }`;
	const { start } = rangeAt(endOfBones);
	await server.type({ start, end: start }, added);
	document.edit({ start: endOfBones, end: endOfBones, text: added });
	const [inNewName, inUsedName] = [await typingAt(endOfBones + added.lastIndexOf("0")), await typingAt(usedName)];
	server.stop();
	return {
		"P, ms": parse,
		"keystroke in an animation": keystroke / parse,
		"in a bone": inBone / parse,
		"in a mesh": inMesh / parse,
		"in a new bone's name": inNewName / parse,
		"in a keyed bone's name": inUsedName / parse,
		"in an animation's name": inAnimationName / parse,
		"between two animations": afterAnimation / parse,
		"between two keyed bones": afterBone / parse,
		hover: hover / parse,
		completion: completion / parse,
		locate: locate / parse,
		"100 edits with cancelled hovers, against none": bursts.hovered / bursts.alone,
		"Frame, times faster than a reload": reload / frame,
		"the same in the name of a slot's bone": reload / brokenFrame,
	};
}

/** The last digit of a number in the longest rotate or deform timeline of a large animation in the middle of the file. */
function placeToType(rig) {
	const middle = rig.animations.all.slice(rig.animations.all.length >> 1).slice(0, 5);
	const [animation] = middle.sort((a, b) => b.node.text.length - a.node.text.length);
	const numberIn = ({ node }) => node.member("value") ?? node.member("vertices")?.item(0) ?? [];
	const [numbers] = timelinesOf(rig, animation)
		.filter(({ kind }) => kind.name === "rotate" || kind.name === "deform")
		.sort((a, b) => b.node.text.length - a.node.text.length)
		.map(({ keys }) => keys.flatMap(numberIn));
	return { animation: animation.name, digit: numbers[numbers.length >> 1].end - 1 };
}

/** The last digit of a bone's x and of a vertex's, and the last letter of a slot's bone, each in the middle of its kind. */
function placesInSetup(rig) {
	const middle = (nodes) => nodes[nodes.length >> 1].end - 1;
	const meshes = allAttachments(rig).filter(({ kind }) => kind === "mesh");
	return {
		bone: middle(rig.bones.all.flatMap(({ node }) => node.member("x") ?? [])),
		mesh: middle(meshes.map(({ node }) => node.member("vertices").item(2))),
		boneOfSlot: middle(rig.slots.all.map(({ node }) => node.member("bone"))) - 1,
	};
}

/** Where a new bone goes, and the last letter of the name of the first bone that is keyed. */
function placesOfNames({ bones, animations }) {
	const [keyed] = animations.all.flatMap(({ node }) => node.member("bones")?.members() ?? []);
	return { endOfBones: bones.all.at(-1).node.end, usedName: bones.get(keyed.name).node.member("name").end - 2 };
}
