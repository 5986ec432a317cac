import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { buildSplitScene } from "../../core/preview/split-scene";
import { POSED_BY } from "../../core/protocol/version";
import { loadPoser } from "../../runtime";
import { SentScenes } from "../../server/lsp/sent-scenes";
import { SceneRelay } from "../../webview/state/scene-relay";
import { smallRig } from "../support/small-rig";

export const SELECTION = { skins: [], animations: ["wave"], timelines: true };
export const within = (node) => node.children().flatMap((child) => [child, ...within(child)]);
export const pad = (length) => ({ PAD: length });
export const withPadding = (rig) =>
	JSON.stringify(rig).replace(/,?"PAD":(\d+)/g, (_, length) => " ".repeat(Number(length)));

/** White space makes the animation, some timelines and some keys long enough to be split, at little cost. */
function longRig(version) {
	const rig = smallRig(version);
	const angle = version === "3.8" ? "angle" : "value";
	const keys = (count, of, padding = 0) =>
		Array.from({ length: count }, (_, at) => ({ time: at / 2, ...of(at), ...(padding && pad(padding)) }));
	const eased = (at, channels) => {
		const handles = [at / 2 + 0.1, 0.2, at / 2 + 0.3, 0.9];
		return at % 3 !== 2 && { curve: version === "3.8" ? 0.25 : Array(channels).fill(handles).flat() };
	};
	const deform = (padding) => keys(6, (at) => ({ offset: 2, vertices: [at * 3, 9], ...eased(at, 1) }), padding);
	const deforms = { flag: deform(20_000), sail: deform(0) };
	const under = (timeline) => (version >= "4.1" ? { deform: timeline } : timeline);
	rig.bones.push({ name: "7", parent: "tip" }, { name: "a/b", parent: "tip", x: 9 });
	rig.events.clap = { audio: "clap.wav" };
	rig.animations.wave = {
		events: keys(2, (at) => ({ name: "clap", volume: at / 2 })),
		bones: {
			goal: {
				translate: keys(8, (at) => ({ x: at * 9, y: -at, ...eased(at, 2) }), 15_000),
				...(version !== "3.8" && { translatex: keys(3, (at) => ({ value: at * 20 })) }),
			},
			"a/b": { rotate: keys(7, (at) => ({ [angle]: at * 25, ...(at === 2 && { curve: "stepped" }) }), 9_000) },
			7: { scale: keys(3, (at) => ({ x: 1 + at })) },
		},
		slots: { cloth: { attachment: keys(3, (at) => ({ name: at === 1 ? "sail" : "flag" })) } },
		ik: { aim: keys(4, (at) => ({ mix: 1 - at / 8 })) },
		[version >= "4.1" ? "attachments" : "deform"]: {
			default: { cloth: { flag: under(deforms.flag), sail: under(deforms.sail) } },
		},
		[version === "3.8" ? "draworder" : "drawOrder"]: [{ time: 1, offsets: [{ slot: "cloth", offset: 1 }] }],
	};
	const sway = { name: "sway", bone: "a/b", x: 1, rotate: 1 };
	if (version === "4.2") rig.physics = [{ ...sway, order: 1 }];
	if (version === "4.3") rig.constraints.push({ type: "physics", ...sway });
	return withPadding(rig);
}

/** The server, the panel and its worker, with all that crosses between them copied as it is in the product. */
export async function startPreview(version, text = longRig(version)) {
	const preview = {
		document: new RigDocument(text),
		sent: new SentScenes(),
		relay: new SceneRelay(),
		runtime: POSED_BY[version],
		async restartWorker() {
			const poser = await loadPoser(preview.runtime);
			preview.poser = poser;
			preview.worker = { call: async (method, ...args) => poser[method](...structuredClone(args)) };
		},
		ask(edits) {
			const { scene, refusal } = buildSplitScene(preview.document, SELECTION, edits);
			const difference = scene && preview.sent.differenceSince(preview.relay.since, scene, preview);
			return JSON.parse(JSON.stringify({ difference, refusal }));
		},
		async show(edits = []) {
			const { difference, refusal } = preview.ask(edits);
			if (refusal) return { refused: true };
			const scene = preview.relay.receive(difference);
			if (scene.version !== preview.runtime) {
				preview.runtime = scene.version;
				await preview.restartWorker();
			}
			await preview.relay.send(scene, null, preview.worker);
			return { ...seenIn(preview.poser, scene), difference };
		},
	};
	await preview.restartWorker();
	return preview;
}

function seenIn(poser, { setup, leftOut, animations }) {
	return {
		setup: JSON.parse(setup),
		leftOut: leftOut.map(({ pointer }) => pointer).sort(),
		rows: animations[0]?.timelines,
		timelines: poser.timelines("wave"),
		values: poser.keyedValues("wave"),
		events: poser.events("wave"),
		duration: poser.duration("wave"),
		frames: [0.7, 2.2].map((time) => poser.pose({ animation: "wave", time, skins: [] }).frame),
	};
}

export async function seenAfresh(text) {
	const { scene } = buildScene(new RigDocument(text), SELECTION);
	if (!scene) return { refused: true };
	const poser = await loadPoser(scene.version);
	poser.load(scene, null);
	return seenIn(poser, scene);
}
