import type { AtlasField, AtlasRegion, AtlasWord } from "../../atlas/atlas";
import { type FieldShape, fieldOf, PAGE_FIELDS, REGION_FIELDS } from "../../atlas/fields";
import { capitalised, counted, listed, quote } from "../../base/wording";
import { nearestName } from "../../text/nearest-name";
import type { Reporter, Rule } from "../rule";
import { changeWord, rewrite } from "./atlas-fixes";

export const atlasInvalidValue: Rule = {
	code: "atlas-invalid-value",
	severity: "error",
	effect: "misplays",
	what: "A field has too few values or one of the wrong kind, or a region has a size of 0. Too many values are a warning.",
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
		atlasRegion(region, { report }): void {
			for (const field of region.fields) checkField(field, REGION_FIELDS.get(field.name.text), report);
			checkArea(region, report);
		},
	},
};

type Report = Reporter["report"];

function checkField(field: AtlasField, shape: FieldShape | undefined, report: Report): void {
	if (!shape) return;
	const name = field.name.text;
	const values = field.values.slice(0, shape.names.length);
	const given = values.filter(({ text }) => text !== "").length;
	const needs = (): string =>
		`${quote(name)} takes ${counted(shape.names.length, "value")} (${shape.names.join(", ")})`;
	if (given < shape.names.length) {
		report({ at: field, message: `${needs()}, but has ${given}.` });
		return;
	}
	if (field.values[shape.names.length]?.text) {
		// The spare one may be any of them, as when a decimal comma splits a number.
		report({ at: field, severity: "warning", message: `${needs()}, but has more; the rest is ignored.` });
	}
	for (const value of values) {
		if (typeof shape.allowed === "string") checkNumber(name, value, shape.allowed, report);
		else checkWord(name, value, shape.allowed, report);
	}
}

/** The runtimes scale an attachment by its region's size before the packer stripped its blank edges. */
function checkArea(region: AtlasRegion, report: Report): void {
	if (region.width && region.height && region.originalWidth && region.originalHeight) return;
	const packed = fieldOf(region, "bounds") ?? fieldOf(region, "size");
	const original = fieldOf(region, "offsets") ?? fieldOf(region, "orig");
	const sides = [
		["width", region.width, packed],
		["height", region.height, packed],
		["original width", region.originalWidth, original],
		["original height", region.originalHeight, original],
	] as const;
	const [side, , at] = sides.find(([, size]) => size === 0) ?? [];
	if (!at) return;
	const dividesByZero = region.originalWidth === 0 || region.originalHeight === 0;
	report({
		at,
		severity: dividesByZero ? "error" : "warning",
		message: `The ${side} of ${quote(region.name.text)} is 0, so ${dividesByZero ? "its vertices or UVs are NaN" : "nothing is drawn"}.`,
	});
}

function checkNumber(name: string, value: AtlasWord, kind: "integer" | "size", report: Report): void {
	if ((kind === "size" ? /^\+?\d{1,9}$/ : /^[+-]?\d{1,9}$/).test(value.text)) return;
	const expected = kind === "size" ? "whole numbers, 0 or more" : "whole numbers";
	const whole = /^(\d{1,9})\.0*$/.exec(value.text)?.[1];
	const mayBeThousands = value.text.endsWith(".000");
	report({
		at: value,
		message: `${quote(name)} takes ${expected}, not ${quote(value.text)}; a runtime misreads or refuses it.`,
		fix: () => (whole === undefined ? undefined : rewrite(value, whole, "Write a whole number", !mayBeThousands)),
	});
}

const MOST_LISTED = 6;

function checkWord(name: string, value: AtlasWord, allowed: readonly string[], report: Report): void {
	// The runtimes capitalise a filter's name before they look it up.
	if (allowed.includes(value.text) || allowed.includes(capitalised(value.text))) return;
	const nearest = nearestName(
		value.text,
		allowed.filter((word) => !/\d/.test(word)),
	);
	const choices = allowed.length > MOST_LISTED ? [...allowed.slice(0, 3), "the like"] : allowed;
	const safe = nearest?.toLowerCase() === value.text.toLowerCase();
	report({
		at: value,
		message: `${quote(name)} takes ${listed(choices, "or")}, not ${quote(value.text)}.`,
		fix: () => (nearest === undefined ? undefined : changeWord(value, nearest, safe)),
	});
}
