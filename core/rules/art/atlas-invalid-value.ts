import type { AtlasField, AtlasWord } from "../../atlas/atlas";
import { type FieldShape, PAGE_FIELDS, REGION_FIELDS } from "../../atlas/fields";
import { capitalised, counted, listed, quote } from "../../base/wording";
import { nearestName } from "../../text/nearest-name";
import type { Reporter, Rule } from "../rule";
import { changeWord, rewrite } from "./atlas-fixes";

export const atlasInvalidValue: Rule = {
	code: "atlas-invalid-value",
	severity: "error",
	effect: "misplays",
	what: "A field has too few values, or one of the wrong kind.",
	why: "The runtimes read NaN, or what an earlier line left behind, and draw the wrong pixels or none.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasPage({ fields }, { report }): void {
			for (const field of fields) checkField(field, PAGE_FIELDS.get(field.name.text), report);
		},
		atlasRegion({ fields }, { report }): void {
			for (const field of fields) checkField(field, REGION_FIELDS.get(field.name.text), report);
		},
	},
};

type Report = Reporter["report"];

function checkField(field: AtlasField, shape: FieldShape | undefined, report: Report): void {
	if (!shape) return;
	const name = quote(field.name.text);
	const values = field.values.slice(0, shape.names.length);
	const given = values.filter(({ text }) => text !== "").length;
	if (given < shape.names.length) {
		const needs = `${counted(shape.names.length, "value")} (${shape.names.join(", ")})`;
		report({ at: field, message: `${name} needs ${needs}, but has ${given}, so a runtime reads a wrong one.` });
		return;
	}
	for (const value of values) {
		if (typeof shape.allowed === "string") checkNumber(name, value, shape.allowed, report);
		else checkWord(name, value, shape.allowed, report);
	}
}

function checkNumber(name: string, value: AtlasWord, kind: "integer" | "size", report: Report): void {
	if ((kind === "size" ? /^\+?\d{1,9}$/ : /^[+-]?\d{1,9}$/).test(value.text)) return;
	const expected = kind === "size" ? "whole numbers, 0 or more" : "whole numbers";
	const whole = /^(\d{1,9})\.0*$/.exec(value.text)?.[1];
	report({
		at: value,
		message: `${name} takes ${expected}, not ${quote(value.text)}; a runtime misreads or refuses it.`,
		fix: () => (whole === undefined ? undefined : rewrite(value, whole, "Write a whole number", true)),
	});
}

function checkWord(name: string, value: AtlasWord, allowed: readonly string[], report: Report): void {
	// The runtimes capitalise a filter's name before they look it up.
	if (allowed.includes(value.text) || allowed.includes(capitalised(value.text))) return;
	const nearest = nearestName(
		value.text,
		allowed.filter((word) => !/\d/.test(word)),
	);
	const safe = nearest?.toLowerCase() === value.text.toLowerCase();
	report({
		at: value,
		message: `${name} takes ${listed(allowed, "or")}, not ${quote(value.text)}; a runtime misreads or refuses it.`,
		fix: () => (nearest === undefined ? undefined : changeWord(value, nearest, safe)),
	});
}
