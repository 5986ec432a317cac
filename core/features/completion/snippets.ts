import { outcomesIn } from "../../format/engine-needs";
import type { Field, ObjectType, TimelineKind, ValueType } from "../../format/types";
import { staysOnOneLine } from "../../json/print-layout";
import type { FormatVersion } from "../../protocol/version";

/** Values that a new object starts with, by field, in place of the defaults. */
export type Presets = ReadonlyMap<string, number | string>;

/** Writes one snippet in LSP's syntax, numbering its tab stops in the order that they are written. */
export class SnippetWriter {
	private stops = 0;

	constructor(
		private readonly version: FormatVersion,
		private readonly startingValue: (owner: ObjectType, field: Field) => Field["default"],
	) {}

	/** A tab stop, with the text that it starts as. */
	stop(initial = ""): string {
		return `\${${++this.stops}:${escapeSnippet(initial)}}`;
	}

	value(type: ValueType, initial?: number | string | boolean): string {
		switch (type.kind) {
			case "number":
				return this.stop(String(initial ?? 0));
			case "boolean":
				// Nobody writes a flag to give it its default.
				return this.stop(String(initial !== true));
			case "color":
				return `"${this.stop(String(initial ?? "ffffffff"))}"`;
			case "choice": {
				// The editor lists these itself, and goes on to the next stop once one is picked.
				const values = new Set([String(initial ?? type.values[0]), ...type.values]);
				return `"\${${++this.stops}|${[...values].join(",")}|}"`;
			}
			case "curve":
				return this.stop('"stepped"');
			case "numbers":
				return `[ ${this.stop()} ]`;
			case "list":
				if (type.timeline) return `[\n${indented(this.key(type.timeline))}\n]`;
				return type.item.kind === "name" ? `[ "${this.stop()}" ]` : `[\n\t${this.stop()}\n]`;
			case "object":
				return type.holds || type.requiredFields.length + type.fieldsForEngines.length === 0
					? `{\n\t${this.stop()}\n}`
					: this.object(type);
			case "map":
			case "union":
				return `{\n\t${this.stop()}\n}`;
			default:
				return `"${this.stop(type.kind === "text" ? JSON.stringify(initial ?? "").slice(1, -1) : "")}"`;
		}
	}

	/** An object with its tag, its required fields and those in `also`. */
	object(type: ObjectType, also: readonly string[] = [], presets: Presets = new Map()): string {
		const isWanted = ({ name, required, type: value, default: initial, engines }: Field): boolean =>
			name === "type"
				? tagOf(value) !== initial
				: required === true || outcomesIn(engines?.absent, this.version) !== undefined || also.includes(name);
		const fields = [...type.fields[this.version].values()].filter(isWanted);
		const members = fields.map((field) =>
			field.name === "type" ? `"type": "${tagOf(field.type)}"` : `"${field.name}": ${this.field(type, field, presets)}`,
		);
		if (members.length === 0) return `{ ${this.stop()} }`;
		const holdsContainer = fields.some((field) => ["list", "map", "numbers"].includes(field.type.kind));
		if (staysOnOneLine("object", members.length, holdsContainer)) return `{ ${members.join(", ")} }`;
		return `{\n${indented(members.join(",\n"))}\n}`;
	}

	/** A key with its time and the fields that it is there to set, but for any that it inherits. */
	key({ key, channels }: TimelineKind, time = 0, inherited: readonly string[] = []): string {
		const keyed = channels.flatMap(({ field }) => field ?? []);
		const own = [...key.fields[this.version].values()].filter(({ name, cosmetic, renamedTo }) =>
			keyed.length > 0 ? keyed.includes(renamedTo ?? name) : !cosmetic && !/^(curve|c\d)$/.test(name),
		);
		const names = own.map(({ name }) => name).filter((name) => !inherited.includes(name));
		return this.object(key, ["time", ...names], new Map([["time", time]]));
	}

	/** The value of one field of an object. */
	field(owner: ObjectType, field: Field, presets?: Presets): string {
		return this.value(field.type, presets?.get(field.name) ?? this.startingValue(owner, field));
	}
}

export function escapeSnippet(text: string): string {
	return text.replace(/[$}\\]/g, "\\$&");
}

/** For an editor that has no snippets: the text with each tab stop as it starts. */
export function withoutTabStops(snippet: string): string {
	const syntax = /\\(.)|\$\{\d+:((?:\\.|[^\\}])*)\}|\$\{\d+\|([^,|]*)[^|]*\|\}/g;
	return snippet.replace(syntax, (_, escaped?: string, initial?: string, firstChoice?: string) => {
		return escaped ?? firstChoice ?? withoutTabStops(initial ?? "");
	});
}

function tagOf(type: ValueType): string | undefined {
	return type.kind === "choice" ? type.values[0] : undefined;
}

function indented(text: string): string {
	return text.replace(/^/gm, "\t");
}
