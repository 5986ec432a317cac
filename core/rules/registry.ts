import { atlasDamaged } from "./art/atlas-damaged";
import { atlasDamagedImage } from "./art/atlas-damaged-image";
import { atlasDuplicateRegion } from "./art/atlas-duplicate-region";
import { atlasInvalidValue } from "./art/atlas-invalid-value";
import { atlasLayoutTooNew } from "./art/atlas-layout-too-new";
import { atlasMissingBlankLine } from "./art/atlas-missing-blank-line";
import { atlasMissingBounds } from "./art/atlas-missing-bounds";
import { atlasMissingImage } from "./art/atlas-missing-image";
import { atlasMissingPageSize } from "./art/atlas-missing-page-size";
import { atlasMisspeltField } from "./art/atlas-misspelt-field";
import { atlasPageSizeMismatch } from "./art/atlas-page-size-mismatch";
import { atlasPmaOverStraightPixels } from "./art/atlas-pma-over-straight-pixels";
import { atlasRegionOffPage } from "./art/atlas-region-off-page";
import { atlasStrayBlankLine } from "./art/atlas-stray-blank-line";
import { atlasStraySpace } from "./art/atlas-stray-space";
import { atlasTooManyPages } from "./art/atlas-too-many-pages";
import { fileEncoding } from "./art/file-encoding";
import { meshReachesStrippedPixels } from "./art/mesh-reaches-stripped-pixels";
import { missingImage } from "./art/missing-image";
import { missingRegion } from "./art/missing-region";
import { otherAtlasLacksRegion } from "./art/other-atlas-lacks-region";
import { spaceAroundRegionName } from "./art/space-around-region-name";
import { parentDeclaredLater } from "./bones/parent-declared-later";
import { plainChildOfSkinBone } from "./bones/plain-child-of-skin-bone";
import { zeroScaleAbove } from "./bones/zero-scale-above";
import { clipCrossesItself } from "./clipping/clip-crosses-itself";
import { clipInsideClip } from "./clipping/clip-inside-clip";
import { constraintHasNoEffect } from "./constraints/constraint-has-no-effect";
import { constraintNeverRuns } from "./constraints/constraint-never-runs";
import { hugeMix } from "./constraints/huge-mix";
import { ikBoneWithoutLength } from "./constraints/ik-bone-without-length";
import { invalidIkChain } from "./constraints/invalid-ik-chain";
import { invalidPhysicsSetting } from "./constraints/invalid-physics-setting";
import { invalidSlider } from "./constraints/invalid-slider";
import { localConstraintOnRoot } from "./constraints/local-constraint-on-root";
import { physicsTooStiff } from "./constraints/physics-too-stiff";
import { sliderTimeKeysIgnored } from "./constraints/slider-time-keys-ignored";
import { curveHandleOutsideSegment } from "./curves/curve-handle-outside-segment";
import { curveHandlesLeftBehind } from "./curves/curve-handles-left-behind";
import { curveInFractions } from "./curves/curve-in-fractions";
import { curveOnLastKey } from "./curves/curve-on-last-key";
import { curveOvershoots } from "./curves/curve-overshoots";
import { curveTooLong } from "./curves/curve-too-long";
import { invalidCurve } from "./curves/invalid-curve";
import { otherVersionCurve } from "./curves/other-version-curve";
import { attachmentWithoutTimelines } from "./deform/attachment-without-timelines";
import { deformHoldsPositions } from "./deform/deform-holds-positions";
import { deformKeyMovesNothing } from "./deform/deform-key-moves-nothing";
import { deformKeysStale } from "./deform/deform-keys-stale";
import { deformMissesOtherSkin } from "./deform/deform-misses-other-skin";
import { deformNeverShown } from "./deform/deform-never-shown";
import { deformOverflow } from "./deform/deform-overflow";
import { deformPairPerVertex } from "./deform/deform-pair-per-vertex";
import { deformRunSlipped } from "./deform/deform-run-slipped";
import { deformTooLarge } from "./deform/deform-too-large";
import { deformWithoutVertices } from "./deform/deform-without-vertices";
import { invalidDeformOffset } from "./deform/invalid-deform-offset";
import { keysOnInheritingLink } from "./deform/keys-on-inheriting-link";
import { drawOrderHasHole } from "./draw-order/draw-order-has-hole";
import { drawOrderUnsorted } from "./draw-order/draw-order-unsorted";
import { invalidDrawOrderFolder } from "./draw-order/invalid-draw-order-folder";
import { constraintOnRoot } from "./engines/constraint-on-root";
import { engineMisreadsNumber } from "./engines/engine-misreads-number";
import { engineNeedsField } from "./engines/engine-needs-field";
import { engineRejectsAtlas } from "./engines/engine-rejects-atlas";
import { engineRejectsColor } from "./engines/engine-rejects-color";
import { engineRejectsEmpty } from "./engines/engine-rejects-empty";
import { engineRejectsNull } from "./engines/engine-rejects-null";
import { engineRejectsVersion } from "./engines/engine-rejects-version";
import { comment } from "./file/comment";
import { duplicateMember } from "./file/duplicate-member";
import { ruleFailed } from "./file/rule-failed";
import { syntaxError } from "./file/syntax-error";
import { trailingComma } from "./file/trailing-comma";
import { emptyTimeline } from "./keys/empty-timeline";
import { keyTimeMissing } from "./keys/key-time-missing";
import { keysAtSameTime } from "./keys/keys-at-same-time";
import { keysOutOfOrder } from "./keys/keys-out-of-order";
import { negativeTime } from "./keys/negative-time";
import { twoColorWithoutDark } from "./keys/two-color-without-dark";
import { flatTriangle } from "./meshes/flat-triangle";
import { hullDoesNotFit } from "./meshes/hull-does-not-fit";
import { invalidHull } from "./meshes/invalid-hull";
import { invalidTriangles } from "./meshes/invalid-triangles";
import { uvOutsideImage } from "./meshes/uv-outside-image";
import { vertexInNoTriangle } from "./meshes/vertex-in-no-triangle";
import { verticesDoNotFit } from "./meshes/vertices-do-not-fit";
import { weightBoneInactive } from "./meshes/weight-bone-inactive";
import { weightBoneOutOfRange } from "./meshes/weight-bone-out-of-range";
import { weightsDoNotSumToOne } from "./meshes/weights-do-not-sum-to-one";
import { weightsShifted } from "./meshes/weights-shifted";
import { loopDoesNotClose } from "./motion/loop-does-not-close";
import { moveTooLarge } from "./motion/move-too-large";
import { rotationOffByATurn } from "./motion/rotation-off-by-a-turn";
import { timeTooLarge } from "./motion/time-too-large";
import { timesInOtherUnit } from "./motion/times-in-other-unit";
import { duplicateName } from "./names/duplicate-name";
import { emptyName } from "./names/empty-name";
import { missingRequiredName } from "./names/missing-required-name";
import { unknownAnimation } from "./names/unknown-animation";
import { unknownAttachment } from "./names/unknown-attachment";
import { unknownBone } from "./names/unknown-bone";
import { unknownConstraint } from "./names/unknown-constraint";
import { unknownEvent } from "./names/unknown-event";
import { unknownSkin } from "./names/unknown-skin";
import { unknownSlot } from "./names/unknown-slot";
import { invalidVertexCount } from "./paths/invalid-vertex-count";
import { stalePathLengths } from "./paths/stale-path-lengths";
import { ikFlips } from "./played/ik-flips";
import { meshTurnsInsideOut } from "./played/mesh-turns-inside-out";
import { notPlayed } from "./played/not-played";
import { playsNaN } from "./played/plays-nan";
import { popsAtSeam } from "./played/pops-at-seam";
import { runtimeFails } from "./played/runtime-fails";
import type { Rule, RuleInfo } from "./rule";
import { delayLongerThanKey } from "./sequence/delay-longer-than-key";
import { invalidDelay } from "./sequence/invalid-delay";
import { invalidFrameIndex } from "./sequence/invalid-frame-index";
import { invalidSequence } from "./sequence/invalid-sequence";
import { sequenceCutShort } from "./sequence/sequence-cut-short";
import { sequenceKeysWithoutSequence } from "./sequence/sequence-keys-without-sequence";
import { sequenceNeverAdvances } from "./sequence/sequence-never-advances";
import { sequenceStartsAtEnd } from "./sequence/sequence-starts-at-end";
import { hugeNumber } from "./shape/huge-number";
import { invalidColor } from "./shape/invalid-color";
import { missingField } from "./shape/missing-field";
import { notAWholeNumber } from "./shape/not-a-whole-number";
import { unknownField } from "./shape/unknown-field";
import { unknownTimeline } from "./shape/unknown-timeline";
import { unknownType } from "./shape/unknown-type";
import { unknownValue } from "./shape/unknown-value";
import { wrongType } from "./shape/wrong-type";
import { linkSourceNotAMesh } from "./skins/link-source-not-a-mesh";
import { listedInNoSkin } from "./skins/listed-in-no-skin";
import { noDefaultSkin } from "./skins/no-default-skin";
import { contentOfOtherVersion } from "./version/content-of-other-version";
import { inferredVersion } from "./version/inferred-version";
import { otherVersionField } from "./version/other-version-field";
import { otherVersionLayout } from "./version/other-version-layout";
import { refusedVersion } from "./version/refused-version";
import { runtimeMismatch } from "./version/runtime-mismatch";
import { unsupportedVersion } from "./version/unsupported-version";

