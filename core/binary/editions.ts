import type { FormatVersion } from "../protocol/version";

/** The versions whose binaries can be read. Those of a `FormatVersion` can be written too. */
export type BinaryVersion = "3.6" | "3.7" | FormatVersion;

/** How a version's binary, and the JSON that its editor exports, differ from the others'. The layout asks only this. */
export type Edition = Readonly<typeof V3_6>;

const V3_6 = {
	/** Events may have a sound. */
	audio: false,
	/** IK can compress and stretch. */
	stretchyIk: false,
	/** Names that repeat are written once, in a table at the start. */
	stringTable: false,
	/** The header's bounds have an x and a y. */
	boundsOrigin: false,
	/** Bones and constraints can belong to a skin, and the JSON's `skins` is a list. */
	skinParts: false,
	softIk: false,
	/** The JSON leaves out a `time`, a value or an `order` that is the default. */
	terseJson: false,
	/** The JSON of a curve is `curve`, `c2`, `c3` and `c4`. */
	curveMembers: false,
	/** The hash is eight bytes, not a string. */
	numericHash: false,
	/** Each channel has a curve of its own, which follows the next key. Timelines count their curves first. */
	channelCurves: false,
	/** Axes and colour channels have timelines of their own, and axes have mixes of their own. */
	splitAxes: false,
	/** Attachments may have a sequence, and so have two kinds of timeline. */
	sequences: false,
	/** The JSON of an attachment key that shows nothing has no `name`. */
	namelessKeys: false,
	/** Booleans and modes share a byte, which also tells which numbers follow. Indices take only the bytes they need. */
	packed: false,
	physics: false,
	/** A bone's `transform` is called `inherit`, and can be keyed. */
	inherit: false,
	/** Bones have an icon and skins a colour, and bones and slots can be hidden. */
	treeLooks: false,
	/** Icons have a size and a rotation, and animations a colour. */
	moreTreeLooks: false,
	/** Constraints are in one list, which has sliders too. They have other flags and defaults. */
	constraintsInOneList: false,
	/** A link's source may be in another slot, and weights say first how long they are. */
	linksAcrossSlots: false,
	convexClipping: false,
	drawOrderFolders: false,
	/** A bone's length follows its `inherit`. */
	lengthLast: false,
	/** The JavaScript reader of JSON has wrong defaults for `volume` and `balance`. */
	misreadsAbsentVolume: false,
	/** The JavaScript reader of binaries takes each byte of a text as signed. */
	readsOnlyAscii: true,
};
const V3_7 = { ...V3_6, audio: true, stretchyIk: true };
const V3_8 = {
	...V3_7,
	stringTable: true,
	boundsOrigin: true,
	skinParts: true,
	softIk: true,
	terseJson: true,
	curveMembers: true,
};
const V4_0 = {
	...V3_8,
	curveMembers: false,
	numericHash: true,
	channelCurves: true,
	splitAxes: true,
	readsOnlyAscii: false,
};
const V4_1 = { ...V4_0, sequences: true, namelessKeys: true };
const V4_2 = { ...V4_1, packed: true, physics: true, inherit: true, treeLooks: true };
const V4_3 = {
	...V4_2,
	moreTreeLooks: true,
	constraintsInOneList: true,
	linksAcrossSlots: true,
	convexClipping: true,
	drawOrderFolders: true,
	lengthLast: true,
	misreadsAbsentVolume: true,
};

export const EDITIONS: Readonly<Record<BinaryVersion, Edition>> = {
	"3.6": V3_6,
	"3.7": V3_7,
	"3.8": V3_8,
	"4.0": V4_0,
	"4.1": V4_1,
	"4.2": V4_2,
	"4.3": V4_3,
};

export const BINARY_VERSIONS = Object.keys(EDITIONS) as readonly BinaryVersion[];
