import { groupBy } from "../../base/group-by";
import { rounded } from "../../base/numbers";
import { listed, quote } from "../../base/wording";
import { fieldMeantBy } from "../../format/fields";
import { placeInside, placeOf } from "../../format/place-of";
import type { Field, ListType, MapType, ObjectType, UnionType, ValueType } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import type { Span } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import { attachmentsInSlot } from "../../rig/attachments";
import { attachmentAround } from "../../rig/packed-number";
import { imageOf } from "../../rig/regions";
import { nounOf, type Rig } from "../../rig/rig";
import { describeField, describeType } from "../hover/describe-field";
import { type Cursor, cursorAt, isClosedString, otherMember } from "./cursor";
import { namesInScope, suitsTarget } from "./names-in-scope";
import { escapeSnippet, type Presets, SnippetWriter } from "./snippets";
import { inheritedDelay, startingValue } from "./starting-value";

export interface Suggestion {
	readonly label: string;
	readonly kind: "field" | "value" | "name" | "region" | "snippet";
	/** What typing finds it by, where that is not just its label. */
	readonly foundBy?: readonly string[];
	readonly detail?: string;
	/** Markdown. */
	readonly doc?: string;
	/** In LSP's snippet syntax. Empty for a suggestion that only points elsewhere, and removes what was typed. */
	readonly snippet: string;
}

/** Each suggestion replaces the span. */
export interface Completions extends Span {
	readonly suggestions: readonly Suggestion[];
	/** Where a comma must be added before the span, whichever is chosen. */
	readonly missingComma: number | undefined;
}

/** The images that a rig can draw, by region name, with their sizes where those are known. */
export type Regions = ReadonlyMap<string, { readonly width: number; readonly height: number } | undefined>;

/** What can be written at `position`, in this version and this place. */
export function complete(rig: Rig, position: number, regions: Regions = new Map()): Completions | undefined {
	const cursor = cursorAt(rig.json, position);
	const type = cursor && placeOf(cursor.container, rig.version)?.type;
	if (!cursor || !type) return undefined;
	const context = { ...cursor, rig, regions };
	const suggestions = cursor.part === "name" ? members(type, context) : values(type, context);
	const comma = cursor.next === "" || ",:]}".includes(cursor.next) ? "" : ",";
	const { span, missingComma } = cursor;
	// An editor leaves a snippet once an edit reaches past its tab stop, which ends inside the quotes.
	const keepsQuotes =
		cursor.part === "value" &&
		comma === "" &&
		isClosedString(rig.json.source, span) &&
		suggestions.every(({ snippet }) => /^".*"$/.test(snippet));
	if (keepsQuotes) {
		const inside = suggestions.map((it) => ({ ...it, snippet: it.snippet.slice(1, -1) }));
		return { start: span.start + 1, end: span.end - 1, missingComma, suggestions: inside };
	}
	const whole = suggestions.map((it) => ({ ...it, snippet: it.snippet && it.snippet + comma }));
	return { ...span, missingComma, suggestions: whole };
}

interface Context extends Cursor {
	readonly rig: Rig;
	readonly regions: Regions;
}

function members(type: ValueType, context: Context): Suggestion[] {
	if (type.kind === "map") return type.name.declares ? newMembers(type, context) : namedMembers(type, context);
	if (type.kind === "object") return fields(type, context);
	// Until its `type` is known, that is all that can be said of an object.
	const [variant] = type.kind === "union" ? type.variants.values() : [];
	const tag = variant && fields(variant, context).find(({ label }) => label === "type");
	if (type.kind !== "union" || !tag) return [];
	const values = [...type.variants.keys()];
	return [{ ...tag, ...member("type", context, (writer) => writer.value({ kind: "choice", values })) }];
}

/** Those that the object lacks. Each is also found by what other versions call it. */
function fields(type: ObjectType, context: Context): Suggestion[] {
	const { rig, container } = context;
	const own = type.fields[rig.version];
	const foreign = type.allFields.filter(({ name }) => !own.has(name));
	const foreignByCounterpart = groupBy(foreign, (field) => counterpartOf(field, type, rig.version));
	const suggestions: Suggestion[] = [];
	const pointers: Suggestion[] = [];
	for (const field of own.values()) {
		if (field.name === "$schema" || !suitsTarget(rig, container, field)) continue;
		const otherNames = foreignByCounterpart.get(field)?.map(({ name }) => name);
		const inPlaceOf = otherNames && `in place of ${listed(otherNames.map(quote), "and")}`;
		const written = otherMember(context, field.name);
		if (!written) {
			suggestions.push({
				...member(field.name, context, (writer) => writer.field(type, field)),
				kind: "field",
				foundBy: otherNames && [field.name, ...otherNames],
				detail: describeType(field.type) + (inPlaceOf ? `, ${inPlaceOf}` : ""),
				doc: describeField(field, rig.version),
			});
		} else if (otherNames && type.holds && context.next !== ":") {
			const line = rig.json.source.positionAt(written.start).line + 1;
			const label = `use ${quote(field.name)} at line ${line}`;
			const doc = describeField(field, rig.version);
			pointers.push({ label, kind: "field", foundBy: otherNames, detail: inPlaceOf, doc, snippet: "" });
		}
	}
	return [...suggestions, ...pointers];
}

