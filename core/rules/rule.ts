import type { Art, NamedAtlas, PageImage } from "../atlas/art";
import type { MeantAtlas } from "../atlas/as-meant";
import type { AtlasPage, AtlasRegion } from "../atlas/atlas";
import type { Outcomes } from "../format/engine-needs";
import type { FormatEvents, NameUse } from "../format/walk-format";
import type { JsonNode } from "../json/json-node";
import type { Motion } from "../motion/motion";
import type { PlayedSequence } from "../motion/played-sequence";
import type { DeformRuns } from "../motion/run";
import type { Ignore, RequiredNames } from "../protocol/config";
import type { EnginesInUse } from "../protocol/engine";
import type { Observation } from "../protocol/played";
import type { BaselineEntry, Fix, Moment, Severity, Span } from "../protocol/problem";
import type { FormatVersion } from "../protocol/version";
import type { Segment } from "../rig/curves";
import type { DeformTimeline } from "../rig/deform";
import type { DrawOrderChange } from "../rig/draw-order";
import type { Animation, Attachment, Constraint, Rig } from "../rig/rig";
import type { SequenceTimeline } from "../rig/sequence";
import type { Timeline } from "../rig/timelines";
import type { Triangles } from "../rig/triangles";
import type { Vertices } from "../rig/vertices";
import type { TextEncoding } from "../sniff/text-encoding";

/** What a fault does in a runtime. The preview leaves out whatever "breaks", at any severity that the user has set. */
export type Effect = "breaks" | "misplays" | "harmless";

/** A suspicion loads, but is probably a slip. Reports call it a hint. */
export type Level = Severity | "suspicion";

/** What the reference says of a rule. A report may depart from its usual severity and effect. */
export interface RuleInfo {
	readonly code: string;
	readonly severity: Level;
	readonly effect: Effect;
	readonly what: string;
	readonly why: string;
	readonly example: RuleExample;
}

export interface RuleExample {
	readonly bad: string;
	readonly good: string;
	/** Where the two go in a small rig. A test puts them there, and expects this rule's problem and then none. */
	readonly at?: string;
	/** 4.2 unless given. */
	readonly version?: FormatVersion;
	/** JSON unless given. A test tries "spine-atlas" beside a 64 × 32 image named flag.png. */
	readonly language?: string;
}

export interface Rule extends RuleInfo {
	readonly check: Checks<RigSubjects, RuleContext> &
		Checks<KeySubjects, KeyContext> &
		Checks<MotionSubjects, MotionContext> &
		Checks<PlayedSubjects, PlayedContext> &
		Checks<AtlasSubjects, AtlasContext>;
}

/** One tier of checks: the subjects that a rule can ask to be shown, and what it is given beside each. */
export type Checks<Subjects, Context> = {
	readonly [Hook in keyof Subjects]?: (subject: Subjects[Hook], context: Context) => void;
};

export interface Reporter {
	readonly report: (report: Report) => void;
}

export interface RigSubjects extends Omit<FormatEvents, "name" | "foreignCurve"> {
	declaration: NameUse;
	/** A reference to an attachment. */
	attachmentKey: NameUse;
	/** A reference to anything else, which the rig does not have. */
	unknownName: NameUse;
	/**
	 * On every check, so it must be quick. `setup` and `constraint` are shown again after any edit to the setup. The rest
	 * may rely on another part only through the rig's outline or a `Premise`.
	 */
	file: CheckOptions;
	/** Last of all, and only when there are any: how many findings are of another version's spelling. */
	otherVersionFindings: number;
	setup: Rig;
	constraint: Constraint;
	attachment: Attachment;
	/** One with vertices of its own, so no link. */
	mesh: Attachment;
	linkedMesh: Attachment;
	/** The `sequence` of a region, a mesh or a link, whatever it holds. */
	imageSequence: { readonly attachment: Attachment; readonly node: JsonNode };
	vertices: Vertices;
	/** Those that are weights, and fit. */
	weightedVertices: Vertices;
	/** Those of a path, a clip or a bounding box. */
	undrawnVertices: Vertices;
	triangles: Triangles;
	animation: Animation;
	timeline: Timeline;
	/** One of a constraint of any kind. */
	constraintTimeline: Timeline;
	deform: DeformTimeline;
	sequence: SequenceTimeline;
	drawOrder: DrawOrderChange;
}

export interface RuleContext extends Reporter {
	readonly rig: Rig;
}

