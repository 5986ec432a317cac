/** Counted from 1, with columns in UTF-16 units. The end is just past the last character. */
export interface Place {
	readonly line: number;
	readonly column: number;
	readonly endLine: number;
	readonly endColumn: number;
}

export interface Problem extends Place {
	readonly code: string;
	readonly severity: "error" | "warning" | "hint";
	readonly message: string;
	/** RFC 6901, to the value that must change. Null in an atlas. */
	readonly pointer: string | null;
	/** Whether its first fix is safe, so that `rigscope check --fix` repairs it. */
	readonly fixable: boolean;
	/** The likeliest first. */
	readonly fixes: readonly Fix[];
	/** Another place that takes part in it. */
	readonly related?: Place & { readonly message: string };
}

export interface Fix {
	readonly title: string;
	/** True when it is the only sensible repair, and every value survives it. */
	readonly safe: boolean;
	/** They do not overlap, and all refer to the text that was checked. */
	readonly edits: readonly (Place & { readonly text: string })[];
}
