import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { reportMissingArt } from "./report-missing-art";

export const missingImage: Rule = {
	code: "missing-image",
	severity: "warning",
	effect: "harmless",
	what: "A rig with no atlas has no image for an attachment in its `skeleton.images` folder.",
	why: "An atlas that is packed from that folder will lack the region.",
	example: { bad: '"flag": { "path": "prop/flag", … }', good: '"flag": { "path": "props/flag", … }', language: "text" },
	check: {
		file({ art }, context): void {
			if (art?.kind !== "loose") return;
			reportMissingArt(art.files, context, (names) => `The folder ${quote(art.folder)} has no image for ${names}.`);
		},
	},
};
