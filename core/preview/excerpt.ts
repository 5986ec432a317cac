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
import type { Harm, HarmTo, SetupText } from "./harm";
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
			if (made && this.stillHolds(made, harm)) return { node, known: made };
			if (harm === "direct" || harm === "keys") return { node, harm, copied: copiedWhole(node) };
			return { node, harm, copied: copiedWhereChanged(part, rig, harm === "none" ? rig.outline : this.setup) };
		});
		const { root } = new JsonDocument(textOfAnimation(name, this.print(node, ANIMATION, this.parts.values())));
		const [copy = node] = root.members().flatMap((section) => section.members());
		this.animation = { name, node: copy };
	}

	/** Puts the known parts back among those that the copy gave. `leftOut` is what the copy could not tell. */
	restore({ rig, leftOut }: SafeRig): SafePart {
		const copy = rig.animations.get(this.animation.name)?.node;
		const membersOf = memoised((node: JsonNode) => new Map(node.members().map((member) => [member.name, member])));
		const pieces = this.parts.flatMap(({ node, known, copied, harm }) => {
			if (known) return known.pieces;
			// The upgrade from 3.8 renames no other part.
			const line = pointerInAnimation(node) === "/draworder" ? ["drawOrder"] : node.path.slice(2);
			const own = line.reduce<JsonNode | undefined>((at, name) => at && membersOf(at).get(`${name}`), copy);
			const inside = `${node.pointer}/`;
			const made = {
				setup: this.setup,
				harm,
				mayLackCuts: leftOut.length >= MOST_LEFT_OUT_LISTED,
				pieces: own ? copied.restore(own) : [],
				leftOut: leftOut.filter(({ pointer }) => `${pointer}/`.startsWith(inside)),
			};
			madeSafe.set(node, made);
			return made.pieces;
		});
		return { pieces, leftOut: this.parts.flatMap(({ known }) => known?.leftOut ?? []) };
	}

	/** Has the next excerpt copy again each part whose cuts found no room in the list. False when there is none. */
	forgetUnlistedCuts(): boolean {
		const unlisted = this.parts.filter(({ node }) => madeSafe.get(node)?.mayLackCuts);
		for (const { node } of unlisted) madeSafe.delete(node);
		return unlisted.length > 0;
	}

	private stillHolds(made: MadeSafe, harm: Harm): boolean {
		if (made.setup === this.setup) return true;
		// An upgraded copy is checked again, and the setup may then have more cut from it.
		if (harm === "keys") return made.harm === "keys" && !isUpgraded(this.rig);
		// The setup decides what else is cut from a part, but not how it is upgraded.
		return harm === "none" && made.pieces.length > 0 && made.leftOut.length === 0 && !made.mayLackCuts;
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

/** What a copy made of a part. */
interface MadeSafe extends SafePart {
	readonly setup: SetupText;
	readonly harm: Harm;
	/** True when the copy's list of what it left out was full. */
	readonly mayLackCuts: boolean;
}

const madeSafe = new WeakMap<JsonNode, MadeSafe>();

type ExcerptPart = { readonly node: JsonNode } & (
	| { readonly known: SafePart; readonly copied?: undefined; readonly harm?: undefined }
	| { readonly known?: undefined; readonly copied: Copied; readonly harm: Harm }
);
