import { expect, test } from "vitest";
import { DEFORM_SLIPS, shareOfDeformKeysWithHint } from "../slips/deform-slips";
import { exportsIn, realProblems, runTrials, tally } from "../slips/measure";
import { SLIPS } from "../slips/slips";
import { CORPUS } from "./posable-exports";

// A short run of `npm run slips`, on one version's exports. Each animation is alone in its rig, which is the harder case.
const rigs = exportsIn(`${CORPUS}/4.2`);
// The exports of 3.8 have most of the deform keys.
const oldRigs = exportsIn(`${CORPUS}/3.8`);

/** The least share of each kind of mistake that must be found. The first fix must undo most of those. */
const LEAST_FOUND = [
	[/offset .*, weighted/, 0.8],
	[/offset .*, unweighted/, 0.4],
	[/one pair a vertex/, 0.8],
	[/^A deform without a decimal point/, 0.8],
	[/^Positions in a deform/, 0.8],
	[/never shown/, 0.8],
	[/^Times in milliseconds/, 0.8],
	[/^Times in frames/, 0.8],
	[/^One time/, 0.8],
	[/^A rotate key/, 0.8],
	[/^A loop that/, 0.8],
	[/^A move ×10$/, 0.8],
	[/^A move (without|×100)/, 0.8],
	[/delay|sequence|`once`/, 0.8],
	[/^Handles left/, 0.5],
	[/ ease /, 0.8],
];

const slipsLike = (pattern) => SLIPS.filter(({ name }) => pattern.test(name));

const held = LEAST_FOUND.flatMap(([pattern]) => slipsLike(pattern));
const ofDeforms = held.filter((slip) => DEFORM_SLIPS.includes(slip));
const trials = [...runTrials(rigs, held, { alone: true }), ...runTrials(oldRigs, ofDeforms, { alone: true })];

test.each(LEAST_FOUND)("%s: at least %d are found", (pattern, least) => {
	const { found, single, undone } = tally(trials, ...slipsLike(pattern));
	expect(found).toBeGreaterThanOrEqual(least);
	expect(Math.min(single, undone)).toBeGreaterThanOrEqual(0.8);
});

test("at most a fifth of the real animations get a hint", () => {
	const animations = realProblems(rigs);
	expect(animations.filter(({ problems }) => problems.length > 0).length / animations.length).toBeLessThanOrEqual(0.2);
});

test("at most 3% of the real deform keys get a hint", () => {
	expect(shareOfDeformKeysWithHint(realProblems([...rigs, ...oldRigs]))).toBeLessThanOrEqual(0.03);
});
