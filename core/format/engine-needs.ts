import type { FormatVersion } from "../protocol/version";
import { existsIn, type VersionRange } from "./versions";

/**
 * What an engine does with a value that the JavaScript runtimes take, as a message words it. The file still loads where
 * it "misreads", and where it "may crash", which depends on what the game does next.
 */
export type Outcome = "throws" | "crashes" | "misreads" | "may crash";

/** An engine that is left out takes the value. */
export interface Outcomes {
	readonly csharp?: Outcome;
	readonly cpp?: Outcome;
}

type OutcomesByVersion = readonly (Outcomes & VersionRange)[];

/** The ways to give no value, which are all one to the JavaScript runtimes. */
export type Blank = "absent" | "null" | "empty";

/**
 * What spine-csharp and spine-cpp need of a field. One need goes unsaid: spine-csharp casts whatever it reads, and so
 * throws on a value of another JSON type.
 */
export interface EngineNeeds extends Partial<Record<Blank, OutcomesByVersion>> {
	/** spine-csharp takes any value here: always, or unless the event has audio. */
	readonly csharpSkips?: "always" | "without audio";
	/** True when the Spine editor leaves the field out all the same. */
	readonly exportedWithout?: boolean;
}

export const CSHARP_THROWS = [{ csharp: "throws" }] as const;

/** Nothing when every engine of that version takes the value. */
export function outcomesIn(cases: OutcomesByVersion | undefined, version: FormatVersion): Outcomes | undefined {
	return cases?.find((range) => existsIn(range, version));
}
