import { setMember } from "../json/edits";
import type { TextEdit } from "../protocol/problem";
import type { Constraint } from "./rig";

/** A constraint's turn, up to 4.2. NaN when it is not a number. */
export function orderOf({ node }: Constraint): number {
	const order = node.member("order");
	return order?.number ?? (order || node.kind !== "object" ? Number.NaN : 0);
}

/** Closes the gaps in the constraints' orders and settles ties by the text, keeping who runs before whom. */
export function renumberConstraints(constraints: readonly Constraint[]): TextEdit[] {
	return constraints
		.toSorted((a, b) => (orderOf(a) || 0) - (orderOf(b) || 0))
		.flatMap((constraint, turn) =>
			orderOf(constraint) === turn || constraint.node.kind !== "object"
				? []
				: [setMember(constraint.node, "order", String(turn))],
		);
}
