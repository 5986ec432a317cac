import * as v from "valibot";
import { listed, quote } from "../base/wording";
import type { Refusal } from "../protocol/intents";
import { suggesting } from "../rules/did-you-mean";
import { nearestName } from "../text/nearest-name";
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

/** In a script, a field that the intent does not have is a slip. An editor may be newer than its server, and is not asked. */
export function refuseUnknownField(intent: unknown): Refusal | undefined {
	const head = v.safeParse(HEAD, intent);
	if (!head.success) return undefined;
	const { kind: refactoring, ...fields } = head.output;
	return unknownField([refactoring.schema], fields, "");
}

/** What valibot's schemas have in them. */
interface Shape extends v.GenericSchema {
	readonly entries?: v.ObjectEntries;
	readonly item?: Shape;
	readonly wrapped?: Shape;
	readonly options?: readonly (Shape | string)[];
}

function unknownField(schemas: readonly Shape[], value: unknown, path: string): Refusal | undefined {
	if (typeof value !== "object" || value === null) return undefined;
	const shapes = schemas.flatMap((schema) => shapesFor(schema, value));
	const known = Array.isArray(value) ? [] : shapes.flatMap(({ entries = {} }) => Object.entries(entries));
	const items = Array.isArray(value) ? shapes.flatMap(({ item }) => item ?? []) : [];
	for (const [name, inner] of Object.entries(value)) {
		const own = known.flatMap(([field, schema]) => (field === name ? schema : []));
		if (known.length > 0 && own.length === 0) {
			const names = [...new Set(known.map(([field]) => field))];
			const help = suggesting(nearestName(name, names)) || ` The fields are ${listed(names.map(quote), "and")}.`;
			return { refusal: `The intent has no field ${quote(path + name)}.${help}` };
		}
		const refusal = unknownField([...own, ...items], inner, `${path}${name}.`);
		if (refusal) return refusal;
	}
	return undefined;
}

/** Of a choice of shapes, the one that the value has, or else all. */
function shapesFor(schema: Shape, value: object): Shape[] {
	if (schema.wrapped) return shapesFor(schema.wrapped, value);
	const options = schema.options?.filter((option) => typeof option !== "string") ?? [schema];
	const fitting = options.length > 1 && options.find((option) => v.is(option, value));
	return fitting ? [fitting] : options;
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
