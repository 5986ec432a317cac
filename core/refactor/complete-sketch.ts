import { CONSTRAINT_KINDS } from "../format/types";
import type { InputQuestion, Intent, Question, Refusal, Sketch } from "../protocol/intents";
import type { Span } from "../protocol/problem";
import { addressOf, allAttachments } from "../rig/attachments";
import type { Declared } from "../rig/declarations";
import { type Attachment, declarationsOf, nounOf, type Rig } from "../rig/rig";
import { subtreeOf } from "./bones/hierarchy";
import { offersAnywhere, offersAt } from "./offers";

/** The intent that a sketch has become, or the next thing to ask. `cursor` puts the edits that suit it first. */
export function completeSketch(
	rig: Rig,
	sketch: Sketch,
	cursor?: Span,
): { intent: Intent } | { question: Question } | Refusal {
	if (!sketch.ask) {
		const offers = [...(cursor ? offersAt(rig, cursor) : []), ...offersAnywhere(rig)].filter(
			(it) => it.sketch.kind === sketch.kind,
		);
		const choices = [...new Map(offers.map((it) => [it.label, it])).values()];
		const [first] = choices;
		if (!first)
			return {
				refusal:
					sketch.kind === "upgrade"
						? `Spine ${rig.version} is the newest version that Rigscope knows.`
						: "There is no such edit.",
			};
		if (choices.length === 1 && first.sketch.ask?.length) return completeSketch(rig, first.sketch);
		return { question: { prompt: "Which edit?", choices } };
	}
	const field = sketch.ask.find((name) => sketch[name] === undefined);
	// Each edit tests its own fields, as it must for any client's intent.
	if (field === undefined) return { intent: sketch as unknown as Intent };
	const input = INPUTS.get(field);
	if (input) return { question: { ...input, field, sketch } };
	const { prompt, options } = optionsFor(rig, sketch, field);
	if (options.length === 0) return { refusal: `${prompt} The rig has none to choose from.` };
	const choices = options.map(({ value, ...shown }) => ({ ...shown, sketch: { ...sketch, [field]: value } }));
	return { question: { prompt, choices } };
}

const INPUTS = new Map<string, Pick<InputQuestion, "prompt" | "expects">>([
	["name", { prompt: "Its name", expects: "text" }],
	["scale", { prompt: "How many times as long it is to take: 2 is half the speed", expects: "number" }],
	["from", { prompt: "Where the span starts, in seconds", expects: "number" }],
	["to", { prompt: "Where the span ends, in seconds", expects: "number" }],
	["vertex", { prompt: "The vertex, counted from 0", expects: "number" }],
	[
		"between",
		{ prompt: "The two vertices of an edge, or the three of a triangle, counted from 0", expects: "numbers" },
	],
]);

interface Option {
	readonly label: string;
	readonly description?: string;
	readonly value: unknown;
}

function optionsFor(rig: Rig, sketch: Sketch, field: string): { prompt: string; options: Option[] } {
	const names = (all: readonly Declared[]): Option[] => all.map(({ name }) => ({ label: name, value: name }));
	const attachments = (): Attachment[] => allAttachments(rig);
	const bone = sketch.kind === "moveBone" ? rig.bones.get(String(sketch.bone)) : undefined;
	switch (field) {
		case "animation":
			return { prompt: "Which animation?", options: names(rig.animations.all) };
		case "slot":
			return { prompt: "Which slot?", options: names(rig.slots.all) };
		case "bone":
			return sketch.kind === "moveBone"
				? { prompt: "Which bone?", options: names(rig.bones.all.filter(({ parent }) => parent)) }
				: { prompt: "Which bone carries it?", options: names(rig.bones.all) };
		case "parent": {
			const below = bone && subtreeOf(rig, bone);
			return {
				prompt: "Which bone is its parent?",
				options: names(rig.bones.all.filter((it) => !below?.has(it) && it !== bone?.parent)),
			};
		}
		case "before": {
			const all: readonly Declared[] = bone ? rig.bones.all.slice((bone.parent?.index ?? 0) + 1) : rig.slots.all;
			const places = [...names(all), { label: bone ? "At the end" : "In front of all", value: null }];
			// Before itself or before the next is where it is already.
			const own = all.findIndex(({ name }) => name === (bone?.name ?? sketch.slot));
			return {
				prompt: bone ? "Before which bone?" : "Just behind which slot?",
				options: own < 0 ? places : places.toSpliced(own, 2),
			};
		}
		case "mesh":
			return {
				prompt: "Which mesh?",
				options: attachments()
					.filter(({ kind }) => kind === "mesh")
					.map((it) => attachmentOption(it, addressOf(it))),
			};
		default: {
			const named = (["bone", "slot", "skin", "animation", "event", ...CONSTRAINT_KINDS] as const).flatMap((kind) =>
				declarationsOf(rig, kind).all.map(({ name }) => ({
					label: name,
					description: nounOf(kind),
					value: { kind, name },
				})),
			);
			const inSkins = attachments().map((it) => attachmentOption(it, { kind: "attachment", ...addressOf(it) }));
			return { prompt: "Which part?", options: [...named, ...inSkins] };
		}
	}
}

function attachmentOption({ key, slot, skin }: Attachment, value: unknown): Option {
	return { label: key, description: `in slot ${slot}, skin ${skin.name}`, value };
}
