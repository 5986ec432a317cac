import { buildScene } from "../preview/scene";
import { type SceneTurn, scenesInTurn } from "../preview/scenes-in-turn";
import type { TextEdit } from "../protocol/problem";
import type { SceneResult, SceneSelection } from "../protocol/scene";
import { DOCUMENT, type RigAnalysis } from "./rig-analysis";

/**
 * What a runtime may safely load of a rig: the selected skins and animations, or else all of them, without whatever
 * would break it. `edits` are shown as if they had been made.
 */
export function sceneOf(analysis: RigAnalysis, selection?: SceneSelection, edits?: readonly TextEdit[]): SceneResult {
	return buildScene(analysis[DOCUMENT], selection, edits);
}

/** The same for all of a rig, in parts, so that a runtime can play the first while the rules look at the next. */
export function scenesOf(analysis: RigAnalysis): Iterable<SceneTurn> {
	return scenesInTurn(analysis[DOCUMENT]);
}
