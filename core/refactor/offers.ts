import * as v from "valibot";
import { quote } from "../base/wording";
import type { SymbolKind } from "../format/types";
import type { Choice, Intent, PartialIntent, Question, Refusal } from "../protocol/intents";
import type { Span } from "../protocol/problem";
import type { Declared } from "../rig/declarations";
import { locate } from "../rig/locate";
import { declarationsOf, type Rig } from "../rig/rig";
import { ancestry } from "../rig/timelines";
import { nameOptions } from "./names";
import { readIntent } from "./read-intent";
import type { CursorContext, Offer, PickList, Refactoring } from "./refactoring";
import { REFACTORINGS } from "./registry";

/** The edits that suit a cursor or a selection. */
export function offersAt(rig: Rig, span: Span): Choice[] {
	const cursor = cursorContext(rig, span);
	return REFACTORINGS.flatMap(
		({ kind, offersAt }) => offersAt?.(rig, cursor).map((it) => choiceOf({ kind }, it)) ?? [],
	);
}

/** The intent that a partial one has become, or the next thing to ask. `cursor` puts the edits that suit it first. */
export function nextStep(
	rig: Rig,
	partial: PartialIntent,
	cursor?: Span,
): { intent: Intent } | { question: Question } | Refusal {
	const read = readIntent(partial, ({ schema }) =>
		v.object({ ...v.partial(v.object(schema.entries)).entries, ...ASKING }),
	);
	if ("refusal" in read) return read;
	const { refactoring, fields } = read;
	if (!partial.ask) {
		const choices = choicesOfEdit(rig, refactoring, partial.topic, cursor);
		if ("refusal" in choices) return choices;
		const only = choices.length === 1 ? choices[0]?.sketch : undefined;
		return only?.ask?.length ? nextStep(rig, only) : { question: { prompt: "Which edit?", choices } };
	}
	const field = partial.ask.find((name) => partial[name] === undefined);
	if (field === undefined) return { intent: partial };
	const entry = Object.hasOwn(refactoring.schema.entries, field) && refactoring.schema.entries[field];
	if (!entry) return { refusal: `The field "ask" names ${quote(field)}, which this kind of intent does not have.` };
	const schema = "wrapped" in entry ? (entry.wrapped as v.GenericSchema) : entry;
	const list = refactoring.choices?.[field]?.(rig, fields, partial.topic) ?? namesFor(rig, schema);
	if (!list) {
		const [prompt = field] = v.getDescription(schema)?.split(/\.(?: |$)/) ?? [];
		const expects = schema.type === "number" ? "number" : schema.type === "array" ? "numbers" : "text";
		return { question: { prompt, expects, field, sketch: partial } };
	}
	const { prompt, options, several } = list;
	if (options.length === 0) return { refusal: `${prompt} The rig has none to choose from.` };
	const choices = options.map(({ value, ...shown }) => ({ ...shown, sketch: { ...partial, [field]: value } }));
	return { question: { prompt, choices, ...(several && { several: field }) } };
}

const ASKING = { ask: v.optional(v.array(v.string())), topic: v.optional(v.string()) };

function choicesOfEdit(rig: Rig, refactoring: Refactoring, topic?: string, span?: Span): Choice[] | Refusal {
	const { kind, title, schema, offersAt, offersAnywhere } = refactoring;
	const required = Object.keys(schema.entries).filter((name) => schema.entries[name]?.type !== "optional");
	const anywhere = offersAnywhere?.(rig, topic) ?? [{ label: title, ask: required, topic }];
	if ("refusal" in anywhere) return anywhere;
	const choices = [...((span && offersAt?.(rig, cursorContext(rig, span))) ?? []), ...anywhere]
		.filter((offer) => topic === undefined || offer.topic === topic)
		.map((offer) => choiceOf({ kind, ...(topic && { topic }) }, offer));
	if (!offersAt || choices.length === 0) return { refusal: "There is no such edit." };
	return [...new Map(choices.map((it) => [it.label, it])).values()];
}

function choiceOf(head: PartialIntent, { label, known, ask = [] }: Offer<Record<string, unknown>>): Choice {
	return { label: ask.length > 0 ? `${label}…` : label, sketch: { ...head, ...known, ask } };
}

/** The list for a field that was declared with `nameOf`. */
function namesFor(rig: Rig, schema: v.GenericSchema): PickList<string> | undefined {
	const { refersTo } = v.getMetadata(schema) as { refersTo?: Exclude<SymbolKind, "attachment"> };
	return refersTo && { prompt: `Which ${refersTo}?`, options: nameOptions(declarationsOf(rig, refersTo).all) };
}

function cursorContext(rig: Rig, { start, end }: Span): CursorContext {
	const [section, entry] = ancestry(rig.json.nodeAt(start));
	const here = <Part extends Declared>(all: readonly Part[]): Part | undefined =>
		all.find(({ node }) => node.is(entry));
	return {
		start: locate(rig, start),
		end: locate(rig, end),
		section: section?.name,
		bone: here(rig.bones.all),
		slot: here(rig.slots.all),
		skin: here(rig.skins.all),
		constraint: here(rig.constraints),
		event: here(rig.events.all),
		animation: here(rig.animations.all),
	};
}
