import { rounded } from "../../core/base/numbers";
import type { FrameDiff, MeasuredChange } from "./frame-comparer";
import type { Change, Edit, Place, PoseDiff, Span } from "./rig-diff";

/** Sums up the samples of one animation or of the setup pose. Each finding is kept once: at its largest, else its first. */
export class Tally {
	readonly #tolerance: number;
	readonly #times: readonly number[] | undefined;
	readonly #changes: Change[] = [];
	readonly #findings = new Map<string, MeasuredChange>();
	readonly #differingTimes = new Set<number>();
	#move: Place & { readonly size: number } = { size: 0 };
	#boneMove: MeasuredChange | undefined;

	/** `times` are those that will be sampled, in order. */
	constructor(tolerance: number, times?: readonly number[]) {
		this.#tolerance = tolerance;
		this.#times = times;
	}

	addSample({ move, boneMove, findings }: FrameDiff, outfit: readonly string[], time?: number): void {
		// An attachment of the default skin may differ only under another skin's constraints.
		const placed = <Found extends Place>(found: Found): Found => ({
			...found,
			...(time !== undefined && { time }),
			skin: found.skin !== undefined && found.skin !== "default" ? found.skin : (outfit[0] ?? "default"),
		});
		if (move && isLarger(move, this.#move)) this.#move = placed(move);
		if (boneMove && isLarger(boneMove, this.#boneMove)) this.#boneMove = placed(boneMove);
		for (const finding of findings) {
			const id = JSON.stringify([finding.kind, finding.slot, finding.topic]);
			if (isLarger(finding, this.#findings.get(id))) this.#findings.set(id, placed(finding));
		}
		const differs = findings.length > 0 || boneMove !== undefined || (move?.size ?? 0) > this.#tolerance;
		if (differs && time !== undefined) this.#differingTimes.add(time);
	}

	addChange(change: Change): void {
		this.#changes.push(change);
		if (change.time !== undefined) this.#differingTimes.add(change.time);
	}

	/** Call it after the samples. What they have shown already is not said twice. */
	addDeclared(changes: readonly Change[]): void {
		const idOf = ({ kind, slot }: Change): string => (kind === "drawOrder" ? kind : `${kind} ${slot}`);
		const shown = new Set(Array.from(this.#findings.values(), idOf));
		for (const change of changes) if (!shown.has(idOf(change))) this.addChange(change);
	}

	get differs(): boolean {
		const hasChanges = this.#changes.length > 0 || this.#findings.size > 0 || this.#boneMove !== undefined;
		return hasChanges || this.#move.size > this.#tolerance;
	}

	/** `edits` explain a difference, and are left out when there is none. */
	result(edits: readonly Edit[]): PoseDiff {
		const { size, ...place } = this.#move;
		const moved = size > this.#tolerance;
		// Bones are news only where nothing that hangs on them has told it.
		const findings = [...this.#findings.values(), ...(this.#boneMove && !moved ? [this.#boneMove] : [])];
		const changes = [...this.#changes, ...findings.map(({ size: _, topic: __, ...change }) => change)];
		return {
			status: this.differs ? "changed" : "same",
			maxDistance: rounded(size),
			...(moved && place),
			changes: changes.toSorted((one, other) => (one.time ?? 0) - (other.time ?? 0)),
			...(this.differs && this.#times && { spans: this.#spans(this.#times) }),
			...(this.differs && { edits }),
		};
	}

	#spans(sampled: readonly number[]): Span[] {
		const spans: [number, number][] = [];
		let open: [number, number] | undefined;
		for (const time of [...new Set([...sampled, ...this.#differingTimes])].sort((one, other) => one - other)) {
			if (!this.#differingTimes.has(time)) open = undefined;
			else if (open) open[1] = time;
			else {
				open = [time, time];
				spans.push(open);
			}
		}
		return spans;
	}
}

/** A difference that holds steady wavers by float32's noise, and should be placed where it began. */
const NOISE = 1e-4;

function isLarger({ size }: { readonly size: number }, known: { readonly size: number } | undefined): boolean {
	return !known || size > known.size * (1 + NOISE);
}
