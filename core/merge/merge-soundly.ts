import { capitalised, quote } from "../base/wording";
import { occurrenceOf } from "../features/symbols/occurrence";
import { declarationsOfSymbol } from "../features/symbols/symbol-index";
import { placeOf } from "../format/place-of";
import { plainValue } from "../json/plain-value";
import { otherSide, SIDES, type Side, type Three } from "../protocol/merge";
import { nounOf, type Rig } from "../rig/rig";
import { ancestry } from "../rig/timelines";
import { messageOf } from "../rules/finding";
import { mergeOnce } from "./merge-once";
import { type Fault, newFaults } from "./new-faults";
import { type Clash, type Inputs, type Loss, Pass } from "./pass";
import { type Path, Places, pathOf, placeOfPath } from "./places";
import { eachOf } from "./spot";

export interface SoundMerge {
	readonly rig: Rig;
	readonly clashes: ReadonlyMap<string, Clash>;
	readonly notices: ReadonlySet<string>;
}

/**
 * Merges until `check` finds no error or warning that neither side has. Changes that are at odds, though in different
 * places, are a conflict: the side that it is settled for is forced on those places, and the merge is made again.
 */
export function mergeSoundly(inputs: Inputs, sideAt: (place: string) => Side): SoundMerge {
	return new Reconciler(inputs, sideAt).run();
}

type Forced = ReadonlyMap<string, Side>;

interface Attempt {
	readonly forced: Forced;
	readonly pass: Pass;
	readonly rig: Rig;
	readonly faults: readonly Fault[];
}

/** A chain of lost parents takes a round for each. Past this, one side's whole rig is taken. */
const MOST_ROUNDS = 64;

class Reconciler {
	private readonly clashes = new Map<string, Clash>();
	private readonly places: Three<Places>;

	constructor(
		private readonly inputs: Inputs,
		private readonly sideAt: (place: string) => Side,
	) {
		this.places = eachOf(inputs.rigs, ({ json }) => new Places(json.root));
	}

	run(): SoundMerge {
		let attempt = this.attempt(new Map());
		for (let round = 1; attempt.faults.length + attempt.pass.losses.length > 0 && !attempt.forced.has(""); round++) {
			const next = round < MOST_ROUNDS ? (this.settleLosses(attempt) ?? this.settleFault(attempt)) : undefined;
			attempt = next ?? this.attempt(new Map([["", this.conflict([], "The two sides' changes cannot be combined.")]]));
		}
		const { rig, pass } = attempt;
		return { rig, clashes: new Map([...pass.clashes, ...this.clashes]), notices: pass.notices };
	}

	private attempt(forced: Forced): Attempt {
		const pass = new Pass(this.inputs, this.sideAt, forced);
		const rig = mergeOnce(pass);
		return { forced, pass, rig, faults: newFaults(rig, [pass.rigs.ours, pass.rigs.theirs]) };
	}

	/** One side deleted what the other uses. Either it comes back, or its uses go. */
	private settleLosses({ forced, pass, rig, faults }: Attempt): Attempt | undefined {
		const next = new Map(forced);
		for (const { symbol, use } of [...pass.losses, ...faults.flatMap((fault) => this.lossIn(fault, rig) ?? [])]) {
			const [user, alsoDeclares] = SIDES.filter((side) => this.declarations(side, symbol).length > 0);
			const declarations = user && !alsoDeclares ? this.declarations(user, symbol) : [];
			const [path] = declarations;
			if (!user || !path) continue;
			const [deleter, place] = [otherSide(user), placeOfPath(path)];
			const usePath = use(deleter);
			const owners = [...usePath.map((_, at) => usePath.slice(0, at + 1)), ["slots", symbol.slot ?? ""]];
			const isRestoredUse = owners.some((owner) => forced.get(placeOfPath(owner)) === user);
			const isDisputed = pass.clashes.has(place) || this.clashes.has(place);
			const what = `${nounOf(symbol.kind)} ${quote(symbol.name)}`;
			const message = `${capitalised(deleter)} deleted or renamed ${what}, which ${user} uses at ${placeOfPath(usePath)}.`;
			// What a part that came back needs comes back with it, and what needs a part that went goes too.
			const side = forced.get(place) ?? (isRestoredUse && !isDisputed ? user : this.conflict(path, message));
			for (const changed of side === user ? declarations : [usePath]) next.set(placeOfPath(changed), side);
		}
		return [...next].some(([place, side]) => forced.get(place) !== side) ? this.attempt(next) : undefined;
	}

	private lossIn({ rule, node, path }: Fault, rig: Rig): Loss | undefined {
		const place = rule.code.startsWith("unknown-") ? placeOf(node, rig.version) : undefined;
		const symbol = place && occurrenceOf(rig, node, place);
		if (!symbol) return undefined;
		const owner = ancestry(node).findLast((step) => step !== node && step.kind === "object");
		const isListedBySkin = path[0] === "skins" && typeof node.key === "number";
		if (symbol.part === "name" || isListedBySkin || !owner) return { symbol, use: () => path };
		const ownerPath = pathOf(owner);
		return {
			symbol,
			use: (side) => (this.places[side].at(ownerPath) ? path.slice(0, ownerPath.length + 1) : ownerPath),
		};
	}

	/** The parts that must be in the merged rig for a side's symbol to be there. */
	private declarations(side: Side, symbol: Loss["symbol"]): Path[] {
		return declarationsOfSymbol(this.inputs.rigs[side], symbol)
			.filter(({ skin }) => symbol.skin === undefined || skin === symbol.skin)
			.map(({ node, part, skin }) => {
				const isSkinLost = skin !== undefined && !this.inputs.rigs[otherSide(side)].skins.get(skin);
				return isSkinLost ? ["skins", skin] : pathOf((part === "value" && node.parent) || node);
			});
	}

	/** For any other fault: takes one side on ever more of the rig around it, until no fault of that kind is left. */
	private settleFault({ forced, faults }: Attempt): Attempt | undefined {
		const first = faults.find(({ report }) => !report.followsOn) ?? faults[0];
		if (!first) return undefined;
		const alike = faults.filter(({ rule }) => rule === first.rule);
		const side = this.conflict(first.path, `The two sides' changes do not go together. ${messageOf(first.report)}`);
		const around = first.path
			.slice(1)
			.map((_, up) => alike.map(({ path }) => path.slice(0, Math.max(path.length - up, 2))));
		const sections = [["bones"], ["slots"], ["skins"], ["constraints", "ik", "transform", "path", "physics"]];
		for (const paths of [...around, ...[...sections, sections.flat()].map((names) => names.map((name) => [name]))]) {
			const attempt = this.attempt(new Map([...forced, ...paths.map((path) => [placeOfPath(path), side] as const)]));
			if (attempt.faults.every(({ rule }) => rule !== first.rule)) return attempt;
		}
		return this.attempt(new Map([["", side]]));
	}

	private conflict(path: Path, message: string): Side {
		const place = placeOfPath(path);
		if (!this.clashes.has(place)) {
			const nodes = eachOf(this.places, (places) => places.at(path));
			this.clashes.set(place, { path, message, values: eachOf(nodes, (node) => node && plainValue(node)) });
		}
		return this.sideAt(place);
	}
}
