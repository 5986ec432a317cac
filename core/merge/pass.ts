import { capitalised } from "../base/wording";
import type { RigSymbol } from "../features/symbols/occurrence";
import { plainValue } from "../json/plain-value";
import { otherSide, SIDES, type Side, type Source, type Three } from "../protocol/merge";
import type { FormatVersion } from "../protocol/version";
import type { Rig } from "../rig/rig";
import { MergedSetup } from "./merged-setup";
import { type Path, placeOfPath } from "./places";
import { eachOf, type Spot } from "./spot";
import type { Writer } from "./writer";

/** The three rigs, in one version. */
export interface Inputs {
	readonly rigs: Three<Rig>;
	readonly version: FormatVersion;
	/** Equal for two rigs whose numbers were rounded in the same way. */
	readonly rounding: Three<string>;
	readonly writer: Writer;
}

/** A conflict, before the merged text is there to point into. */
export interface Clash {
	readonly path: Path;
	readonly message: string;
	readonly values: Three<unknown>;
}

/** A part that the merged rig names and does not have. */
export interface Loss {
	readonly symbol: RigSymbol & { readonly skin?: string };
	/** What must go for the name to go. */
	readonly use: (without: Side) => Path;
}

/** One walk through the three rigs, and what it meets. */
export class Pass {
	readonly rigs: Three<Rig>;
	readonly version: FormatVersion;
	readonly writer: Writer;
	readonly setup: MergedSetup;
	/** By place. */
	readonly clashes = new Map<string, Clash>();
	readonly losses: Loss[] = [];
	readonly notices = new Set<string>();
	private readonly aboveForced = new Set<string>();

	constructor(
		private readonly inputs: Inputs,
		/** The side to take at a conflict. */
		private readonly sideAt: (place: string) => Side,
		/** The places that come from one side, whatever the other did. */
		private readonly forced: ReadonlyMap<string, Side>,
	) {
		({ rigs: this.rigs, version: this.version, writer: this.writer } = inputs);
		this.setup = new MergedSetup(this.rigs, this.version);
		for (const place of forced.keys()) {
			for (const { index } of place.matchAll(/\//g)) this.aboveForced.add(place.slice(0, index));
		}
	}

	winnerAt({ path, winner }: Spot): Side | undefined {
		return (this.forced.size > 0 && this.forced.get(placeOfPath(path))) || winner;
	}

	isForcedInside({ path }: Spot): boolean {
		return this.forced.size > 0 && this.aboveForced.has(placeOfPath(path));
	}

	/** The side that changed something which cannot be divided. `tie` tells between two that mean the same. */
	choose(spot: Spot, isSame: (one: Source, other: Source) => boolean, tie: () => Side, noun = nounOf(spot)): Side {
		const winner = this.winnerAt(spot);
		if (winner) return winner;
		const [first, second] = SIDES.filter((side) => !isSame("base", side));
		if (first && !second) return first;
		return !first || isSame("ours", "theirs") ? tie() : this.conflict(spot, disagreement(spot, noun));
	}

	/** Records a conflict, and gives the side to go on with. */
	conflict({ path, nodes }: Pick<Spot, "path" | "nodes">, message: string, values?: Three<unknown>): Side {
		const place = placeOfPath(path);
		this.clashes.set(place, { path, message, values: values ?? eachOf(nodes, (node) => node && plainValue(node)) });
		return this.sideAt(place);
	}

	/** The runtimes hold float32. */
	isSameNumber(one: number, other: number, sources: readonly [Source, Source]): boolean {
		if (this.areRoundedAlike(...sources)) return Math.fround(one) === Math.fround(other);
		return Math.abs(one - other) < EXPORT_ROUNDING;
	}

	areRoundedAlike(one: Source, other: Source): boolean {
		return this.inputs.rounding[one] === this.inputs.rounding[other];
	}
}

export const EXPORT_ROUNDING = 0.006;

function nounOf({ type }: Spot): string {
	if (type?.kind === "object" || type?.kind === "union") return type.noun;
	return type?.kind === "list" && type.timeline ? "timeline" : "value";
}

function disagreement({ nodes, type }: Spot, noun: string): string {
	const isPart = type?.kind === "object" || type?.kind === "union" || noun === "timeline";
	const without = SIDES.find((side) => !nodes[side]);
	if (isPart && without)
		return `${capitalised(without)} deleted or ${noun.endsWith("key") ? "moved" : "renamed"} this ${noun}, and ${otherSide(without)} changed it.`;
	return `Both sides ${isPart && !nodes.base ? "added" : "changed"} this ${noun}, in different ways.`;
}
