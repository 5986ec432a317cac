import type { TextEncoding } from "../../sniff/text-encoding";
import type { Rule } from "../rule";

export const fileEncoding: Rule = {
	code: "file-encoding",
	severity: "error",
	effect: "breaks",
	what: "A skeleton or an atlas is not saved as UTF-8, or a skeleton starts with a byte order mark.",
	why: "Games read both as UTF-8. The mark is a syntax error to the JSON loader, and other encodings garble the text.",
	example: { bad: "UTF-8 with BOM, UTF-16 LE, Windows 1252", good: "UTF-8", language: "text" },
	check: {
		file({ encoding = "utf-8" }, { report }): void {
			if (encoding !== "utf-8") report({ at: FIRST_CHARACTER, message: messageFor(encoding) });
		},
		atlas(_, { encoding, report }): void {
			// The runtimes trim the mark off an atlas's first line.
			if (!encoding.startsWith("utf-8")) report({ at: FIRST_CHARACTER, message: messageFor(encoding) });
		},
	},
};

const FIRST_CHARACTER = { start: 0, end: 1 };

function messageFor(encoding: TextEncoding): string {
	if (encoding === "utf-8-bom") {
		return "The file starts with a byte order mark, which the loader takes for a syntax error. Save it as UTF-8 without one.";
	}
	if (encoding === "windows-1252") {
		return "The file is not valid UTF-8, so a runtime garbles its accented and non-Latin letters. Save it as UTF-8.";
	}
	return "The file is saved as UTF-16, which a game that expects UTF-8 cannot read. Save it as UTF-8.";
}
