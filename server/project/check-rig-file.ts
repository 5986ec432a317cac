import { type CheckOptions, garbledAt, RigAnalysis } from "../../core";
import type { Surroundings } from "./find-surroundings";
import type { Findings } from "./findings";

/** The one check behind both the editor and the command line. */
export function checkRigFile(
	document: RigAnalysis,
	{ config, art, runtime }: Surroundings,
	file: Pick<CheckOptions, "encoding" | "syntax">,
): Findings {
	// A garbled atlas would seem to lack regions. The fault is its own, and is reported there.
	const isGarbled = art.kind === "atlas" && garbledAt(art.atlas.text, art.encoding) !== undefined;
	const options = { art: isGarbled ? undefined : art, runtime, severities: config.severities, ...file };
	return {
		source: document.source,
		...document.check(options),
		recheck: (text) => new RigAnalysis(text).check(options).problems,
	};
}