/** The rules by subject. Where two find fault with one value, the one listed first speaks, so the general ones come last. */
export const RULE_GROUPS: ReadonlyMap<string, readonly Rule[]> = new Map([
	["Syntax", [comment, duplicateMember, ruleFailed, syntaxError, trailingComma]],
	[
		"Versions",
		[
			inferredVersion,
			contentOfOtherVersion,
			otherVersionField,
			otherVersionLayout,
			refusedVersion,
			runtimeMismatch,
			unsupportedVersion,
		],
	],
	[
		"Deform keys",
		[
			attachmentWithoutTimelines,
			deformHoldsPositions,
			deformKeyMovesNothing,
			deformKeysStale,
			deformMissesOtherSkin,
			deformNeverShown,
			deformOverflow,
			deformPairPerVertex,
			deformRunSlipped,
			deformTooLarge,
			deformWithoutVertices,
			invalidDeformOffset,
			keysOnInheritingLink,
		],
	],
	[
		"Sequences",
		[
			delayLongerThanKey,
			invalidDelay,
			invalidFrameIndex,
			invalidSequence,
			sequenceKeysWithoutSequence,
			sequenceNeverAdvances,
			sequenceCutShort,
			sequenceStartsAtEnd,
		],
	],
	["Keys", [emptyTimeline, keyTimeMissing, keysAtSameTime, keysOutOfOrder, negativeTime, twoColorWithoutDark]],
	["Motion", [timesInOtherUnit, timeTooLarge, rotationOffByATurn, moveTooLarge, loopDoesNotClose]],
	[
		"Curves",
		[
			curveInFractions,
			curveHandleOutsideSegment,
			curveHandlesLeftBehind,
			curveOnLastKey,
			curveOvershoots,
			curveTooLong,
			invalidCurve,
			otherVersionCurve,
		],
	],
	["Draw order", [drawOrderHasHole, drawOrderUnsorted, invalidDrawOrderFolder]],
	[
		"Names",
		[
			duplicateName,
			emptyName,
			missingRequiredName,
			unknownAnimation,
			unknownAttachment,
			unknownBone,
			unknownConstraint,
			unknownEvent,
			unknownSkin,
			unknownSlot,
		],
	],
	["Bones", [parentDeclaredLater, plainChildOfSkinBone, zeroScaleAbove]],
	["Skins and linked meshes", [linkSourceNotAMesh, listedInNoSkin, noDefaultSkin]],
	[
		"Meshes and weights",
		[
			invalidHull,
			hullDoesNotFit,
			invalidTriangles,
			flatTriangle,
			uvOutsideImage,
			vertexInNoTriangle,
			verticesDoNotFit,
			weightBoneInactive,
			weightBoneOutOfRange,
			weightsDoNotSumToOne,
			weightsShifted,
		],
	],
	["Paths and clipping", [invalidVertexCount, stalePathLengths, clipCrossesItself, clipInsideClip]],
	[
		"Constraints",
		[
			constraintHasNoEffect,
			constraintNeverRuns,
			invalidIkChain,
			ikBoneWithoutLength,
			hugeMix,
			localConstraintOnRoot,
			invalidPhysicsSetting,
			physicsTooStiff,
			invalidSlider,
			sliderTimeKeysIgnored,
		],
	],
	[
		"Atlas, images and encoding",
		[
			missingRegion,
			missingImage,
			otherAtlasLacksRegion,
			meshReachesStrippedPixels,
			spaceAroundRegionName,
			atlasLayoutTooNew,
			fileEncoding,
			atlasDamaged,
			atlasTooManyPages,
			atlasStraySpace,
			atlasStrayBlankLine,
			atlasMissingBlankLine,
			atlasMissingImage,
			atlasDamagedImage,
			atlasMissingPageSize,
			atlasPageSizeMismatch,
			atlasPmaOverStraightPixels,
			atlasMissingBounds,
			atlasMisspeltField,
			atlasInvalidValue,
			atlasRegionOffPage,
			atlasDuplicateRegion,
		],
	],
	[
		"Fields and values",
		[
			invalidColor,
			missingField,
			notAWholeNumber,
			unknownField,
			unknownTimeline,
			unknownType,
			unknownValue,
			wrongType,
			hugeNumber,
		],
	],
	[
		"Engines",
		[
			constraintOnRoot,
			engineMisreadsNumber,
			engineNeedsField,
			engineRejectsAtlas,
			engineRejectsColor,
			engineRejectsEmpty,
			engineRejectsNull,
			engineRejectsVersion,
		],
	],
	["Found by playing", [playsNaN, ikFlips, meshTurnsInsideOut, popsAtSeam, runtimeFails, notPlayed]],
]);

export const RULES: readonly Rule[] = [...RULE_GROUPS.values()].flat();

/** What a rule finds, and why that matters. Undefined for a code that is no rule's. */
export function explainRule(code: string): RuleInfo | undefined {
	return RULES.find((rule) => rule.code === code);
}