/** This version's field for one of another version: the same under a new name, or else the one that its advice names. */
function counterpartOf({ name, elsewhere }: Field, type: ObjectType, version: FormatVersion): Field | undefined {
	const named = elsewhere?.match(/\w+(?=["/])/)?.[0];
	return fieldMeantBy(type, name, version) ?? type.fields[version].get(named ?? "");
}

function namedMembers({ name: type, value }: MapType, context: Context): Suggestion[] {
	return namesInScope(context.rig, type, context).map((name) => ({
		...member(name, context, (writer) => writer.value(value)),
		kind: "name",
		detail: nounOf(type.of),
	}));
}

/** A new event, animation or attachment. */
function newMembers({ name, value }: MapType, context: Context): Suggestion[] {
	const { rig, container, regions } = context;
	const named = (label: string, write: (writer: SnippetWriter) => string): Suggestion[] => {
		const writer = writerAt(context);
		const snippet = `"${writer.stop("name")}": ${write(writer)}`;
		return context.next === ":" ? [] : [{ label: `new ${label}`, kind: "snippet", snippet }];
	};
	if (value.kind !== "union") return named(name.of, (writer) => writer.value(value));
	const region = value.variants.get(value.implied ?? "");
	const keys = new Set([...attachmentsInSlot(rig, container.name).keys(), ...regions.keys()]);
	const drawn = [...keys].filter((key) => !otherMember(context, key) && (regions.has(key) || !container.member(key)));
	return [
		...[...value.variants.values()].flatMap((variant) => named(variant.noun, (writer) => writer.object(variant))),
		...drawn.map((key): Suggestion => {
			const size: Presets = new Map(Object.entries(regions.get(key) ?? {}));
			const suggestion = member(key, context, (writer) => (region ? writer.object(region, [], size) : ""));
			return { ...suggestion, kind: "region", detail: regions.has(key) ? "atlas region" : "key in another skin" };
		}),
	];
}

/** A member that already has its colon keeps its value. */
function member(
	name: string,
	context: Context,
	value: (writer: SnippetWriter) => string,
): Pick<Suggestion, "label" | "snippet"> {
	const quoted = escapeSnippet(JSON.stringify(name));
	return { label: name, snippet: context.next === ":" ? quoted : `${quoted}: ${value(writerAt(context))}` };
}

function writerAt(context: Context): SnippetWriter {
	const { rig } = context;
	return new SnippetWriter(
		rig.version,
		(owner, field) => sizeOfImage(context, field) ?? startingValue(rig, context, owner, field),
	);
}

/** The `width` or the `height` of the image that the attachment at the cursor draws. */
function sizeOfImage({ rig, container, regions }: Context, { name }: Field): number | undefined {
	if (name !== "width" && name !== "height") return undefined;
	const attachment = attachmentAround(rig, container);
	const [region] = (attachment && imageOf(attachment)?.regions) ?? [];
	return region === undefined ? undefined : regions.get(region)?.[name];
}

function values(outer: ValueType, context: Context): Suggestion[] {
	const { rig, container, node, regions } = context;
	const union = node?.key === "type" ? unionOf(container, rig) : undefined;
	if (union) return strings(union.variants.keys(), "value");
	if (outer.kind === "list" && outer.item.kind !== "name") return newItems(outer, context);
	const type = outer.kind === "list" ? outer.item : node && placeInside(outer, node, rig.version)?.type;
	switch (type?.kind) {
		case "name":
			return type.declares ? [] : strings(namesInScope(rig, type, context), "name", nounOf(type.of));
		case "choice":
			return strings(type.values, "value");
		case "curve":
			return strings(["stepped"], "value");
		case "boolean":
			return ["true", "false"].map((label) => ({ label, kind: "value", snippet: label }));
		case "text": {
			const namesImage = (node?.key === "path" || node?.key === "name") && attachmentAround(rig, container);
			return namesImage ? strings(regionPaths(regions, container), "region", "atlas region") : [];
		}
		default:
			return [];
	}
}

/** A sequence's path is its regions' names without their numbers. */
function regionPaths(regions: Regions, attachment: JsonNode): Iterable<string> {
	if (attachment.member("sequence")?.kind !== "object") return regions.keys();
	return new Set([...regions.keys()].filter((name) => /\d$/.test(name)).map((name) => name.replace(/\d+$/, "")));
}

function unionOf(object: JsonNode, rig: Rig): UnionType | undefined {
	const outer = object.parent && placeOf(object.parent, rig.version)?.type;
	const type = outer?.kind === "list" ? outer.item : outer?.kind === "map" ? outer.value : undefined;
	return type?.kind === "union" ? type : undefined;
}

/** A new key, bone, slot, skin or constraint. */
function newItems({ item, timeline }: ListType, context: Context): Suggestion[] {
	const { rig, container, span } = context;
	const snippet = (type: ObjectType, text: string): Suggestion => ({
		label: `new ${type.noun}`,
		kind: "snippet",
		snippet: text,
	});
	const previous = container.items().findLast((other) => other.kind === "object" && other.end <= span.start);
	if (timeline) {
		const frame = previous ? Math.round((previous.member("time")?.number ?? 0) * rig.header.fps) + 1 : 0;
		const time = rounded(frame / rig.header.fps);
		return [snippet(timeline.key, writerAt(context).key(timeline, time, inheritedDelay(context) ? ["delay"] : []))];
	}
	const types = item.kind === "union" ? [...item.variants.values()] : item.kind === "object" ? [item] : [];
	// Two constraints with one order would not both run.
	const order = rig.constraints.reduce((most, { node }) => Math.max(most, node.member("order")?.number ?? 0), -1) + 1;
	const also = ["order", "attachments", ...(previous ? ["parent"] : [])];
	return types.map((type) => snippet(type, writerAt(context).object(type, also, new Map([["order", order]]))));
}

function strings(names: Iterable<string>, kind: Suggestion["kind"], detail?: string): Suggestion[] {
	return Array.from(names, (label) => ({ label, kind, detail, snippet: escapeSnippet(JSON.stringify(label)) }));
}
