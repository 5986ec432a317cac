import { type Run, withNumbers } from "./run";
import { RunFit } from "./run-fit";

export interface BetterOffset {
	readonly offset: number;
	/** The logarithm of the odds that it is meant, and not the written one. */
	readonly evidence: number;
	/** True when the written one is this one a little off, in the wrong unit, or left out. */
	readonly isCommon: boolean;
}

/**
 * The other offset that a run was likeliest meant for, and the next one if it is nearly as likely. Those that a common slip explains are
 * always tried. `anywhere` tries all, and asks more of each, since among many some fit by chance.
 * With `least`, there are none unless one has more evidence than that.
 */
export function otherOffsets(fit: RunFit, others: readonly Run[], anywhere: boolean, least?: number): BetterOffset[] {
	const { offset: written, numbers, surface } = fit.run;
	const last = surface.layout.deformLength - numbers.length;
	const slips = [written - 2, written - 1, written + 1, written + 2];
	if (written > 0) slips.push(...inWrongUnit(fit.run));
	const tried: number[] = [];
	const consider = (offset: number): void => {
		// A run with half a pair at both ends is too rare to be what was meant.
		const splitsBothEnds = offset % 2 === 1 && numbers.length % 2 === 0;
		if (offset >= 0 && offset <= last && offset !== written && !splitsBothEnds && !tried.includes(offset))
			tried.push(offset);
	};
	for (const offset of slips) consider(offset);
	for (const other of others) {
		consider(other.offset);
		consider(other.offset + other.numbers.length - numbers.length);
	}
	consider(last);
	if (anywhere) for (const offset of shortlist(fit.run, last)) consider(offset);
	if (tried.length === 0) return [];
	const misfit = written >= 0 && written <= last ? fit.misfitAt(written) : 0;
	const doubt = Math.log(1 + last / 2) + (written === 0 ? 0 : ODD_SLIP);
	const toBeat = (offset: number): number => misfit - (slips.includes(offset) ? 0 : doubt);
	const beatsBy = (offset: number, margin: number): boolean => {
		const ceiling = toBeat(offset) - margin;
		return fit.misfitAt(offset, ceiling) < ceiling;
	};
	// Nearly every run is where it was meant to be, which shows long before the other offsets are fully weighed.
	if (least !== undefined && !tried.some((offset) => beatsBy(offset, least))) return [];
	const ranked = tried
		.map((offset) => ({
			offset,
			evidence: toBeat(offset) - fit.misfitAt(offset),
			isCommon: written === 0 || slips.includes(offset),
		}))
		.sort((a, b) => b.evidence - a.evidence);
	return ranked.slice(0, 2).filter(({ evidence }) => evidence > (ranked[0]?.evidence ?? 0) - CONVINCING);
}

/** Odds of 50 to 1. */
export const CONVINCING = Math.log(50);

/** A number that is simply wrong is a rarer slip than one that is left out. */
const ODD_SLIP = Math.log(20);

/** An offset counts numbers, but may have been written in pairs or in vertices. */
function inWrongUnit({ offset, surface }: Run): number[] {
	return [offset * 2, offset * 2 + 1, (surface.layout.influencesBefore?.[offset] ?? offset) * 2];
}

/** Trying a long run everywhere would take the square of its length, so its head picks a few places for it. */
function shortlist(run: Run, last: number): number[] {
	const offsets: number[] = [];
	for (let offset = 0; offset <= Math.min(last, FURTHEST); offset += 2 - (run.numbers.length % 2)) offsets.push(offset);
	if (offsets.length * Math.max(run.numbers.length, HEAD) <= SHORTLISTED * HEAD * 16) return offsets;
	const head = new RunFit(withNumbers(run, run.numbers.slice(0, HEAD)), []);
	return offsets
		.map((offset) => ({ offset, misfit: head.misfitAt(offset) }))
		.sort((a, b) => a.misfit - b.misfit)
		.slice(0, SHORTLISTED)
		.map(({ offset }) => offset);
}

const HEAD = 48;
const SHORTLISTED = 8;
const FURTHEST = 4096;
