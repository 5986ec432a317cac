import type { SourceText } from "../text/source-text";
import type { Tape } from "./tape";

/** A tape, and where its text now lies in the document. */
export interface Placement {
	readonly tape: Tape;
	readonly source: SourceText;
	toDocument(position: number): number;
	/** The newer scan of an entry that is marked as replaced. */
	replacement(entry: number): Placement | undefined;
	replacedEntries(): number[];
}
