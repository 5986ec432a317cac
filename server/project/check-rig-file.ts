import { type CheckOptions, RigAnalysis, sniff } from "../../core";
import type { CheckedFile } from "./checked-file";
import type { Surroundings } from "./find-surroundings";
import type { AtlasFile } from "./read-atlas";

/** The one check behind both the editor and the command line. */
export function checkRigFile(
	document: RigAnalysis,
	{ config, asked, art, otherAtlases, engines, runtime }: Surroundings,
	file: Pick<CheckOptions, "encoding" | "baseline" | "syntax" | "motion" | "fixes">,
): CheckedFile {
	const options = {
		art: art.kind === "atlas" && isGarbled(art) ? undefined : art,
		otherAtlases: otherAtlases.filter((other) => !isGarbled(other)),
		runtime,
		engines,
		severities: config.severities,
		...asked,
		...file,
	};
	return {
		source: document.source,
		...document.check(options),
		recheck: (text) =>
			new RigAnalysis(text).check({ ...options, mostProblems: Math.floor(text.length / TEXT_PER_FIX) }).problems,
	};
}

/** Each pass of fixes checks the whole text, so with a fixed cap their time would grow with the square of its size. */
const TEXT_PER_FIX = 50;

/** A garbled atlas would seem to lack regions. The fault is its own, and is reported there. */
function isGarbled({ atlas, encoding }: AtlasFile): boolean {
	return sniff.garbledAt(atlas.text, encoding) !== undefined;
}
