import type { ReportedProblem } from "./file-report";

type Repeats = [ReportedProblem, ...ReportedProblem[]];

/**
 * A generator makes one mistake a hundred times. Of each kind of problem that repeats, this keeps a few to show, as
 * unlike each other as it can, and sets the rest aside.
 */
export function foldProblems(problems: readonly ReportedProblem[]): { shown: ReportedProblem[]; folded: Repeats[] } {
	const kinds = new Map<string, ReportedProblem[]>();
	for (const problem of problems) {
		const kind = `${problem.severity} ${problem.code}`;
		kinds.set(kind, [...(kinds.get(kind) ?? []), problem]);
	}
	const folded = [...kinds.values()]
		.filter((kind) => kind.length > MOST_UNFOLDED)
		.map(withoutExamples)
		.filter((repeats): repeats is Repeats => repeats.length > 0);
	const hidden = new Set(folded.flat());
	return { shown: problems.filter((problem) => !hidden.has(problem)), folded };
}

const MOST_UNFOLDED = 5;
const MOST_EXAMPLES = 3;

function withoutExamples(kind: readonly ReportedProblem[]): ReportedProblem[] {
	const wordings = new Set<string>();
	return kind.filter(({ message }) => {
		const wording = message.replace(/-?\d[\d.]*/g, "0");
		if (wordings.has(wording) || wordings.size === MOST_EXAMPLES) return true;
		wordings.add(wording);
		return false;
	});
}
