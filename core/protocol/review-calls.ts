import type { SceneResult } from "./scene";

/** The panel's calls for an export. Nothing of one is in its place until `finishExport`. */
export interface ExportCalls {
	/** Asks the user for a place. The result has a file name, with no extension, for each of `names`; null if they back out. */
	beginExport: { params: ExportRequest; result: readonly string[] | null };
	/** `path` is within the export's folder. An export of one file has no use for it. */
	writeExport: { params: { readonly path: string; readonly bytes: Uint8Array }; result: unknown };
	finishExport: { params: null; result: unknown };
	discardExport: { params: null; result: unknown };
}

export interface ExportRequest {
	/** What is exported, as the rig names it. */
	readonly names: readonly string[];
	/** For an export of one file. Without it the export is a folder. */
	readonly extension?: string;
}

/** The panel's calls for comparing the rig with another. */
export interface CompareCalls {
	/** Chooses the other rig, or with null none. A `compare` message follows if that went well. */
	compareWith: { params: CompareSource | null; result: unknown };
	comparedRig: { params: null; result: SceneResult };
}

export type CompareSource = "head" | "file";

export type ReviewMessage =
	/** `label` names the other rig for people; null ends the comparison. */
	{ readonly type: "compare"; readonly label: string | null } | { readonly type: "section"; readonly id: string };
