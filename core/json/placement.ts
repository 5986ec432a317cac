import type { SourceText } from "../text/source-text";
import type { Tape } from "./tape";

/** A tape, and where its text now lies in the document. */
export interface Placement {
	readonly tape: Tape;
	readonly source: SourceText;
	toDocument(position: number): number;
	/** Where to read an entry that is marked as replaced. That one may be marked in its turn. */
	replacement(entry: number): PlacedEntry | undefined;
	replacedEntries(): readonly number[];
}

export interface PlacedEntry {
	readonly placement: Placement;
	readonly entry: number;
}
