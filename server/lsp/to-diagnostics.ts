import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { explainRule, type SourceText } from "../../core";
import { counted } from "../../core/base/wording";
import type { Problem } from "../../core/protocol/problem";
import type { CheckedFile } from "../project/checked-file";
import { rangeOf } from "./ranges";
import type { Session } from "./session";

export function toDiagnostics({ problems, omitted, source }: CheckedFile, uri: string, session: Session): Diagnostic[] {
	const diagnostics = problems.map((problem) => toDiagnostic(problem, source, uri, session));
	if (omitted === 0) return diagnostics;
	const note: Diagnostic = {
		source: "rigscope",
		code: "too-many-problems",
		severity: DiagnosticSeverity.Information,
		message: `This file has ${counted(omitted, "more problem")}, which will show as these are fixed.`,
		range: Range.create(0, 0, 0, 1),
		data: { pointer: "" },
	};
	return [...diagnostics, note];
}

export function toDiagnostic(problem: Problem, source: SourceText, uri: string, session: Session): Diagnostic {
	const { code, message, pointer, related } = problem;
	const { rulesPage } = session.host;
	const { diagnostic, publishDiagnostics } = session.client.capabilities.textDocument ?? {};
	const support = { ...publishDiagnostics, ...diagnostic };
	const link = session.options.ruleLink ?? (support.codeDescriptionSupport && rulesPage && `${rulesPage}#{code}`);
	return {
		source: "rigscope",
		code,
		codeDescription: link && explainRule(code) ? { href: link.replaceAll("{code}", code) } : undefined,
		severity: problem.suspicion ? DiagnosticSeverity.Information : SEVERITIES[problem.severity],
		message: pointer ? `${message} ${pointer}` : message,
		range: rangeOf(problem, source),
		relatedInformation:
			related && support.relatedInformation
				? [{ location: { uri, range: rangeOf(related, source) }, message: related.message }]
				: undefined,
		data: { pointer },
	};
}

const SEVERITIES = {
	error: DiagnosticSeverity.Error,
	warning: DiagnosticSeverity.Warning,
	hint: DiagnosticSeverity.Hint,
};
