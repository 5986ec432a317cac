import { groupBy } from "../../../core/base/group-by";
import { counted, printable, withoutLogCommands } from "../../../core/base/wording";
import { countProblems, type FileReport, type ReportedProblem } from "./file-report";

export interface TextOptions {
	readonly color: boolean;
	readonly fold: boolean;
}

/** The report for people: each problem with its line of source, then a summary. */
export function formatText(reports: readonly FileReport[], { color, fold }: TextOptions): string {
	const paint: Paint = (style, text) => (color ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
	const blocks = reports.flatMap(({ path, problems, omitted }) => {
		const { shown, folded } = fold ? foldProblems(problems) : { shown: problems, folded: [] };
		return [
			...shown.map((problem) => describe(printable(path), problem, paint)),
			...folded.map((repeats) => `${printable(path)}: ${describeRepeats(repeats, paint)}`),
			...(omitted > 0 ? [`${printable(path)}: ${counted(omitted, "more problem")} past the limit for one file`] : []),
		];
	});
	return `${[...blocks, summarize(reports)].join("\n\n")}\n`;
}

type Paint = (style: keyof typeof STYLES, text: string) => string;

/** Node has `styleText` only from 20.12. */
const STYLES = { bold: 1, dim: 2, red: 31, yellow: 33, cyan: 36 };

const COLORS = { error: "red", warning: "yellow", hint: "cyan" } as const;
const LINES_NAMED = 8;

function describe(path: string, problem: ReportedProblem, paint: Paint): string {
	const { line, column, severity, code, pointer, related, excerpt } = problem;
	const [before = "", marked = "", after = ""] = [excerpt.before, excerpt.marked, excerpt.after].map((text) =>
		printable(text.replaceAll("\t", " ")),
	);
	const place = paint("bold", `${path}:${line}:${column}:`);
	const margin = " ".repeat(String(line).length);
	const carets = paint(COLORS[severity], "^".repeat(Math.max(1, widthOf(marked))));
	return [
		`${place} ${paint(COLORS[severity], `${severity}:`)} ${printable(problem.message)} ${paint("dim", `[${code}]`)}`,
		`  ${paint("dim", `${line} |`)} ${withoutLogCommands(before + marked + after)}`,
		`  ${paint("dim", `${margin} |`)} ${" ".repeat(widthOf(before))}${carets}`,
		...(pointer ? [paint("dim", `  at ${printable(pointer)}`)] : []),
		...(related ? [`  see ${path}:${related.line}:${related.column}: ${printable(related.message)}`] : []),
	].join("\n");
}

type Repeats = [ReportedProblem, ...ReportedProblem[]];

/**
 * A generator makes one mistake a hundred times. Of each kind of problem that repeats, this keeps a few to show, as
 * unlike each other as it can, and sets the rest aside.
 */
function foldProblems(problems: readonly ReportedProblem[]): { shown: ReportedProblem[]; folded: Repeats[] } {
	const kinds = groupBy(problems, ({ severity, code }) => `${severity} ${code}`);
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

function describeRepeats(repeats: Repeats, paint: Paint): string {
	const [{ code, severity }] = repeats;
	const lines = [...new Set(repeats.map(({ line }) => line))];
	const named = `${lines.slice(0, LINES_NAMED).join(", ")}${lines.length > LINES_NAMED ? ", …" : ""}`;
	const count = paint(COLORS[severity], counted(repeats.length, `more ${code} ${severity}`));
	return `${count}, on ${lines.length === 1 ? "line" : "lines"} ${named} ${paint("dim", "(--no-fold shows them)")}`;
}

function summarize(reports: readonly FileReport[]): string {
	const found = (["error", "warning", "hint"] as const).flatMap((severity) => {
		const count = countProblems(reports, severity);
		return count > 0 ? [counted(count, severity)] : [];
	});
	const rigs = reports.filter(({ spineVersion }) => spineVersion !== null).length;
	const fixed = reports.reduce((sum, report) => sum + report.fixed, 0);
	const baselined = reports.reduce((sum, report) => sum + report.baselined, 0);
	const fixable = reports.flatMap(({ problems }) => problems).filter((problem) => problem.fixable).length;
	const isCapped = reports.some(({ omitted }) => omitted > 0);
	return [
		`Checked ${counted(rigs, "skeleton")}: ${found.join(", ") || "no problems"}.`,
		...(fixed > 0 ? [`Fixed ${counted(fixed, "problem")}.`] : []),
		...(baselined > 0 ? [`The baseline hides ${counted(baselined, "problem")}.`] : []),
		...(fixable > 0 ? [`--fix repairs ${fixable}${isCapped ? " of those listed" : ""}.`] : []),
	].join(" ");
}

const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const NO_WIDTH = /[\p{Nonspacing_Mark}\p{Format}]/gu;

/** How many of a terminal's cells the text takes. */
function widthOf(text: string): number {
	return [...text.replace(NO_WIDTH, "").replace(WIDE, "  ")].length;
}
