import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { RigAnalysis } from "../../core";
import { escapeSegment } from "../../core/base/pointer";
import { isSkeleton } from "../../core/sniff/is-skeleton";
import { applyEdits } from "../../core/text/apply-edits";
import { randomFrom } from "../differential/mutate";
import type { Slip } from "./slip";

/** The exports under a folder, parsed. */
export function exportsIn(folder: string) {
	const rigs = globSync("**/*.json", { cwd: folder })
		.sort()
		.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }))
		.filter(({ text }) => isSkeleton(text))
		.map(({ name, text }) => ({ name, rig: JSON.parse(text) }));
	if (rigs.length === 0) throw new Error(`There are no exports in ${folder}.`);
	return rigs;
}

/**
 * Plants each slip `rounds` times in every animation where it applies, and says how each trial went. With `alone`, the
 * rig loses its other animations first. Each trial has a seed of its own, so a new slip changes no other's figures.
 */
export function runTrials(rigs, slips: readonly Slip[], { rounds = 1, alone = false } = {}) {
	return rigs.flatMap(({ name: file, rig }) =>
		Object.keys(rig.animations ?? {}).flatMap((name) => {
			const tested = new TestedAnimation(rig, name, alone);
			return slips.flatMap((slip) =>
				Array.from({ length: rounds }, (_, round) => {
					const animation = structuredClone(rig.animations[name]);
					const random = randomFrom(hashOf(`${file} ${name} ${slip.name} ${round}`));
					const planted = slip.plant({ rig, animation, random });
					return planted ? [{ slip, file, name, at: planted.at, ...tested.judge(slip, animation, planted) }] : [];
				}).flat(),
			);
		}),
	);
}

/** The shares of these slips' trials: found; of those, told as one problem; and undone by the first fix. */
export function tally(trials, ...slips: Slip[]) {
	const planted = trials.filter((trial) => slips.includes(trial.slip));
	const found = planted.filter((trial) => trial.found);
	return {
		planted: planted.length,
		found: found.length / planted.length,
		single: found.filter((trial) => trial.problems.length === 1).length / found.length,
		undone: found.filter((trial) => trial.undone).length / found.length,
	};
}

/** The problems of each real animation, as it was exported. */
export function realProblems(rigs, { alone = false } = {}) {
	return rigs.flatMap(({ name: file, rig }) =>
		Object.keys(rig.animations ?? {}).map((name) => ({
			file,
			name,
			animation: rig.animations[name],
			problems: new TestedAnimation(rig, name, alone).before,
		})),
	);
}

/** One animation in an open rig. Trials replace its text, as typing does, so that the rest is checked only once. */
class TestedAnimation {
	constructor(rig, name, alone) {
		this.name = name;
		this.original = rig.animations[name];
		this.pointer = `/animations/${escapeSegment(name)}`;
		const { animations, ...setup } = rig;
		// A slider names the animation that it plays.
		const isNeeded = (other) => !alone || rig.constraints?.some(({ animation }) => animation === other);
		const others = Object.entries(animations).filter(([other]) => other !== name && isNeeded(other));
		this.textBefore = (changes) =>
			JSON.stringify({ ...setup, ...changes, animations: { ...Object.fromEntries(others) } }).slice(0, -2) +
			`${others.length > 0 ? "," : ""}${JSON.stringify(name)}:`;
		const head = this.textBefore({});
		this.start = head.length;
		this.text = JSON.stringify(this.original);
		this.analysis = new RigAnalysis(`${head}${this.text}}}`);
		this.before = this.problemsIn(this.analysis);
	}

	judge({ codes }: Slip, animation, { at, setup, isUndone = (fixed) => isAlike(fixed, this.original) }) {
		const text = JSON.stringify(animation);
		const analysis = setup ? new RigAnalysis(`${this.textBefore(setup)}${text}}}`) : this.retyped(text);
		const isNew = (problem) => !this.before.some((old) => old.code === problem.code && old.pointer === problem.pointer);
		const problems = this.problemsIn(analysis).filter((problem) => isNew(problem) && isPlainToSee(problem));
		const place = [this.pointer, ...at.map((step) => escapeSegment(String(step)))].join("/");
		const problem = problems.find(({ code, pointer }) => codes.includes(code) && isWithin(pointer, place));
		const fix = problem?.fixes[0];
		const fixed = fix && JSON.parse(applyEdits(analysis.source.toString(), fix.edits));
		const undone = fixed !== undefined && isUndone(fixed.animations[this.name]);
		return { found: problem !== undefined, undone, problems };
	}

	retyped(text) {
		this.analysis.edit({ start: this.start + 1, end: this.start + this.text.length - 1, text: text.slice(1, -1) });
		this.text = text;
		return this.analysis;
	}

	problemsIn(analysis) {
		return analysis.check().problems.filter(({ pointer }) => isWithin(pointer, this.pointer));
	}
}

/** A faint hint has no row in the Problems list. */
export const isPlainToSee = ({ severity, suspicion }) => severity !== "hint" || suspicion === true;

const isWithin = (pointer, place) => `${pointer}/`.startsWith(`${place}/`);

/** An absent number counts as 0. Exports round values to two decimals, and the times of handles to three. */
function isAlike(a, b, name = "") {
	if (typeof a === "number" || typeof b === "number")
		return Math.abs((a ?? 0) - (b ?? 0)) <= (name === "time" || name === "delay" ? 0.001 : 0.011);
	if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
	return Object.keys({ ...a, ...b }).every((key) => isAlike(a[key], b[key], key));
}

const hashOf = (text) => [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
