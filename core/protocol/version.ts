/** The versions whose official runtime ships with Rigscope, oldest first. */
export const RUNTIME_VERSIONS = ["4.0", "4.1", "4.2", "4.3"] as const;

export type RuntimeVersion = (typeof RUNTIME_VERSIONS)[number];

/** The format versions that Rigscope reads, oldest first. */
export const FORMAT_VERSIONS = ["3.8", ...RUNTIME_VERSIONS] as const;

export type FormatVersion = (typeof FORMAT_VERSIONS)[number];

/** The versions before those. A rig of one is only ever read through an upgrade to the oldest format. */
export const OLD_VERSIONS = ["3.5", "3.6", "3.7"] as const;

export type OldVersion = (typeof OLD_VERSIONS)[number];

export const OLDEST_VERSION: FormatVersion = FORMAT_VERSIONS[0];
export const NEWEST_VERSION: RuntimeVersion = RUNTIME_VERSIONS.reduce((_, newer) => newer);

/** The runtime that poses each format. A rig of another version than its runtime is upgraded in memory. */
export const POSED_BY: Readonly<Record<FormatVersion, RuntimeVersion>> = {
	"3.8": "4.0",
	"4.0": "4.0",
	"4.1": "4.1",
	"4.2": "4.2",
	"4.3": "4.3",
};

/**
 * How the versions differ, beyond the fields that `core/format` lists. Code asks for a trait and never compares a
 * version, so that a new version does not compile until each trait is decided for it.
 */
export const TRAITS = {
	/** A curve is an array in seconds and values, not `curve`, `c2`, `c3` and `c4` in a 0 to 1 box. */
	absoluteCurves: { "3.8": false, "4.0": true, "4.1": true, "4.2": true, "4.3": true },
	/** A bone turns at most 180° from one rotate key to the next, whatever the numbers. */
	shortWayRotation: { "3.8": true, "4.0": false, "4.1": false, "4.2": false, "4.3": false },
	/** Deform keys are in attachments/SKIN/SLOT/KEY/deform, not in deform/SKIN/SLOT/KEY. */
	deformUnderAttachments: { "3.8": false, "4.0": false, "4.1": true, "4.2": true, "4.3": true },
	/** Constraints run in the order of one `constraints` list, not by the `order` of each. */
	constraintsInOneList: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** A transform constraint drives only what its `properties` list. */
	transformProperties: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** SkeletonJson gives every key of a transform timeline the first key's shear mix. */
	holdsFirstShearMix: { "3.8": false, "4.0": true, "4.1": true, "4.2": true, "4.3": false },
	/** A transform constraint in world space applies a shear mix below 0. Otherwise that counts as 0. */
	appliesNegativeShearMix: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** With "length" spacing, a bone's step along a path cannot go backwards. */
	pathStepsStopAtZero: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** On a closed path, each bone's place is searched from its curve's start. Otherwise from the place of the bone before. */
	closedPathSearchesAfresh: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** An IK constraint of two bones does nothing unless both inherit normally. */
	ikPairMustInherit: { "3.8": false, "4.0": false, "4.1": false, "4.2": true, "4.3": true },
	/** A local transform constraint throws on a bone that has no parent. */
	localConstraintNeedsParent: { "3.8": true, "4.0": true, "4.1": true, "4.2": true, "4.3": false },
	/** A linked mesh's `source` may be in another `slot`. */
	linksAcrossSlots: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** A linked mesh that inherits its timelines ignores its own sequence keys, as well as its deform keys. */
	linksIgnoreOwnSequenceKeys: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** An attachment key that shows nothing must say `"name": null`, for spine-csharp and spine-cpp. */
	attachmentKeyNeedsName: { "3.8": true, "4.0": true, "4.1": false, "4.2": false, "4.3": false },
	/** AnimationState throws on an attachment named "". */
	throwsOnEmptyAttachmentName: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** The loader throws on a bone's or a slot's timeline of an unknown name. Otherwise it drops the keys. */
	throwsOnUnknownTimeline: { "3.8": true, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** The loader passes over most kinds of timeline when they have no keys. */
	skipsEmptyTimelines: { "3.8": false, "4.0": true, "4.1": true, "4.2": true, "4.3": true },
	/** A mode such as "additive" may be in any letter case. Otherwise only its first letter may differ. */
	modesIgnoreCase: { "3.8": true, "4.0": false, "4.1": false, "4.2": false, "4.3": false },
	/** A bone that is moved in world space and then moved again is NaN under a scale of 0. */
	secondMoveDividesByScale: { "3.8": false, "4.0": true, "4.1": true, "4.2": true, "4.3": true },
	/** So is a bone that IK moves. */
	ikDividesByScale: { "3.8": false, "4.0": true, "4.1": false, "4.2": false, "4.3": false },
	/** So is a bone that does not inherit scale. */
	noScaleDividesByScale: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** A clip can end on a slot that shows another clip. Otherwise the renderer passes that slot by, and it never ends. */
	clipEndsOnClip: { "3.8": false, "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** The atlas reader takes fields by their place, trims names, and takes a page's size from its image. */
	oldAtlasReader: { "3.8": true, "4.0": false, "4.1": false, "4.2": false, "4.3": false },
	/** spine-csharp and spine-cpp never read the last key's curve. Otherwise they store it past the end of an array. */
	enginesSkipLastCurve: { "3.8": false, "4.0": true, "4.1": true, "4.2": true, "4.3": true },
	/** spine-csharp takes eight digits for a colour that has no alpha. */
	csharpTakesLongColors: { "3.8": false, "4.0": false, "4.1": true, "4.2": true, "4.3": true },
	/** spine-cpp refuses a header whose `spine` does not start with its own version. */
	cppChecksVersion: { "3.8": false, "4.0": false, "4.1": true, "4.2": true, "4.3": true },
	/** spine-cpp makes room for a path's `lengths` by its `vertexCount`, and takes a mesh with a null source for a link. */
	cppTrustsAttachments: { "3.8": true, "4.0": true, "4.1": true, "4.2": true, "4.3": false },
	/** spine-cpp crashes when a constraint moves a bone that has no parent in world space. */
	cppConstraintNeedsParent: { "3.8": false, "4.0": false, "4.1": true, "4.2": true, "4.3": false },
} satisfies Record<string, Record<FormatVersion, boolean>>;

/** How the official runtimes differ in drawing, and in the calls that an adapter makes. */
export const RUNTIME_TRAITS = {
	/** The multiply and screen blends lower the alpha of what they cover. */
	blendsLowerAlpha: { "4.0": true, "4.1": false, "4.2": false, "4.3": false },
	/** The renderer premultiplies a straight page as it uploads it. */
	premultipliesPages: { "4.0": false, "4.1": false, "4.2": false, "4.3": true },
	/** RegionAttachment.computeWorldVertices takes the bone, not the slot. */
	regionTakesBone: { "4.0": true, "4.1": false, "4.2": false, "4.3": false },
	/** SkeletonClipping.clipTriangles takes the length of the vertices after them. */
	clippingTakesLength: { "4.0": true, "4.1": true, "4.2": false, "4.3": false },
} satisfies Record<string, Record<RuntimeVersion, boolean>>;
