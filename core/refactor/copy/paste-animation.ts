import * as v from "valibot";
import { groupBy } from "../../base/group-by";
import { pointerOf } from "../../base/pointer";
import { quote } from "../../base/wording";
import { placeOf } from "../../format/place-of";
import { plainValue } from "../../json/plain-value";
import { PASTE_ANIMATION, type PasteFields, type PasteOutlook } from "../../protocol/copying";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { Animation, Rig } from "../../rig/rig";
import { labelOf, timelinesOf } from "../../rig/timelines";
import { brokenAt, fixFirst } from "../broken-at";
import { someNames } from "../names";
import { defineRefactoring } from "../refactoring";
import { runAtOnce, type Staged } from "../staged";
import { Counterparts, describeMissing, refuseMap } from "./counterparts";
import { isInSpan, pathOf, placeKeys, type TimeSpan } from "./place-keys";
import { readSource } from "./read-source";
import { type Translated, Translator } from "./translate";
import { nested, type Placed, writeAt } from "./write-at";

export const pasteAnimation = defineRefactoring({
	kind: "pasteAnimation",
	title: "Paste Animation",
	summary:
		"Copies animations, timelines or a span of keys from another skeleton, with deform keys carried by geometry.",
	schema: PASTE_ANIMATION,
	plan,
});

/** What a paste would find no counterpart for. */
export function pasteOutlook(rig: Rig, intent: unknown): PasteOutlook | Refusal {
	const fields = v.safeParse(PASTE_ANIMATION, intent);
	if (!fields.success) return { refusal: "These are not copied keys." };
	const [fault] = rig.json.errors;
	const paste = fault ? fixFirst(rig, fault, fault.message) : runAtOnce(translateAll(rig, fields.output));
	return "refusal" in paste
		? paste
		: { animations: [...rig.animations.names()], missing: paste.translator.parts.missing };
}

function* plan(rig: Rig, fields: PasteFields): Staged<IntentResult> {
	if (fields.as === "") return { refusal: "The animation needs a name." };
	const paste = yield* translateAll(rig, fields);
	if ("refusal" in paste) return paste;
	const { animations, translator, losses } = paste;
	const span = spanOf(fields);
	const isWhole = !span && !fields.timelines;
	const existing = animations.flatMap(({ name }) => rig.animations.get(name) ?? []);
	const section = rig.json.root.member("animations");
	const broken = brokenAt(rig, [
		section?.kind === "object" ? undefined : section?.fullSpan,
		...(isWhole ? [] : existing.map(({ node }) => node)),
	]);
	if (broken) return broken;

	const leftOut = [...translator.parts.missing.map(describeMissing), ...translator.misfits];
	const lost = [...leftOut, ...losses];
	const isInVain = animations.every(({ timelines }) => timelines.length === 0) && (lost.length > 0 || !isWhole);
	if (isInVain || (fields.strict && lost.length > 0)) return refusalFor(lost, isInVain);
	const placed = animations.flatMap((it) => (isWhole ? placeWhole(rig, it) : placePart(rig, it, span)));
	const edits = writeAt(rig.json.root, placed);
	const replaced = existing.filter(({ node }) => isWhole && edits.some(({ start }) => start === node.start));
	return {
		title: `Paste ${isWhole ? "" : "keys into "}${someNames(animations.map(({ name }) => name))}`,
		edits,
		sideEffects: [
			...replaced.map(({ name }) => `This replaces the animation ${quote(name)} that was there.`),
			...leftOut.map((sentence) => `Left out: ${sentence}`),
			...translator.notices,
			...losses,
		],
		reveal: placed[0] && pointerOf(placed[0].path),
	};
}

function spanOf({ from, to, at }: PasteFields): TimeSpan | undefined {
	if (from === undefined && to === undefined && at === undefined) return undefined;
	return { from: from ?? 0, to: to ?? Number.POSITIVE_INFINITY, shift: at === undefined ? 0 : at - (from ?? 0) };
}

