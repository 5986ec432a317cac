import { groupBy } from "../../base/group-by";
import { counted } from "../../base/wording";
import { type BetterOffset, CONVINCING, otherOffsets } from "../../motion/better-offset";
import type { Motion } from "../../motion/motion";
import { isOneMove, isPairPerVertex } from "../../motion/pair-per-vertex";
import { type Run, runsAround } from "../../motion/run";
import { isWhole, RunFit, type Tear, TORN, TORN_IN_LENGTH } from "../../motion/run-fit";
import { verticesMovedBy } from "../../rig/deform";
import { SAIL_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { aboutKey } from "./about-key";
import { holdsPositions } from "./deform-holds-positions";
import { excessIn } from "./deform-too-large";
import { setOffset } from "./run-fixes";

export const deformRunSlipped: Rule = {
	code: "deform-run-slipped",
	severity: "suspicion",
	effect: "misplays",
	what: "A deform key's run fits its mesh far better at another `offset`: the bones of each vertex agree there, neighbours move alike, and it resembles the keys around it.",
	why: "An offset counts numbers, two for each vertex or bone influence. One that is a little off, halved or left out still fits the array, and moves the wrong vertices.",
	example: {
		at: `${SAIL_DEFORM}/0`,
		bad: '{ "offset": 4, "vertices": [ 3, 9, 3, 9, -2, 5, -2, 5 ] }',
		good: '{ "offset": 2, "vertices": [ 3, 9, 3, 9, -2, 5, -2, 5 ] }',
	},
	check: {
		deformInMotion(deform, { motion, report }): void {
			for (const { fit, best, runnerUp } of slipsIn(deform.runs, motion)) {
				const { run } = fit;
				const torn = tornVertices(fit, run.offset);
				const isMended = torn.size > 0 && tornVertices(fit, best.offset).size === 0;
				const vertices = isMended ? torn : verticesMovedBy(run.key, run.surface.layout);
				report({
					at: run.key.offsetNode ?? run.node,
					message: isMended
						? `This run tears ${counted(torn.size, "vertex", "vertices")} apart; from index ${best.offset} it moves ${torn.size === 1 ? "it" : "them"} whole.`
						: `This run ${faultOf(run, best.offset)}; from index ${best.offset} it fits far better.`,
					...aboutKey(motion, deform, run.key, vertices),
					fix: () => [best, ...(runnerUp ? [runnerUp] : [])].map(({ offset }) => setOffset(run, offset)),
				});
			}
		},
	},
};

interface Slip {
	readonly fit: RunFit;
	readonly best: BetterOffset;
	/** Only when it is nearly as likely. */
	readonly runnerUp: BetterOffset | undefined;
}

export function slipsIn(runs: readonly Run[], motion: Motion): Slip[] {
	const slips: Slip[] = [];
	if (!runs.some(hasRoomToSlip)) return slips;
	let excess: ReadonlyMap<Run, unknown> | undefined;
	const byEnds = groupBy(runs, (run) =>
		hasRoomToSlip(run) ? run.offset * run.surface.layout.deformLength + run.numbers.length : undefined,
	);
	for (const alike of byEnds.values()) {
		for (const run of alike) {
			// Keys with the same ends vouch for each other, unless all were written wrongly. The mesh alone can tell that.
			if (alike.length > 1 && !canMeshTell(run)) break;
			const slip =
				alike.length > 1
					? slipOf(run, [], motion, 2 * CONVINCING)
					: slipOf(run, runsAround(run, runs), motion, CONVINCING);
			if (!slip) break;
			excess ??= excessIn(runs);
			if (!holdsPositions(run) && !excess.has(run) && !isBetterReadPerVertex(slip, runs, motion)) slips.push(slip);
		}
	}
	return withoutMutualBlame(slips, runs.length, motion);
}

function hasRoomToSlip({ offset, numbers, surface }: Run): boolean {
	return offset >= 0 && numbers.length < surface.layout.deformLength;
}

/** On a few whole pairs of an unweighted mesh, smoothness alone is never enough to overrule other keys. */
function canMeshTell({ offset, numbers, surface }: Run): boolean {
	return surface.layout.influencesBefore !== undefined || offset % 2 === 1 || numbers.length > 2 * FEW_VERTICES;
}

const FEW_VERTICES = 16;

function slipOf(run: Run, others: readonly Run[], motion: Motion, least: number): Slip | undefined {
	const isWeighted = run.surface.layout.influencesBefore !== undefined;
	const fit = new RunFit(run, others, isWeighted ? motion.poseAt(run.key.time) : undefined);
	const tears = fit.tearsAt(run.offset);
	const isTorn = tears.filter(({ inLength }) => inLength > TORN_IN_LENGTH).length * 4 > tears.length;
	const isProven = tears.filter(isWhole).length > 2 && !isTorn;
	const [best, runnerUp] = otherOffsets(fit, others, isTorn || (run.offset === 0 && !isProven), least);
	if (!best || !mendsTears(fit, best.offset, others)) return undefined;
	return { fit, best, runnerUp };
}

/** Keys from before a renumbering are torn everywhere, and least so where vertices have one bone each. That is no fit. */
function mendsTears(fit: RunFit, offset: number, others: readonly Run[]): boolean {
	const isTorn = ({ inLength }: Tear): boolean => inLength > TORN_IN_LENGTH;
	const [before, after] = [fit.tearsAt(fit.run.offset), fit.tearsAt(offset)];
	if (after.filter(isTorn).length * 4 > after.length) return false;
	const isExpected = Math.abs(offset - fit.run.offset) <= 2 || others.some((other) => other.offset === offset);
	return isExpected || fit.run.offset > 0 || !before.some(isTorn) || after.filter(isWhole).length > 1;
}

/** A run of that length may also have lost its offset. Its pairs then agree exactly there, or another key starts there. */
function isBetterReadPerVertex({ fit, best }: Slip, runs: readonly Run[], motion: Motion): boolean {
	if (!isPairPerVertex(fit.run, motion)) return false;
	if (runs.some(({ offset, numbers }) => offset === best.offset && numbers.length === fit.run.numbers.length))
		return false;
	const tears = fit.tearsAt(best.offset);
	return isOneMove(fit.run) || tears.length === 0 || !tears.every(isWhole);
}

/** A ripple is one run at a new offset in each key. Most keys then seem out of line, so each must stand on the mesh alone. */
function withoutMutualBlame(slips: Slip[], runCount: number, motion: Motion): Slip[] {
	if (slips.length < 2 || slips.length * 2 <= runCount) return slips;
	const proven = slips.flatMap(({ fit }) => slipOf(fit.run, [], motion, CONVINCING) ?? []);
	if (proven.length > 0 || runCount > 2) return proven;
	// Of two keys that each point at the other, the one that a common slip explains is the likelier.
	return slips
		.sort((a, b) => Number(b.best.isCommon) - Number(a.best.isCommon) || b.best.evidence - a.best.evidence)
		.slice(0, 1);
}

function tornVertices(fit: RunFit, offset: number): Set<number> {
	return new Set(fit.tearsAt(offset).flatMap(({ vertex, inAll }) => (inAll > TORN ? vertex : [])));
}

function faultOf({ offset, key }: Run, meant: number): string {
	if (!key.offsetNode) return "has no offset, so it starts at the first vertex";
	return (offset - meant) % 2 !== 0 ? "seems to have its x and y swapped" : "seems to move the wrong vertices";
}
