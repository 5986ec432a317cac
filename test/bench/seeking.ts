import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { loadPoser } from "../../runtime/load-poser";
import { Player } from "../../runtime/playback/player";

const MINUTE = 60;

/** The steps that a seek replays: the first one, to a minute in, and then the most that any time before that takes. */
export async function seekingRow({ text, atlas }) {
	const document = new RigDocument(withPhysics(text));
	const [{ name: animation }] = document.rig.animations.all;
	const poser = await loadPoser(document.rig.version);
	poser.load(buildScene(document, { skins: [], animations: [animation] }).scene, atlas);
	const stepsTo = (time) => countSteps(() => poser.pose({ animation, time, skins: [] }));
	const first = stepsTo(MINUTE);
	const backwards = Array.from({ length: 1000 }, (_, turn) => MINUTE * (1 - turn / 1000));
	return { "first seek": first, "any later seek": Math.max(...backwards.map(stepsTo)) };
}

function withPhysics(text) {
	const rig = JSON.parse(text);
	const order = ["ik", "transform", "path"].flatMap((kind) => rig[kind] ?? []).length;
	return JSON.stringify({ ...rig, physics: [{ name: "sway", order, bone: rig.bones.at(-1).name, x: 1, y: 1 }] });
}

function countSteps(seek) {
	const { apply } = Player.prototype;
	let steps = 0;
	Player.prototype.apply = function (...args) {
		steps++;
		return apply.apply(this, args);
	};
	seek();
	Player.prototype.apply = apply;
	return steps;
}
