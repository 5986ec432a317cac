import { RigDocument } from "../document/rig-document";
import { REQUIRED_KINDS, type RequiredNames } from "../protocol/config";
import type { Played } from "../protocol/played";
import type { TextEdit } from "../protocol/problem";
import type { FormatVersion } from "../protocol/version";
import { regionNames } from "../rig/regions";
import type { Origin, Rig } from "../rig/rig";
import { checkRig } from "../rules/check-rig";
import { judgeMotion, unjudgedLength } from "../rules/find-slips";
import { judgePlayed } from "../rules/judge-played";
import type { CheckOptions } from "../rules/rule";
import type { CheckResult } from "../rules/to-problems";
import type { SourceText } from "../text/source-text";

/** core/index.ts does not export this key, so only the facade can reach the document behind an analysis. */
export const DOCUMENT = Symbol("document");

/** The text of one rig, and all that is known of it. Any text will do, however broken. Nothing is read until asked for. */
export class RigAnalysis {
	readonly [DOCUMENT]: RigDocument;

	constructor(text: string, origin?: Origin) {
		this[DOCUMENT] = new RigDocument(text, origin);
	}

	/** The text as it is now, which the spans in every answer refer to. */
	get source(): SourceText {
		return this[DOCUMENT].source;
	}

	get origin(): Origin {
		return this[DOCUMENT].rig.origin;
	}

	/** The format version that the rig is read as. */
	get version(): FormatVersion {
		return this[DOCUMENT].rig.version;
	}

	/** The version that the header names, such as "3.6", which need not be a format that Rigscope knows. */
	get statedVersion(): string | undefined {
		return this[DOCUMENT].rig.header.stated;
	}

	/** `skeleton.images`. The editor writes "" for a project with no such folder. */
	get imageFolder(): string | undefined {
		return this[DOCUMENT].rig.header.images;
	}

	/** How much of the text is animations, in characters. */
	get animationsLength(): number {
		return this[DOCUMENT].rig.animations.all.reduce((sum, { node }) => sum + node.end - node.start, 0);
	}

	/** The names of the images that the rig draws, with each frame of a sequence. */
	regions(): ReadonlySet<string> {
		return regionNames(this[DOCUMENT].rig);
	}

	/** The names that a game's code could ask the rig for. */
	names(): RequiredNames {
		const lists = REQUIRED_KINDS.map((kind) => [kind, [...this[DOCUMENT].rig[kind].names()]] as const);
		return Object.fromEntries(lists.filter(([, names]) => names.length > 0));
	}

	/** Changes the text. What was known of the parts that the edit leaves alone is kept. */
	edit(edit: TextEdit): void {
		this[DOCUMENT].edit(edit);
	}

	/** The rig's problems, each with its fixes. */
	check(options?: CheckOptions): CheckResult {
		return checkRig(this[DOCUMENT], options);
	}

	/**
	 * Takes what a runtime saw in a scene of the text as it is now. `check` includes the problems in that, until the
	 * animation or the setup is edited. False when nothing was wrong in it, now or before.
	 */
	notePlayed(played: Played): boolean {
		return judgePlayed(this[DOCUMENT].rig, played);
	}

	/**
	 * Does the slow part of `check` ahead of it, in short steps, for a caller that must stay responsive. Stop at an edit:
	 * the animations that were finished and that the edit leaves alone stay judged.
	 */
	judgeMotion(): Iterator<void> {
		return judgeMotion(this[DOCUMENT].rig);
	}

	/** How much `judgeMotion` has left to do, in characters of animations. */
	get unjudgedLength(): number {
		return unjudgedLength(this[DOCUMENT].rig);
	}
}

/** Turns a function of the rig inside an analysis into a function of the analysis. */
export function onRig<Rest extends unknown[], Result>(
	answer: (rig: Rig, ...rest: Rest) => Result,
): (analysis: RigAnalysis, ...rest: Rest) => Result {
	return (analysis, ...rest) => answer(analysis[DOCUMENT].rig, ...rest);
}
