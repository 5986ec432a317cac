import { quote } from "../base/wording";
import type { Refusal } from "../protocol/intents";
import { type Conflict, MERGE_LABELS, type Merged, type Settlement, type Side, type Three } from "../protocol/merge";
import type { Origin, Rig } from "../rig/rig";
import { mergeSoundly } from "./merge-soundly";
import type { Inputs } from "./pass";
import { Places } from "./places";
import { inOneVersion, readRigs } from "./read-inputs";
import { retimeNotices } from "./retime-notices";

export interface MergeOptions extends Settlement {
	/** What messages call the three. */
	readonly labels?: Three<string>;
	readonly origins?: Three<Origin | undefined>;
}

/** One rig with the changes that each of two made to `base`, or why there is none. `base` may be empty. */
export function mergeRigs(texts: Three<string>, options: MergeOptions = {}): Merged | Refusal {
	const { labels = MERGE_LABELS, origins, settle = {}, prefer } = options;
	const rigs = readRigs(texts, labels, origins);
	if ("refusal" in rigs) return rigs;
	const { base, ours, theirs } = texts;
	if (ours === base || theirs === base || ours === theirs) {
		return { text: ours === base ? theirs : ours, conflicts: [], settled: [], sideEffects: [] };
	}
	const inputs = inOneVersion(rigs, labels);
	if ("refusal" in inputs) return inputs;
	const choices = new Map(Object.entries(settle));
	// A pointer is into the text that the user was shown, which had nothing settled.
	const shown = choices.size > 0 ? mergeSettled(inputs, () => undefined).conflicts : [];
	const pointers = new Map(shown.map(({ place, pointer }) => [place, pointer]));
	const used = new Set<string>();
	const choiceAt = (place: string): Side | undefined => {
		if (choices.size === 0) return prefer;
		const [own, byPointer] = [atAndAbove(place), atAndAbove(pointers.get(place) ?? place)];
		const names = own.flatMap((name, at) => [byPointer[at] ?? name, name]).filter((name) => choices.has(name));
		for (const name of names) used.add(name);
		const nearest = names.at(-1);
		return nearest === undefined ? prefer : choices.get(nearest);
	};
	const { rig, ...merged } = mergeSettled(inputs, choiceAt);
	// A conflict may go with the settling of another, and was still no mistake to name.
	for (const { place } of shown) choiceAt(place);
	const unused = [...choices.keys()].find((name) => !used.has(name));
	const idle = unused === undefined ? [] : [`There is no conflict at ${quote(unused)} to settle.`];
	const retimed = retimeNotices(inputs.rigs, labels, rig);
	return { ...merged, sideEffects: [...inputs.notices, ...merged.sideEffects, ...retimed, ...idle] };
}

function mergeSettled(inputs: Inputs, choiceAt: (place: string) => Side | undefined): Merged & { readonly rig: Rig } {
	const { rig, clashes, notices } = mergeSoundly(inputs, (place) => choiceAt(place) ?? "ours");
	const places = new Places(rig.json.root);
	const conflicts: Conflict[] = [];
	const settled: (Conflict & { side: Side })[] = [];
	for (const [place, { path, message, values }] of clashes) {
		const present = Object.entries(values).filter(([, value]) => value !== undefined);
		const conflict = { pointer: places.pointerOf(path), place, message, ...Object.fromEntries(present) };
		const side = choiceAt(place);
		if (side) settled.push({ ...conflict, side });
		else conflicts.push(conflict);
	}
	return { rig, text: rig.json.source.toString(), conflicts, settled, sideEffects: [...notices] };
}

/** From the root's down to the pointer itself. */
function atAndAbove(pointer: string): string[] {
	return [...Array.from(pointer.matchAll(/\//g), ({ index }) => pointer.slice(0, index)), pointer];
}