function refusalFor(leftOut: readonly string[], isInVain: boolean): Refusal {
	if (leftOut.length === 0) return { refusal: "There are no keys to paste." };
	const more = leftOut.length > MOST_REASONS ? [`There are ${leftOut.length - MOST_REASONS} more.`] : [];
	const verdict = isInVain ? "None of the keys has a place in this rig." : "Some keys cannot be copied as they are.";
	return { refusal: [verdict, ...leftOut.slice(0, MOST_REASONS), ...more].join(" ") };
}

const MOST_REASONS = 8;

interface PastedAnimation {
	/** In the target. */
	readonly name: string;
	readonly original: Animation;
	readonly timelines: readonly Translated[];
}

function placeWhole(rig: Rig, { name, original, timelines }: PastedAnimation): Placed {
	const sections = groupBy(placeKeys(rig, timelines, undefined), ({ path }) => path[0]);
	const members = original.node.members().flatMap((node): Placed[] => {
		// Its colour in the editor, and whatever a project's own tools have put there.
		const isSetting = node.kind === "string" || !placeOf(node, rig.version);
		return isSetting ? [{ path: [node.name], value: () => plainValue(node) }] : (sections.get(node.name) ?? []);
	});
	return { path: ["animations", name], value: () => nested(members) };
}

function placePart(rig: Rig, { name, timelines }: PastedAnimation, span: TimeSpan | undefined): Placed[] {
	// 3.8 has two spellings of "drawOrder", and reads only one.
	const sections = rig.animations.get(name)?.node.members() ?? [];
	const spelt = (group: string): string =>
		sections.find((section) => section.name.toLowerCase() === group.toLowerCase())?.name ?? group;
	return placeKeys(rig, timelines, span).map(({ path: [group = "", ...inside], ...content }) => ({
		path: ["animations", name, spelt(group), ...inside],
		...content,
	}));
}

interface Paste {
	readonly animations: readonly PastedAnimation[];
	readonly translator: Translator;
	readonly losses: readonly string[];
}

function* translateAll(rig: Rig, fields: PasteFields): Staged<Paste | Refusal> {
	const source = yield* readSource(fields, rig.version);
	if ("refusal" in source) return { refusal: `In the source: ${source.refusal}` };
	if (fields.as !== undefined && source.animations.length > 1) {
		return { refusal: "Only one animation at a time can be pasted under another name." };
	}
	const { root } = rig.json;
	const { map = [] } = fields;
	const refusal = brokenAt(rig, [root.member("bones"), root.member("slots")]) ?? refuseMap(map, source.rig, rig);
	if (refusal) return refusal;
	const translator = new Translator(new Counterparts(source.rig, rig, map));
	const animations: PastedAnimation[] = [];
	for (const original of source.animations) {
		yield;
		const timelines = translateAnimation(original, translator, spanOf(fields));
		if ("refusal" in timelines) return timelines;
		animations.push({ name: fields.as ?? original.name, original, timelines });
	}
	return { animations, translator, losses: source.losses };
}

/** Where two timelines come to one place, the one that was mapped there wins over the one that only has the name. */
function translateAnimation(
	animation: Animation,
	translator: Translator,
	span: TimeSpan | undefined,
): Translated[] | Refusal {
	const byPath = new Map<string, Translated>();
	for (const timeline of timelinesOf(translator.parts.source, animation)) {
		const keys = timeline.keys.filter(({ time }) => !span || isInSpan(time, span));
		const translated = keys.length > 0 ? translator.translate(timeline, keys) : undefined;
		if (!translated) continue;
		if ("refusal" in translated) return translated;
		const isFolder = timeline.kind.name === "drawOrderFolder";
		const path = isFolder ? timeline.node.pointer : JSON.stringify(pathOf(translated));
		const rival = byPath.get(path);
		const isMapped = timeline.target.some((name, at) => name !== translated.target[at]);
		const [winner, loser] = rival && !isMapped ? [rival, translated] : [translated, rival];
		if (loser) {
			const [lost, won] = [loser, winner].map((it) => quote(labelOf(it.timeline)));
			translator.misfits.add(`Timeline ${lost} gives way to ${won}, which is mapped to its place.`);
		}
		byPath.set(path, winner);
	}
	return [...byPath.values()];
}
