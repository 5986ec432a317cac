import * as v from "valibot";
import { listed, quote } from "../base/wording";
import type { Refusal } from "../protocol/intents";
import type { Refactoring } from "./refactoring";
import { REFACTORINGS } from "./registry";

/** The refactoring that an intent from outside asks for, and its fields. Those that the schema lacks are ignored. */
export function readIntent(
	intent: unknown,
	schemaOf: (refactoring: Refactoring) => v.GenericSchema<unknown, Record<string, unknown>> = ({ schema }) => schema,
): { readonly refactoring: Refactoring; readonly fields: Record<string, unknown> } | Refusal {
	const head = v.safeParse(HEAD, intent, PARSING);
	if (!head.success) return refusalOf(head.issues[0]);
	const refactoring = head.output.kind;
	// Some languages write null for a field that they leave out.
	const given = Object.entries(head.output).filter(([name, value]) => {
		const schema = refactoring.schema.entries[name];
		return value !== null || schema?.type !== "optional" || v.is(schema, null);
	});
	const body = v.safeParse(schemaOf(refactoring), Object.fromEntries(given), PARSING);
	return body.success ? { refactoring, fields: body.output } : refusalOf(body.issues[0]);
}

const BY_KIND = Object.fromEntries(REFACTORINGS.map((refactoring) => [refactoring.kind, refactoring]));
const HEAD = v.looseObject({
	kind: v.pipe(
		v.picklist(Object.keys(BY_KIND)),
		v.transform((kind) => BY_KIND[kind] as Refactoring),
	),
});

const PARSING: v.Config<v.GenericIssue> = {
	abortEarly: true,
	message({ type, expected }): string {
		// A choice is expected as ("a" | "b").
		const choices = expected?.match(/"[^"]*"/g);
		return choices ? listed(choices, "or") : (WANTED[(expected ?? type).toLowerCase()] ?? String(expected));
	},
};

const WANTED: Readonly<Record<string, string>> = {
	string: "a string",
	number: "a finite number",
	finite: "a finite number",
	boolean: "true or false",
	array: "an array",
	object: "an object",
};

function refusalOf(issue: v.GenericIssue): Refusal {
	const { input, received, message } = issue;
	const path = v.getDotPath(issue);
	if (path === null) return { refusal: 'An intent must be an object with a "kind".' };
	if (input === undefined) return { refusal: `The intent needs the field ${quote(path)}.` };
	const found = typeof input === "string" ? quote(input) : (WANTED[received.toLowerCase()] ?? received);
	return { refusal: `The field ${quote(path)} must be ${message}, but is ${found}.` };
}
