import type { Span } from "../protocol/problem";
import type { Rig } from "../rig/rig";

export interface Lens extends Span {
	readonly animation: string;
}

const MAX_LENSES = 2_000;

/** The names of the animations that start a line. In minified text, all their lenses would crowd onto one. */
export function findLenses({ animations, json: { source } }: Rig): Lens[] {
	return animations.all.slice(0, MAX_LENSES).flatMap(({ name, node: { nameSpan } }) => {
		const startsLine = nameSpan && /[\r\n][ \t]*$/.test(source.slice(nameSpan.start - DEEPEST_INDENT, nameSpan.start));
		return startsLine ? [{ ...nameSpan, animation: name }] : [];
	});
}

const DEEPEST_INDENT = 64;
