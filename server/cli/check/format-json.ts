import { jsonReport } from "../json-report";
import type { FileReport } from "./file-report";

export function formatJson(reports: readonly FileReport[]): string {
	const files = reports.map(({ path, spineVersion, atlas, omitted, fixed, baselined, problems }) => ({
		path,
		spineVersion,
		atlas,
		omitted,
		...(fixed > 0 && { fixed }),
		...(baselined > 0 && { baselined }),
		problems: problems.map(({ excerpt, ...problem }) => problem),
	}));
	return jsonReport({ version: 1, files });
}
