import { counted, listed, printable } from "../../../core/base/wording";
import { type FileReport, messageWithPointer, type ReportedProblem } from "./file-report";

/** Workflow commands, which GitHub Actions shows as annotations on the changed lines. The gravest come first. */
export function formatGithub(reports: readonly FileReport[]): string {
	const annotations = (wanted: ReportedProblem["severity"]): string[] =>
		reports.flatMap(({ path, problems }) =>
			problems.filter(({ severity }) => severity === wanted).map((problem) => annotation(path, problem)),
		);
	const [errors, warnings] = [annotations("error"), annotations("warning")];
	const notices = [...reports.flatMap(noteOnOmitted), ...annotations("hint")];
	return [...errors, ...warnings, ...noteOnLeftOver(errors.length, warnings.length, notices.length), ...notices].join(
		"",
	);
}

const LEVELS = { error: "error", warning: "warning", hint: "notice" } as const;
/** Of each level, in one step. The others are only in the step's log. */
const MOST_SHOWN = 10;

function noteOnOmitted({ path, omitted }: FileReport): string[] {
	const message = `${counted(omitted, "more problem is", "more problems are")} not listed.`;
	return omitted > 0 ? [command("notice", { file: path }, message)] : [];
}

function noteOnLeftOver(errors: number, warnings: number, notices: number): string[] {
	if (Math.max(errors, warnings, notices) <= MOST_SHOWN) return [];
	// This note takes the place of one notice.
	const leftOver = Object.entries({ error: errors, warning: warnings, notice: notices + 1 })
		.filter(([, count]) => count > MOST_SHOWN)
		.map(([level, count]) => counted(count - MOST_SHOWN, `more ${level}`));
	const message = `GitHub shows ${MOST_SHOWN} annotations of each kind. This step's log has ${listed(leftOver, "and")}.`;
	return [command("notice", { title: "rigscope" }, message)];
}

function annotation(file: string, problem: ReportedProblem): string {
	const { line, endLine, column, endColumn, code } = problem;
	// GitHub refuses columns on an annotation of several lines.
	const columns = line === endLine ? { col: column, endColumn } : {};
	return command(
		LEVELS[problem.severity],
		{ file, line, endLine, ...columns, title: `rigscope ${code}` },
		messageWithPointer(problem),
	);
}

function command(name: string, properties: Record<string, string | number | undefined>, message: string): string {
	const list = Object.entries(properties).map(
		([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
	);
	return `::${name} ${printable(`${list.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)}\n`;
}
