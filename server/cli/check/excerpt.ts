import type { SourceText } from "../../../core";
import type { Span } from "../../../core/protocol/problem";

/** A problem's first line, cut down to what fits a terminal. */
export interface Excerpt {
	readonly before: string;
	readonly marked: string;
	readonly after: string;
}

export function excerptOf({ start, end }: Span, source: SourceText): Excerpt {
	// One character more than is shown tells whether the line goes on.
	const lineStart = start - source.positionAt(start).character;
	const before = source.slice(Math.max(lineStart, start - BEFORE - 1), start);
	const [rest = ""] = source.slice(start, Math.min(source.length, start + FROM_START + 1)).split(/[\r\n]/, 1);
	const shown = rest.length > FROM_START ? `${rest.slice(0, FROM_START).replace(/\p{Surrogate}$/u, "")}…` : rest;
	return {
		before: before.length > BEFORE ? `…${before.slice(1).replace(/^\p{Surrogate}/u, "")}` : before.trimStart(),
		marked: shown.slice(0, end - start),
		after: shown.slice(end - start).trimEnd(),
	};
}

const BEFORE = 44;
const FROM_START = 56;
