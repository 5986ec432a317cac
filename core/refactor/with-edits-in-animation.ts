import { memoised } from "../base/memoised";
import { lastAtOrBefore } from "../base/numbers";
import { editedText, isWithin } from "../json/edited-text";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";
import { isSamePlace, partsIn, textOfAnimation } from "../rig/animation-parts";
import type { Animation, AnimationPart, Rig } from "../rig/rig";
import { withEditedAnimation } from "../rig/update-rig";
import { applyEdits, growthBy } from "../text/apply-edits";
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
	const node = animation && cleanAnimationIn(readAfresh(animation, edits));
	return node && withEditedAnimation(rig, animation, node);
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
	return { ...rig, animations: rig.animations.replaced(animation, edited) };
}

/** The same for a step of a drag, which scans only what differs from the step before. It is good until the next. */
export function withTrialInParts(rig: Rig, edits: readonly TextEdit[]): Rig | undefined {
	return withEditsInParts(rig, edits, (animation, changes) => {
		const last = lastTrials.get(animation);
		if (last) for (const edit of editsSince(last.changes, changes, animation)) last.json.edit(edit);
		const json = last?.json ?? readAfresh(animation, changes);
		lastTrials.set(animation, { json, changes });
		return json;
	});
}

/** Edits to an animation, in the order of the text. */
type Changes = readonly TextEdit[];

const lastTrials = new WeakMap<Animation, { readonly json: JsonDocument; readonly changes: Changes }>();

function readAfresh({ name, node }: Animation, edits: readonly TextEdit[]): JsonDocument {
	return new JsonDocument(textOfAnimation(name, editedText(node, edits)));
}

/** From the text that `readAfresh` gives for some changes to that for others. It reads only where those differ. */
function editsSince(before: Changes, after: Changes, { name, node }: Animation): TextEdit[] {
	const isSame = (one: TextEdit | undefined, other: TextEdit | undefined): boolean =>
		one?.start === other?.start && one?.end === other?.end && one?.text === other?.text;
	const most = Math.min(before.length, after.length);
	let [lead, tail] = [0, 0];
	while (lead < most && isSame(before[lead], after[lead])) lead++;
	while (lead + tail < most && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
	const [old, now] = [before.slice(lead, before.length - tail), after.slice(lead, after.length - tail)];
	if (old.length + now.length === 0) return [];
	const start = Math.min(old[0]?.start ?? node.end, now[0]?.start ?? node.end);
	const written = node.source.slice(start, Math.max(old.at(-1)?.end ?? 0, now.at(-1)?.end ?? 0));
	const growth = before.slice(0, lead).reduce((sum, it) => sum + growthBy(it), 0);
	const base = textOfAnimation(name, "").lastIndexOf(":") + 1 + (start - node.start) + growth;
	const edits = editsBetween(applyEdits(written, old, start), applyEdits(written, now, start));
	return edits.map((edit) => ({ ...edit, start: base + edit.start, end: base + edit.end }));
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
	let [length, copied] = [0, whole.start];
	for (const change of changes.sort((a, b) => a.start - b.start || a.end - b.end)) {
		if (change.start < copied) return undefined;
		length += change.start - copied;
		if (change.part) untouched.set(length, change.part);
		length += change.text.length;
		copied = change.end;
	}
	const node = cleanAnimationIn(read(animation, changes));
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
