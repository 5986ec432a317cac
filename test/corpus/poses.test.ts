import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { loadPoser } from "../../runtime/load-poser";
import { decodeRig } from "../../server/files/decode-rig";
import { officialRig, poseDistance } from "../runtime/official";
import { posableExports } from "./posable-exports";

const EXPORTS = [...posableExports("json"), ...posableExports("skel")];

test.each(EXPORTS)("$name poses as its official runtime does", async (file) => {
	const { official, poser, select } = await open(file);
	const skins = official.data.skins.map(({ name }) => name);
	const shots = [
		...skins.map((skin) => ({ animation: undefined, times: [0], skin })),
		...official.data.animations.map(({ name, duration }, index) => ({
			animation: name,
			times: [0, 0.13, 0.37, 0.5, 0.81, 1, 1.5].map((part) => part * duration),
			skin: skins.at(-1 - (index % skins.length)),
		})),
	];
	for (const { animation, times, skin } of shots) {
		select({ skins: [skin], animations: animation ? [animation] : [] });
		for (const time of times) {
			const { frame } = poser.pose({ animation, time, skins: [skin], physics: false });
			const distance = poseDistance(frame, official.pose(animation, time, skin));
			expect(distance, `${animation} at ${time} in ${skin}`).toBeLessThan(0.01);
		}
	}
});

test.each(EXPORTS.filter(({ name }) => name.includes("celestial")))("$name swings as in a game", async (file) => {
	const { official, poser, select } = await open(file);
	select({ skins: [], animations: ["swing"] });
	const { state, tick } = official.game();
	state.setAnimation(0, "swing", false);
	const played = Array.from({ length: 150 }, (_, frame) => tick(frame === 0 ? 0 : 1 / 60));
	// None of these is at an attachment key, which a game's summed clock can miss by a hair.
	for (const step of [149, 7, 61, 31, 0, 100]) {
		const { frame } = poser.pose({ animation: "swing", time: step / 60, skins: [] });
		expect(poseDistance(frame, played[step]), `at step ${step}`).toBeLessThan(0.01);
	}
});

/** `select` loads what the preview would for a selection: only the parts that it needs. */
async function open({ path, version, atlas }) {
	const poser = await loadPoser(version);
	const bytes = new Uint8Array(readFileSync(path));
	const { text, isBinary } = decodeRig(bytes);
	const document = new RigDocument(text);
	function select(selection) {
		const { scene } = buildScene(document, selection);
		expect(scene.leftOut).toEqual([]);
		poser.load(scene, atlas);
	}
	return { poser, official: officialRig(version, isBinary ? bytes : text, atlas), select };
}
