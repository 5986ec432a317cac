import { isAbsolute } from "node:path";
import { URI } from "vscode-uri";
import { explainRule } from "../../../core";
import { version } from "../../../package.json";
import type { Fix, Place } from "../../library/public-types";
import { jsonReport } from "../json-report";
import { type FileReport, messageWithPointer } from "./file-report";

/** SARIF 2.1.0, for code-scanning services. */
export function formatSarif(reports: readonly FileReport[]): string {
	const codes = [...new Set(reports.flatMap(({ problems }) => problems.map(({ code }) => code)))].sort();
	const results = reports.flatMap(({ path, problems }) =>
		problems.map((problem) => ({
			ruleId: problem.code,
			ruleIndex: codes.indexOf(problem.code),
			level: LEVELS[problem.severity],
			message: messageOf(messageWithPointer(problem)),
			locations: [locationOf(path, problem)],
			relatedLocations: problem.related && [
				{ ...locationOf(path, problem.related), message: messageOf(problem.related.message) },
			],
			fixes: problem.fixes.length > 0 ? problem.fixes.map((fix) => fixOf(path, fix)) : undefined,
			properties: { pointer: problem.pointer, fixable: problem.fixable },
		})),
	);
	const run = {
		tool: { driver: { name: "Rigscope", version, rules: codes.map(describeRule) } },
		columnKind: "utf16CodeUnits",
		results,
		properties: { omitted: reports.reduce((sum, { omitted }) => sum + omitted, 0) },
	};
	return jsonReport({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", suspicion: "note", hint: "note" } as const;

function describeRule(code: string): object {
	const rule = explainRule(code);
	if (!rule) return { id: code };
	return {
		id: code,
		shortDescription: { text: rule.what },
		fullDescription: { text: rule.why },
		help: { text: `${rule.what} ${rule.why}` },
		defaultConfiguration: { level: LEVELS[rule.severity] },
	};
}

function locationOf(path: string, place: Place): object {
	return { physicalLocation: { artifactLocation: { uri: uriReference(path) }, region: regionOf(place) } };
}

function fixOf(path: string, { title, safe, edits }: Fix): object {
	const replacements = edits.map((edit) => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } }));
	return {
		description: messageOf(title),
		artifactChanges: [{ artifactLocation: { uri: uriReference(path) }, replacements }],
		properties: { safe },
	};
}

function regionOf({ line, column, endLine, endColumn }: Place): object {
	return { startLine: line, startColumn: column, endLine, endColumn };
}

/** On Windows, a file on another drive or share has no relative path. */
function uriReference(path: string): string {
	return isAbsolute(path) ? URI.file(path).toString() : path.split("/").map(encodeURIComponent).join("/");
}

/** SARIF reads `[text](target)` as a link and `{0}` as a placeholder, and a name in a rig may look like either. */
function messageOf(text: string): { text: string } {
	const linkless = text.includes("](") ? text.replace(/[[\]]/g, "\\$&") : text;
	return { text: linkless.replace(/\{\d+\}/g, "{$&}") };
}
