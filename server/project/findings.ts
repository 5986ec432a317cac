import type { SourceText } from "../../core";
import type { Problem } from "../../core/protocol/problem";

/** The problems of one file, and the text that their spans refer to. */
export interface Findings {
	readonly source: SourceText;
	readonly problems: readonly Problem[];
	readonly omitted: number;
	/** Checks another text in this file's place, as fixing in several passes must. */
	recheck(text: string): readonly Problem[];
}

export function noFindings(source: SourceText): Findings {
	return { source, problems: [], omitted: 0, recheck: () => [] };
}