/** What is judged by a timeline's keys alone, so that even an error outlives an edit to the setup. */
export interface KeySubjects {
	/** One whose times do not rise from key to key, or start below 0. */
	unorderedTimeline: Timeline;
	/** Each key that has a key after it, and a curve that is a 4.x array of the right length. */
	bezierSegment: Segment;
	/** The same for any other curve, but for "stepped". */
	otherSegment: Segment;
}

export interface KeyContext extends Reporter {
	readonly rig: Pick<Rig, "version" | "header">;
}

/**
 * What is judged with the whole animation in view. It is shown again after an edit to that animation or to the setup,
 * so a verdict must not depend on another animation.
 */
export interface MotionSubjects {
	motion: Motion;
	timelineInMotion: Timeline;
	deformInMotion: DeformRuns;
	sequenceInMotion: PlayedSequence;
}

export interface MotionContext extends RuleContext {
	readonly motion: Motion;
}

/** What an official runtime was seen to do, under `check --play` or in the preview. */
export type PlayedSubjects = { [Seen in Observation as Seen["kind"]]: Seen };

export interface PlayedContext extends RuleContext {
	/** Undefined for the setup pose. */
	readonly motion: Motion | undefined;
}

export interface AtlasSubjects {
	atlas: MeantAtlas;
	atlasPage: AtlasPage;
	atlasRegion: AtlasRegion;
}

export interface AtlasContext extends Reporter {
	readonly atlas: MeantAtlas;
	/** By page name. */
	readonly images: ReadonlyMap<string, PageImage>;
	readonly encoding: TextEncoding;
	/** The rigs that use the atlas, as far as they are known. */
	readonly users: readonly AtlasUser[];
}

export interface AtlasUser {
	readonly version: FormatVersion;
	readonly regions: ReadonlySet<string>;
}

/** Functions here run only for the problems that are shown, so a hundred thousand faults cost little. */
export interface Report {
	/** The value that a person must change, or a stretch of text that is not one. */
	readonly at: JsonNode | Span;
	/** "name" when a member's name is the fault. */
	readonly part?: "name" | "value";
	/** Tells apart several faults that one rule finds at one place. */
	readonly about?: string;
	readonly message: string | (() => string);
	readonly severity?: Level;
	readonly effect?: Effect;
	/** True when it may only follow from another fault. The user is not told, but the preview still takes care. */
	readonly followsOn?: boolean;
	/** True when the text is garbled, so that nothing else found in it is worth telling. */
	readonly hidesOthers?: boolean;
	/** Problems of these codes inside these values follow from this one, which is told in their place and as gravely. */
	readonly explains?: { readonly within: readonly JsonNode[]; readonly codes: readonly string[] };
	readonly related?: { readonly at: JsonNode | Span; readonly message: string };
	readonly moment?: Moment;
	/** Raises the severity, and adds a sentence to the message, by the engines in use. */
	readonly engines?: EngineFault;
	/** Of several, the likeliest comes first. */
	readonly fix?: () => Fix | readonly Fix[] | undefined;
}

/** What spine-csharp and spine-cpp do with the value. */
export interface EngineFault {
	readonly outcomes: Outcomes;
	/** What they fail on, when "it" would not say: "a number in quotes". */
	readonly on?: string;
	/** True when the Spine editor itself writes this. */
	readonly isExported?: boolean;
}

export interface CheckOptions {
	readonly art?: Art;
	/** Those that a game may load the rig with instead. */
	readonly otherAtlases?: readonly NamedAtlas[];
	readonly encoding?: TextEncoding;
	/** The user's own severities, by code. */
	readonly severities?: ReadonlyMap<string, Severity | "off">;
	/** Those items of the config's `ignore` that apply to this file. */
	readonly ignore?: readonly Ignore[];
	/** Problems to leave out, since they were there before. With "all", `baselined` lists the file's own. */
	readonly baseline?: readonly BaselineEntry[] | "all";
	readonly required?: readonly RequiredNames[];
	/** The runtime that the project uses, and what says so. */
	readonly runtime?: { readonly version: string; readonly source: "option" | "config" | "package" };
	readonly engines?: EnginesInUse;
	/** False when something else reports the syntax errors. */
	readonly syntax?: boolean;
	/** False when nobody will read the fixes, which are then not worked out. */
	readonly fixes?: boolean;
	/** Lists this many problems, where that is more than the usual cap. */
	readonly mostProblems?: number;
	/** "judged" leaves out the motion of the animations that `judgeMotion` has not got through yet. */
	readonly motion?: "all" | "judged";
}
