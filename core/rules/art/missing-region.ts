import { asMeant } from "../../atlas/as-meant";
import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { reportMissingArt } from "./report-missing-art";

export const missingRegion: Rule = {
	code: "missing-region",
	severity: "error",
	effect: "breaks",
	what: "The atlas has no region for an attachment, or for a frame of its sequence. The region's name is the attachment's `path`, else its `name`, else its key.",
	why: 'The loader throws "Region not found", and loads nothing.',
	example: { bad: '"flag": { "path": "prop/flag", … }', good: '"flag": { "path": "props/flag", … }', language: "text" },
	check: {
		file({ art }, context): void {
			if (art?.kind !== "atlas" || asMeant(art.atlas).damage) return;
			reportMissingArt(
				asMeant(art.atlas).regionNames,
				context,
				(names) => `${quote(art.fileName)} has no region ${names}.`,
			);
		},
	},
};
