import type { Conflict, Side } from "./merge";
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
	/** Takes one side at a conflict of the merge on show, or with null at all that are open. A `compare` message follows. */
	settleConflict: { params: { readonly place: string | null; readonly side: Side }; result: unknown };
}

export type CompareSource = "head" | "file";

/** A merge that is being settled. The rig to compare with has the other side at each of its conflicts. */
export interface ShownMerge {
	/** What the user knows the two sides as. */
	readonly names: Readonly<Record<Side, string>>;
	readonly conflicts: readonly ShownConflict[];
}

export interface ShownConflict extends Pick<Conflict, "pointer" | "place" | "message"> {
	/** The start of what each side has there, or null. */
	readonly values: Readonly<Record<Side, string | null>>;
	/** Null while it is open. */
	readonly side: Side | null;
}

export type ReviewMessage =
	/** `label` names the other rig for people; null ends the comparison. */
	| { readonly type: "compare"; readonly label: string | null; readonly merge?: ShownMerge }
	| { readonly type: "section"; readonly id: string };
