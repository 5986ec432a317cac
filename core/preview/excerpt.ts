import { memoised } from "../base/memoised";
import { placeInside } from "../format/place-of";
import { ANIMATION } from "../format/table/animation";
import type { ValueType } from "../format/types";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { type LeftOut, MOST_LEFT_OUT_LISTED } from "../protocol/scene";
import type { Piece } from "../protocol/split-scene";
import { isPart, textOfAnimation } from "../rig/animation-parts";
import type { Animation, Rig } from "../rig/rig";
import { type Copied, copiedWhereChanged, copiedWhole } from "./copied-part";
import type { HarmTo, SetupText } from "./harm";
import type { SafeRig } from "./leave-out-what-breaks";
import { piecesOf, pointerInAnimation } from "./pieces";
import { isUpgraded } from "./scene";

/** A long animation without the parts whose safe form is known. */
export class Excerpt {
	readonly animation: Animation;
	private readonly parts: readonly ExcerptPart[];

	constructor(
		{ name, node, parts = [] }: Animation,
		private readonly rig: Rig,
		private readonly setup: SetupText,
		harmTo: HarmTo,
	) {
		this.parts = parts.map((part) => {
			const { node } = part;
			const harm = harmTo(part);
			if (!isUpgraded(rig) && harm === "none") return { node, known: { pieces: asWritten(node), leftOut: [] } };
			const made = madeSafe.get(node);
			// The setup decides what is cut from a part, but not how it is upgraded.
			if (made && (made.setup === this.setup || (isUncut(made) && harm === "none"))) return { node, known: made };
			if (harm === "direct") return { node, copied: copiedWhole(node) };
			return { node, copied: copiedWhereChanged(part, rig, harm === "none" ? rig.outline : this.setup) };
		});
		const { root } = new JsonDocument(textOfAnimation(name, this.print(node, ANIMATION, this.parts.values())));
		const [copy = node] = root.members().flatMap((section) => section.members());
		this.animation = { name, node: copy };
	}

	/** Puts the known parts back among those that the copy gave. `leftOut` is what the copy could not tell. */
	restore({ rig, leftOut }: SafeRig): SafePart {
		const copy = rig.animations.get(this.animation.name)?.node;
		const membersOf = memoised((node: JsonNode) => new Map(node.members().map((member) => [member.name, member])));
		const pieces = this.parts.flatMap(({ node, known, copied }) => {
			if (known) return known.pieces;
			// The upgrade from 3.8 renames no other part.
			const line = pointerInAnimation(node) === "/draworder" ? ["drawOrder"] : node.path.slice(2);
			const own = line.reduce<JsonNode | undefined>((at, name) => at && membersOf(at).get(`${name}`), copy);
			const inside = `${node.pointer}/`;
			const made = {
				setup: this.setup,
				pieces: own ? copied.restore(own) : [],
				leftOut: leftOut.filter(({ pointer }) => `${pointer}/`.startsWith(inside)),
			};
			// A full list may lack this part's.
			if (leftOut.length < MOST_LEFT_OUT_LISTED) madeSafe.set(node, made);
			return made.pieces;
		});
		return { pieces, leftOut: this.parts.flatMap(({ known }) => known?.leftOut ?? []) };
	}

	/** Meets the parts in their order. Their text is taken from them, since during a drag `node` lacks it. */
	private print(node: JsonNode, type: ValueType, parts: Iterator<ExcerptPart, undefined>): string {
		if (node.kind !== "object") return node.text;
		const members = node.members().flatMap((member) => {
			const inner = placeInside(type, member, this.rig.version)?.type;
			const part = isPart(inner) ? parts.next().value : undefined;
			if (part?.known) return [];
			const text = inner?.kind === "map" ? this.print(member, inner, parts) : (part?.copied ?? member).text;
			return `${JSON.stringify(member.name)}:${text}`;
		});
		return `{${members.join()}}`;
	}
}

/** A part keeps its node until it is edited. */
export const asWritten = memoised((part: JsonNode) => piecesOf(part, pointerInAnimation(part)));

interface SafePart {
	readonly pieces: readonly Piece[];
	readonly leftOut: readonly LeftOut[];
}

function isUncut({ pieces, leftOut }: SafePart): boolean {
	return pieces.length > 0 && leftOut.length === 0;
}

/** What a copy made of each part, and the setup that it had. */
const madeSafe = new WeakMap<JsonNode, SafePart & { readonly setup: SetupText }>();

type ExcerptPart = { readonly node: JsonNode } & (
	| { readonly known: SafePart; readonly copied?: undefined }
	| { readonly known?: undefined; readonly copied: Copied }
);
