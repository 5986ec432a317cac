import { ENCODING_FAULTS, garbledAt } from "../../sniff/text-encoding";
import type { SourceText } from "../../text/source-text";
import type { Report, Rule } from "../rule";

export const fileEncoding: Rule = {
	code: "file-encoding",
	severity: "error",
	effect: "breaks",
	what: "A skeleton or an atlas is not saved as UTF-8, or a skeleton starts with a byte order mark.",
	why: "Games read both as UTF-8. The mark is a syntax error to the JSON loader, and other encodings garble the text.",
	example: { bad: "UTF-8 with BOM, UTF-16 LE, Windows 1252", good: "UTF-8", language: "text" },
	check: {
		file({ encoding = "utf-8" }, { rig, report }): void {
			if (encoding !== "utf-8") report(faultOf(rig.json.source, encoding));
		},
		atlas({ text }, { encoding, report }): void {
			// The runtimes trim the mark off an atlas's first line.
			if (encoding !== "utf-8" && encoding !== "utf-8-bom") report(faultOf(text, encoding));
		},
	},
};

function faultOf(text: SourceText | string, encoding: keyof typeof ENCODING_FAULTS): Report {
	const garbled = garbledAt(text, encoding);
	const start = garbled ?? 0;
	const message = `The file ${ENCODING_FAULTS[encoding]}`;
	return { at: { start, end: start + 1 }, message, hidesOthers: garbled !== undefined };
}
