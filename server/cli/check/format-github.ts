import { counted, printable } from "../../../core/base/wording";
import { type FileReport, messageWithPointer, type ReportedProblem } from "./file-report";

/** Workflow commands, which GitHub Actions shows as annotations on the changed lines. */
export function formatGithub(reports: readonly FileReport[]): string {
	return reports
		.flatMap(({ path, problems, omitted }) => [
			...problems.map((problem) => annotation(path, problem)),
			...(omitted > 0
				? [command("notice", { file: path }, `${counted(omitted, "more problem is", "more problems are")} not listed.`)]
				: []),
		])
		.join("");
}

const LEVELS = { error: "error", warning: "warning", hint: "notice" } as const;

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
	return `${printable(`::${name} ${list.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)}\n`;
}
