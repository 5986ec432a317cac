import type { Span, TextEdit } from "../protocol/problem";

export interface SyntaxFault extends Span {
	readonly kind: "comment" | "trailing-comma" | "byte-order-mark" | "too-deep" | "malformed";
	readonly message: string;
	readonly repair?: { readonly title: string; readonly edit: TextEdit; readonly safe: boolean };
	/** True when all the text outside it still reads as its author meant. Any other fault leaves the structure in doubt. */
	readonly confined?: boolean;
	/** A way of writing that is not JSON's. The faults with one habit have one cause. */
	readonly habit?: Habit;
}

export type Habit =
	| "unquoted-names"
	| "unquoted-text"
	| "other-quotes"
	| "other-keywords"
	| "other-numbers"
	| "not-finite"
	| "decimal-commas"
	| "unescaped"
	| "surrounding-text";

/** A member whose name comes again later in the same object. Each span runs from a name to the end of its value. */
export interface RepeatedMember {
	readonly name: string;
	readonly earlier: Span;
	readonly later: Span;
}
