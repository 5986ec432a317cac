import type { Span, TextEdit } from "../protocol/problem";

export interface SyntaxFault extends Span {
	readonly kind: "comment" | "trailing-comma" | "byte-order-mark" | "too-deep" | "malformed";
	readonly message: string;
	readonly repair?: { readonly title: string; readonly edit: TextEdit; readonly safe: boolean };
}

/** A member whose name comes again later in the same object. Each span runs from a name to the end of its value. */
export interface RepeatedMember {
	readonly name: string;
	readonly earlier: Span;
	readonly later: Span;
}
