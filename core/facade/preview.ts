import { placeProblems } from "../preview/place-problems";
import { reveal } from "../preview/reveal";
import { buildSplitScene } from "../preview/split-scene";
import type { TextEdit } from "../protocol/problem";
import type { ArtQuery } from "../protocol/requests";
import type { SceneSelection } from "../protocol/scene";
import { describeCurves } from "../refactor/picture/key-curves";
import { previewEdits } from "../refactor/refactor";
import { inKnownFormat } from "../refactor/upgrade/old-versions";
import { locate } from "../rig/locate";
import { regionNames } from "../rig/regions";
import type { Rig } from "../rig/rig";
import { DOCUMENT, onRig, type RigAnalysis } from "./rig-analysis";

export { findFix } from "../preview/place-problems";

/** What the text at a position is about: an animation, a time, a skin, a slot or a vertex. */
export const subjectAt = onRig(locate);
/** The way back: where a part of the rig, or a JSON pointer, stands in the text. */
export const spanOf = onRig(reveal);
/** The animation, timeline and key of each problem that is worth a mark in the picture. */
export const placed = onRig(placeProblems);
/** The curve of each key of the timeline at a pointer. */
export const curves = onRig(describeCurves);
/** The edits that a drag would make if it ended now. */
export const dragEdits = onRig(previewEdits);
/** What is needed to find the rig's images and sounds. */
export const artQuery = onRig(
	(rig): Omit<ArtQuery, "uri"> => ({
		regions: [...regionNames(withSkinsRead(rig))],
		imageFolder: rig.header.images,
		soundFolder: rig.header.audio,
		sounds: (rig.json.resolve("/events")?.members() ?? []).flatMap((event) => event.member("audio")?.string || []),
	}),
);

/** As `sceneOf`, with long animations in pieces that an edit elsewhere leaves alone. */
export function splitSceneOf(
	analysis: RigAnalysis,
	selection: SceneSelection,
	edits?: readonly TextEdit[],
): ReturnType<typeof buildSplitScene> {
	return buildSplitScene(analysis[DOCUMENT], selection, edits);
}

/** The skins of an old rig can be read only through its upgrade. */
function withSkinsRead(rig: Rig): Rig {
	const known = rig.json.errors.some(({ kind }) => kind === "malformed") ? undefined : inKnownFormat(rig);
	return known && "rig" in known ? known.rig : rig;
}
