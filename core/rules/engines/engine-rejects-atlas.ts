import type { AtlasField, AtlasPage, AtlasWord } from "../../atlas/atlas";
import { FILTERS, FORMATS, fieldOf } from "../../atlas/fields";
import { capitalised, quote } from "../../base/wording";
import type { Span } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { nearestName } from "../../text/nearest-name";
import { changeWord, rewrite } from "../art/atlas-fixes";
import { writePageSize } from "../art/atlas-missing-page-size";
import { isOnlyFor38 } from "../art/atlas-stray-space";
import type { AtlasContext, Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineRejectsAtlas: Rule = {
	code: "engine-rejects-atlas",
	severity: "warning",
	effect: "harmless",
	what: "An atlas has something that only the JavaScript readers forgive: a byte order mark, lines that end in a lone carriage return, a space after a name or a word, `filter: linear`, an unknown `format`, or a 3.8 page without a size.",
	why: "The C# reader looks words up by their exact spelling. The C++ reader trims nothing from the end of a line.",
	example: {
		bad: "flag.png\nsize: 64, 32\nfilter: linear, Linear\nflag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nfilter: Linear, Linear\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlas({ text }, { encoding, report }): void {
			if (encoding === "utf-8-bom") {
				const message = "The file starts with a byte order mark. Save it as UTF-8 without one.";
				report({ at: { start: 0, end: 1 }, ...onlyIn({ cpp: "throws" }, { on: "the mark" }), message });
			}
			const loneReturns = Array.from(text.matchAll(/\r(?!\r*(?:\n|$))/g), ({ index }) => index);
			const edits = loneReturns.map((start) => ({ start, end: start + 1, text: "\n" }));
			if (!edits[0]) return;
			report({
				at: edits[0],
				...onlyIn({ cpp: "throws" }),
				message: "This line ends in a carriage return alone.",
				fix: () => ({ title: "End the lines with line feeds", safe: true, edits }),
			});
		},
		atlasPage(page, context): void {
			checkPageName(page.name, context);
			checkPageSize(page, context);
			for (const field of page.fields) {
				if (field.name.text === "format") checkFormat(field, context);
				if (field.name.text === "filter") checkFilters(field, context);
				checkSpaces(field, context);
			}
		},
		atlasRegion({ name, fields }, context): void {
			checkRegionName(name, context);
			for (const field of fields) checkSpaces(field, context);
		},
	},
};

function checkPageName(name: AtlasWord, { atlas: { text }, users, report }: AtlasContext): void {
	let start = name.start;
	while (/[ \t]/.test(text.charAt(start - 1))) start--;
	const at = { start, end: spacesFrom(name.end, text).end };
	if (at.end - at.start === name.text.length) return;
	const csharpKeepsSpaces = users.length === 0 || users.some(({ version }) => TRAITS.oldAtlasReader[version]);
	const hasTrailing = at.end > name.end;
	if (!csharpKeepsSpaces && !hasTrailing) return;
	report({
		at,
		...onlyIn({ ...(csharpKeepsSpaces && { csharp: "throws" }), ...(hasTrailing && { cpp: "throws" }) }),
		message: "The image's name has a space beside it.",
		fix: () => rewrite(at, name.text, "Remove the space", true),
	});
}

/** From 4.0 such a space is a fault in JavaScript too, and has a rule of its own. */
function checkRegionName(name: AtlasWord, { atlas, users, report }: AtlasContext): void {
	const trimmed = name.text.trim();
	if (trimmed === name.text || !isOnlyFor38(users) || atlas.regions.has(trimmed)) return;
	if (!users.some(({ regions }) => regions.has(trimmed))) return;
	report({
		at: name,
		...onlyIn({ csharp: "throws", ...(/\s$/.test(name.text) && { cpp: "throws" }) }),
		message: "The region's name has a space beside it.",
		fix: () => rewrite(name, trimmed, "Remove the space", !users.some(({ regions }) => regions.has(name.text))),
	});
}

/** So is this. */
function checkPageSize(page: AtlasPage, context: AtlasContext): void {
	if (fieldOf(page, "size") || !isOnlyFor38(context.users)) return;
	context.report({
		at: page.name,
		...onlyIn({ cpp: "crashes" }, { on: "that" }),
		message: `The page ${quote(page.name.text)} has no size.`,
		fix: () => writePageSize(page, context),
	});
}

function checkFormat({ values: [value] }: AtlasField, { report }: AtlasContext): void {
	if (!value || FORMATS.includes(value.text)) return;
	const otherCase = FORMATS.find((format) => format.toLowerCase() === value.text.toLowerCase());
	report({
		at: value,
		...onlyIn({ csharp: "throws" }),
		message: `${quote(value.text)} is not a pixel format, such as "RGBA8888".`,
		fix: () => changeWord(value, otherCase ?? nearestName(value.text, FORMATS) ?? "RGBA8888", otherCase !== undefined),
	});
}

function checkFilters({ values }: AtlasField, { report }: AtlasContext): void {
	for (const value of values.slice(0, 2)) {
		const meant = capitalised(value.text);
		if (meant === value.text || !FILTERS.includes(meant)) continue;
		report({
			at: value,
			...onlyIn({ csharp: "throws", cpp: "misreads" }, { on: quote(value.text) }),
			message: `The editor writes ${quote(meant)}.`,
			fix: () => changeWord(value, meant, true),
		});
	}
}

/** spine-cpp compares a word together with the spaces after it. A number ends at the first of them. */
function checkSpaces({ name, values }: AtlasField, { atlas: { text }, report }: AtlasContext): void {
	for (const word of [name, ...values]) {
		const spaces = spacesFrom(word.end, text);
		if (spaces.end === spaces.start || !/^(?!false$|none$)[a-z]/i.test(word.text)) continue;
		report({
			at: word,
			...onlyIn({ cpp: "misreads" }),
			message: `${quote(word.text)} has a space after it.`,
			fix: () => rewrite(spaces, "", "Remove the space", true),
		});
	}
}

function spacesFrom(start: number, text: string): Span {
	let end = start;
	while (text[end] === " " || text[end] === "\t") end++;
	return { start, end };
}
