import { memoised } from "../base/memoised";
import { quote } from "../base/wording";
import type { JsonNode } from "../json/json-node";
import { nearestNameAmong } from "../text/nearest-name";
import { changeTo, renameTo } from "./fixes";
import type { Report } from "./rule";

/** A report on a name that is not among `candidates`, with the nearest of them suggested and offered as a fix. */
export function didYouMean(at: JsonNode, part: "name" | "value", sentence: string, candidates: Candidates): Report {
	const written = part === "name" ? at.name : (at.string ?? "");
	const nearest = (): string | undefined => nearestAmong(candidates)(written);
	return {
		at,
		part,
		message: () => sentence + suggesting(nearest(), written),
		fix: () => {
			const name = nearest();
			if (name === undefined) return undefined;
			return part === "name" ? renameTo(at, name, false) : changeTo(at, name, false);
		},
	};
}

/** Declarations, or anything whose keys are the names. It must not change afterwards. */
type Candidates = { names(): Iterable<string> } | { keys(): Iterable<string> };

/** A name that is being typed in its declaration is unknown in hundreds of places at once. */
export const nearestAmong = memoised((candidates: Candidates) =>
	nearestNameAmong("names" in candidates ? candidates.names() : candidates.keys()),
);

export function suggesting(name: string | undefined, written = ""): string {
	if (name === undefined) return "";
	// macOS stores "é" in a file's name as two characters. The two names then look the same.
	if (name.normalize() === written.normalize()) return ` ${quote(name)} looks alike, but is in another Unicode form.`;
	return ` Did you mean ${quote(name)}?`;
}
