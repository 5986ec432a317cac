import { placeInside } from "../format/place-of";
import { ANIMATION } from "../format/table/animation";
import type { ValueType } from "../format/types";
import { type JsonNode, pointerOf } from "../json/json-node";
import { LARGE_EDITED_SECTION, LARGE_SECTION } from "../json/placed-scan";
import type { FormatVersion } from "../protocol/version";
import type { Animation, AnimationPart } from "./rig";
import { ancestry } from "./timelines";

/** Nothing for an animation of ordinary length, which is quicker to check whole. */
export function partsOf(
	animation: JsonNode,
	version: FormatVersion,
	large = LARGE_SECTION,
): AnimationPart[] | undefined {
	return animation.end - animation.start > large ? partsIn(animation, version) : undefined;
}

/** In the order of the text. Nothing when a name on the way to them is written twice, even in two spellings. */
export function partsIn(animation: JsonNode, version: FormatVersion): AnimationPart[] | undefined {
	if (animation.has("draworder") && animation.has("drawOrder")) return undefined;
	const parts: AnimationPart[] = [];
	const gather = (node: JsonNode, type: ValueType): boolean =>
		node.kind !== "object" ||
		(!node.hidesMembers &&
			node.members().every((member) => {
				const inner = placeInside(type, member, version)?.type;
				if (isPart(inner)) parts.push({ node: member, type: inner });
				return inner?.kind !== "map" || gather(member, inner);
			}));
	return gather(animation, ANIMATION) ? parts : undefined;
}

export function isPart(type: ValueType | undefined): type is ValueType & { readonly kind: "object" | "list" } {
	return type?.kind === "object" || type?.kind === "list";
}

/** The parts once `section` has been scanned again: only those that it is in, or that were scanned with it, are new. */
export function partsAfterEdit(
	{ parts = [] }: Animation,
	section: JsonNode,
	version: FormatVersion,
): readonly AnimationPart[] | undefined {
	const [, animation = section, ...line] = ancestry(section);
	for (const node of line) {
		const index = parts.findIndex((part) => isSamePlace(part.node, node));
		const edited = parts[index];
		if (edited) return parts.with(index, { node, type: edited.type });
	}
	const before = new Map(parts.map((part) => [pointerOf(part.node), part]));
	return partsOf(animation, version, LARGE_EDITED_SECTION)?.map((part) => {
		const former = before.get(part.node.pointer);
		return former?.node.is(part.node) ? former : part;
	});
}

/** Whether two nodes have one pointer. They may be of different texts. */
export function isSamePlace(one: JsonNode | undefined, other: JsonNode | undefined): boolean {
	return one && other ? one.key === other.key && isSamePlace(one.parent, other.parent) : one === other;
}

/** An animation in a text of its own, under the pointer that it has in a rig. */
export function textOfAnimation(name: string, body: string): string {
	return `{"animations":{${JSON.stringify(name)}:${body}}}`;
}
