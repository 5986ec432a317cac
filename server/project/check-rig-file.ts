import { RigDocument } from "../../core/document/rig-document";
import { checkRig } from "../../core/rules/check-rig";
import type { CheckOptions } from "../../core/rules/rule";
import type { Surroundings } from "./find-surroundings";
import type { Findings } from "./findings";

/** The one check behind both the editor and the command line. */
export function checkRigFile(
	document: RigDocument,
	{ config, art, runtime }: Surroundings,
	file: Pick<CheckOptions, "encoding" | "syntax">,
): Findings {
	const options = { art, runtime, severities: config.severities, ...file };
	return {
		source: document.source,
		...checkRig(document, options),
		recheck: (text) => checkRig(new RigDocument(text), options).problems,
	};
}
