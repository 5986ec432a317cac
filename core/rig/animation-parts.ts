import { placeInside } from "../format/place-of";
import { ANIMATION } from "../format/table/animation";
import type { ValueType } from "../format/types";
import { LARGE_SECTION } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";
import type { AnimationPart } from "./rig";
import { ancestry } from "./timelines";

/** Nothing for an animation of ordinary length, which is quicker to check whole. */
export function partsOf(animation: JsonNode, version: FormatVersion): AnimationPart[] | undefined {
	if (animation.end - animation.start <= LARGE_SECTION) return undefined;
	const inside = (node: JsonNode, type: ValueType): AnimationPart[] =>
		node.members().flatMap((member) => {
			const inner = placeInside(type, member, version)?.type;
			if (inner?.kind === "map") return inside(member, inner);
			return inner?.kind === "object" || inner?.kind === "list" ? { node: member, type: inner } : [];
		});
	return inside(animation, ANIMATION);
}

/** The parts once `section` has been scanned again: only those that it is in, or that are in it, are new. */
export function partsAfterEdit(
	parts: readonly AnimationPart[] | undefined,
	section: JsonNode,
	version: FormatVersion,
): AnimationPart[] | undefined {
	const edited = `${section.pointer}/`;
	const isUntouched = (path: string): boolean => !path.startsWith(edited) && !edited.startsWith(path);
	const before = new Map(parts?.map((part) => [part.node.pointer, part]));
	return partsOf(ancestry(section)[1] ?? section, version)?.map((part) => {
		const { pointer } = part.node;
		return (isUntouched(`${pointer}/`) && before.get(pointer)) || part;
	});
}
