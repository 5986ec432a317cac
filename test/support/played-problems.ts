import { RigAnalysis, sceneOf } from "../../core";
import { loadPoser } from "../../runtime";
import { withShortMessages } from "../core/rules/problems";

/** The problems that `check --play` gives, with the runtime in this thread. */
export async function playedProblems(text, options = {}) {
	const analysis = new RigAnalysis(text);
	const { scene } = sceneOf(analysis);
	const poser = await loadPoser(scene.version);
	poser.load(scene, null);
	for (const animation of [null, ...scene.animationNames]) analysis.notePlayed(poser.watch({ animation }));
	return withShortMessages(analysis.check(options).problems);
}
