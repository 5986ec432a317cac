import { parseArgs } from "node:util";
import { groupBy } from "../../core/base/group-by";
import { printTable } from "../bench/measure";
import { CORPUS } from "../corpus/posable-exports";
import { shareOfDeformKeysWithHint } from "./deform-slips";
import { exportsIn, isPlainToSee, realProblems, runTrials, tally } from "./measure";
import { SLIPS } from "./slips";

// npm run slips -- [FOLDER] [--only PATTERN] [--rounds N] [--list]
const { values: options, positionals } = parseArgs({
	allowPositionals: true,
	options: {
		only: { type: "string", default: "" },
		rounds: { type: "string", default: "3" },
		list: { type: "boolean", default: false },
	},
});
const rigs = exportsIn(positionals[0] ?? CORPUS);
const slips = SLIPS.filter(({ name }) => new RegExp(options.only, "i").test(name));
const rounds = Number(options.rounds);
const percent = (share, decimals = 0) => (Number.isNaN(share) ? "" : `${(share * 100).toFixed(decimals)}%`);

const trials = runTrials(rigs, slips, { rounds });
const trialsAlone = runTrials(rigs, slips, { rounds, alone: true });
printTable(
	`Slips planted in ${rigs.length} exports`,
	slips.map((slip) => {
		const { planted, found, single, undone } = tally(trials, slip);
		return {
			Slip: slip.name,
			Planted: String(planted),
			Found: percent(found),
			"Found alone": percent(tally(trialsAlone, slip).found),
			"One problem": percent(single),
			"Undone by the first fix": percent(undone),
		};
	}),
);

const real = realProblems(rigs);
const realAlone = realProblems(rigs, { alone: true });
const shareWith = (animations, test) =>
	percent(animations.filter(({ problems }) => problems.some(test)).length / animations.length, 1);
const row = (name, test) => ({ With: name, Animations: shareWith(real, test), Alone: shareWith(realAlone, test) });
const told = real.flatMap(({ file, problems }) => problems.map((problem) => ({ file, ...problem })));
printTable(`The ${real.length} animations as exported`, [
	row("an error or a warning", ({ severity }) => severity !== "hint"),
	row("a suspicion", ({ suspicion }) => suspicion),
	row("any hint", ({ severity }) => severity === "hint"),
	...[...groupBy(told, ({ code }) => code).keys()].sort().map((code) => row(code, (it) => it.code === code)),
]);

console.log(`Deform keys with any hint: ${percent(shareOfDeformKeysWithHint(real), 1)}`);

if (options.list) {
	for (const { file, code, pointer, message } of told.filter(isPlainToSee))
		console.log(`real: ${file} ${pointer} ${code}: ${message}`);
	for (const { slip, file, name, at, problems } of trials.filter(({ found }) => !found))
		console.log(`missed: ${slip.name}: ${file} ${name}/${at.join("/")} ${problems.map(({ code }) => code)}`);
}
