import type { RigDocument } from "../document/rig-document";
import type { Refusal } from "../protocol/intents";
import type { TextEdit } from "../protocol/problem";
import { MOST_LEFT_OUT_LISTED, type SceneSelection } from "../protocol/scene";
import type { Piece, SplitScene } from "../protocol/split-scene";
import { withTrialInParts } from "../refactor/with-edits-in-animation";
import type { Animation } from "../rig/rig";
import type { RigParts } from "../rig/skeleton-text";
import { isBreaking } from "../rules/finding";
import { asWritten, Excerpt } from "./excerpt";
import { harmIn, setupTextOf } from "./harm";
import { sliderAnimations } from "./needed-parts";
import { isUpgraded, makeSafe, type SceneSource, sceneAround, sceneSource } from "./scene";
import { timelineRows } from "./timeline-rows";

/**
 * The scene that `buildScene` gives, with long animations in pieces. After an edit to one, only the changed parts are
 * read again, and only they go through the copy in which faults are cut out and old formats upgraded.
 */
export function buildSplitScene(
	document: RigDocument,
	selection: SceneSelection,
	edits: readonly TextEdit[] = [],
): { readonly scene: Omit<SplitScene, "id"> } | Refusal {
	const source = sceneSource(document, selection, edits, withTrialInParts);
	if ("refusal" in source) return source;
	const { rig, needed, findings } = source;
	const inSetup = sliderAnimations(rig);
	const long = source.editsLeft.length > 0 ? [] : source.asked.filter((it) => it.parts && !inSetup.includes(it));
	const excerpts = excerptsOf(long, source, { ...needed, animations: inSetup });
	if ("refusal" in excerpts) return excerpts;
	const safe = makeSafe(source, {
		...needed,
		animations: needed.animations.map((it) => excerpts.get(it)?.animation ?? it),
	});
	if ("refusal" in safe) return safe;
	const restored = new Map(Array.from(excerpts, ([animation, excerpt]) => [animation, excerpt.restore(safe)]));
	const piecesIn = (animation: Animation): readonly Piece[] =>
		restored.get(animation)?.pieces ??
		(long.includes(animation) ? animation.parts?.flatMap(({ node }) => asWritten(node)) : undefined) ?? [
			{ pointer: "", json: safe.rig.animations.get(animation.name)?.node.text ?? "{}" },
		];
	const animations = source.asked.map((animation) => ({
		name: animation.name,
		...source.reading,
		pieces: piecesIn(animation),
		timelines: selection.timelines ? timelineRows(rig, animation, findings) : [],
	}));
	const leftOut = [...safe.leftOut, ...[...restored.values()].flatMap((it) => it.leftOut)];
	const hasRoom = leftOut.length < MOST_LEFT_OUT_LISTED;
	if (hasRoom && [...excerpts.values()].some((it) => it.forgetUnlistedCuts()))
		return buildSplitScene(document, selection, edits);
	return { scene: { ...sceneAround(source, safe), animations, leftOut: leftOut.slice(0, MOST_LEFT_OUT_LISTED) } };
}

/** None when no copy is needed. */
function excerptsOf(
	long: readonly Animation[],
	{ rig, findings }: SceneSource,
	setup: RigParts,
): ReadonlyMap<Animation, Excerpt> | Refusal {
	if (long.length === 0 || !(isUpgraded(rig) || findings.some(isBreaking))) return new Map();
	const setupText = setupTextOf(rig, setup);
	const harmTo = harmIn(rig, long, findings, setup, setupText);
	if ("refusal" in harmTo) return harmTo;
	return new Map(long.map((animation) => [animation, new Excerpt(animation, rig, setupText, harmTo)]));
}
