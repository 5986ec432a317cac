import type { RigDocument } from "../document/rig-document";
import type { Scene, SceneResult } from "../protocol/scene";
import type { Animation, Rig } from "../rig/rig";
import { animationFindings } from "../rules/animation-findings";
import { faultsOutsideAnimations } from "../rules/find-faults";
import { judgeAtOnce } from "../rules/find-slips";
import { type Finding, isBreaking } from "../rules/finding";
import { sliderAnimations } from "./needed-parts";
import { buildScene, isUpgraded, sceneAround, sceneSource } from "./scene";

/** `unchecked` is the scene that will come next if the rules pass it. It may be parsed meanwhile, but not loaded. */
export type SceneTurn = SceneResult | { readonly unchecked: Scene };

/**
 * The scene of a whole rig as several, each as soon as the rules have passed it: the setup alone, and then that setup with
 * each animation. Once anything would have to be left out, all that is left comes as one scene.
 */
export function* scenesInTurn(document: RigDocument): Generator<SceneTurn> {
	const { rig } = document;
	const isPosedAsWritten = !isUpgraded(rig) && !rig.header.old;
	const noFaultsYet = (): Finding[] => [];
	const source = isPosedAsWritten && sceneSource(document, undefined, [], () => rig, noFaultsYet);
	if (!source || "refusal" in source) return yield buildScene(document);

	const setup = { ...sceneAround(source, { rig, parts: source.needed, leftOut: [] }), animations: [] };
	yield { unchecked: setup };
	if (faultsOfSetup(rig).some(isBreaking)) return yield buildScene(document);
	yield { scene: setup };
	for (const [index, animation] of source.asked.entries()) {
		if (faultsOf(animation, rig).some(isBreaking)) {
			const animations = source.asked.slice(index).map(({ name }) => name);
			return yield buildScene(document, { skins: setup.skinNames, animations });
		}
		yield { scene: { ...setup, animations: [{ name: animation.name, json: animation.node.text, ...source.reading }] } };
	}
}

/** An animation that a slider plays is loaded with the setup. */
function faultsOfSetup(rig: Rig): Finding[] {
	return [...faultsOutsideAnimations(rig, {}), ...sliderAnimations(rig).flatMap((it) => faultsOf(it, rig))];
}

/** Its motion is judged on the way, which saves the check that follows from reading it again. */
function faultsOf(animation: Animation, rig: Rig): readonly Finding[] {
	return animationFindings(animation, rig, judgeAtOnce);
}
