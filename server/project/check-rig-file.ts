import { type CheckOptions, RigAnalysis } from "../../core";
import type { Surroundings } from "./find-surroundings";
import type { Findings } from "./findings";

/** The one check behind both the editor and the command line. */
export function checkRigFile(
	document: RigAnalysis,
	{ config, art, runtime }: Surroundings,
	file: Pick<CheckOptions, "encoding" | "syntax">,
): Findings {
	const options = { art, runtime, severities: config.severities, ...file };
	return {
		source: document.source,
		...document.check(options),
		recheck: (text) => new RigAnalysis(text).check(options).problems,
	};
}
