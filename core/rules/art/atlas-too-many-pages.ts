import { MAX_PAGES } from "../../atlas/art";
import type { Rule } from "../rule";

export const atlasTooManyPages: Rule = {
	code: "atlas-too-many-pages",
	severity: "warning",
	effect: "harmless",
	what: "An atlas has more than 1,000 pages.",
	why: "Rigscope does not look for the images of later pages, so one that is missing or of another size goes unnoticed.",
	example: { bad: "1,001 pages in one atlas", good: "Several atlases, or larger pages", language: "text" },
	check: {
		atlas({ pages }, { report }): void {
			const at = pages[MAX_PAGES]?.name;
			if (!at) return;
			report({ at, message: `Of these ${pages.length} pages, only the first ${MAX_PAGES} have their images checked.` });
		},
	},
};
