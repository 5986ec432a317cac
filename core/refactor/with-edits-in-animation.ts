import { memoised } from "../base/memoised";
import { lastAtOrBefore } from "../base/numbers";
import { editedText, isWithin } from "../json/edited-text";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";
import { isSamePlace, partsIn, textOfAnimation } from "../rig/animation-parts";
import type { Animation, AnimationPart, Rig } from "../rig/rig";
import { withEditedAnimation } from "../rig/update-rig";
import { editsBetween } from "../text/edits-between";

/**
 * The rig that edits within one animation would leave, at the cost of that animation alone. Nothing for other edits, or
 * when the animation would not be clean JSON.
 *
 * It is for checking and showing, not for editing: that animation is read from a text of its own, while `json` and all
 * other parts are the original's, along with what is cached on them.
 */
export function withEditsInAnimation(rig: Rig, edits: readonly TextEdit[]): Rig | undefined {
	const animation = animationAround(rig, edits);
	const node = animation && cleanAnimationIn(readAfresh(animation, editedText(animation.node, edits)));
	return node && withEditedAnimation(rig, node);
}

/**
 * The same, at the cost of only those parts of a long animation that the edits touch. The others are the original's
 * too, and are empty in the animation's `node`, so read it through its `parts`.
 */
export function withEditsInParts(rig: Rig, edits: readonly TextEdit[], read = readAfresh): Rig | undefined {
	const animation = animationAround(rig, edits);
	if (!animation) return undefined;
	// A slider takes its animation as a whole.
	const isPlayed = rig.constraintsByKind.slider.all.some(
		({ node }) => node.member("animation")?.string === animation.name,
	);
	const edited = !isPlayed && editedParts(rig, animation, edits, read);
	if (!edited) return withEditsInAnimation(rig, edits);
	return { ...rig, animations: rig.animations.map((old) => (old === animation ? edited : old)) };
}

/** The same for a step of a drag, which scans only what differs from the step before. It is good until the next. */
export function withTrialInParts(rig: Rig, edits: readonly TextEdit[]): Rig | undefined {
	return withEditsInParts(rig, edits, (animation, body) => {
		const [last, text] = [lastTrials.get(animation), textOfAnimation(animation.name, body)];
		if (last) for (const edit of editsBetween(last.text, text)) last.json.edit(edit);
		const json = last?.json ?? new JsonDocument(text);
		lastTrials.set(animation, { json, text });
		return json;
	});
}

const lastTrials = new WeakMap<Animation, { readonly json: JsonDocument; readonly text: string }>();

function readAfresh({ name }: Animation, body: string): JsonDocument {
	return new JsonDocument(textOfAnimation(name, body));
}

function editedParts(
	rig: Rig,
	animation: Animation,
	edits: readonly TextEdit[],
	read: typeof readAfresh,
): Animation | undefined {
	const { name, node: whole } = animation;
	if (!animation.parts) return undefined;
	const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
	const starts = sorted.map(({ start }) => start);
	const emptied = animation.parts.flatMap((part) => {
		const { start, end, kind } = part.node;
		const isTouched = (sorted[lastAtOrBefore(starts, end - 1)]?.end ?? 0) > start;
		return isTouched || (kind !== "object" && kind !== "array") ? [] : { start, end, text: emptyText(part.node), part };
	});
	const changes: (TextEdit & { readonly part?: AnimationPart })[] = [...sorted, ...emptied];
	const untouched = new Map<number, AnimationPart>();
	let [text, copied] = ["", whole.start];
	for (const change of changes.sort((a, b) => a.start - b.start || a.end - b.end)) {
		if (change.start < copied) return undefined;
		text += whole.source.slice(copied, change.start);
		if (change.part) untouched.set(text.length, change.part);
		text += change.text;
		copied = change.end;
	}
	const node = cleanAnimationIn(read(animation, text + whole.source.slice(copied, whole.end)));
	const parts = node && partsIn(node, rig.version);
	if (!node || !parts) return undefined;
	let found = 0;
	const merged = parts.map((part) => {
		const original = untouched.get(part.node.start - node.start);
		if (!original || !isSamePlace(original.node, part.node)) return part;
		found++;
		return original;
	});
	return found === untouched.size ? { name, node, parts: merged } : undefined;
}

/** A rule may ask which timelines another part has. */
const emptyText = memoised((part: JsonNode) => `{${part.members().map(({ name }) => `${JSON.stringify(name)}:0`)}}`);

function cleanAnimationIn(json: JsonDocument): JsonNode | undefined {
	const [node, ...others] = json.root.members().flatMap((section) => section.members());
	return json.errors.length === 0 && json.repeatedMembers.length === 0 && others.length === 0 ? node : undefined;
}

function animationAround(rig: Rig, edits: readonly TextEdit[]): Animation | undefined {
	if (edits.length === 0) return undefined;
	return rig.animations.all.find(({ node: { start, end } }) => edits.every((it) => isWithin(it, { start, end })));
}
