import { groupBy } from "../../base/group-by";
import type { TextEdit } from "../../protocol/problem";
import { orderOf } from "../../rig/constraint-order";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { lineOf } from "../bones/hierarchy";
import { describePart } from "../part";
import { setNumber } from "../set-numbers";
import { constraintsInTurn, isAtOrUnder, isDisturbedBy, reachOf } from "./constraint-reach";
import { type Loss, lossOf } from "./step-down";

/**
 * When a constraint moves a bone, even at a mix of 0, the bones under it are posed again. From 4.0 on they keep what
 * earlier constraints did to them, and in 3.8 they lose it. So such a constraint must wait until after the other.
 */
export function putOffUndoneConstraints(rig: Rig, losses: Loss[]): TextEdit[] {
	const original = constraintsInTurn(rig);
	const undoersOf = undoers(rig);
	const buildsOn = (later: Constraint, earlier: Constraint): boolean =>
		reachOf(later, rig).touched.some((bone) => reachOf(earlier, rig).moved.some((top) => isAtOrUnder(bone, top)));
	const turns = [...original];
	const turnOf = new Map(original.map((constraint, turn) => [constraint, turn]));
	for (const [start, constraint] of [...original.entries()].reverse()) {
		const end = undoersOf(constraint).reduce((last, it) => Math.max(last, turnOf.get(it) ?? last), start);
		const undoer = turns[end];
		if (!undoer || end === start) continue;
		const [waiting, passing]: [Constraint[], Constraint[]] = [[constraint], []];
		for (const other of turns.slice(start + 1, end + 1)) {
			(waiting.some((it) => buildsOn(other, it)) ? waiting : passing).push(other);
		}
		const cause = describePart(undoer, undoer.kind);
		if (waiting.includes(undoer)) {
			losses.push(lossOf(constraint, `is undone in 3.8 by ${cause}, which moves a bone above and must come later`));
			continue;
		}
		const tops = passing.flatMap((other) => reachOf(other, rig).moved);
		for (const it of waiting) {
			if (!tops.some((top) => isDisturbedBy(reachOf(it, rig), top))) continue;
			losses.push(
				lossOf(it, `now runs after ${cause}, which 3.8 would let undo it, and may pose its bones differently`),
			);
		}
		for (const [index, it] of [...passing, ...waiting].entries()) {
			turns[start + index] = it;
			turnOf.set(it, start + index);
		}
	}
	const orders = original.map(orderOf);
	return turns.flatMap(({ node }, turn) => setNumber(node, "order", orders[turn] ?? turn));
}

/** Finds the constraints that move a bone above one of a constraint's bones, and not that bone itself. */
function undoers(rig: Rig): (constraint: Constraint) => Constraint[] {
	const moves = rig.constraints.flatMap((mover) => reachOf(mover, rig).moved.map((bone) => ({ mover, bone })));
	const movesOf = groupBy(moves, ({ bone }) => bone);
	const moversOf = (bone: Bone): Constraint[] => movesOf.get(bone)?.map(({ mover }) => mover) ?? [];
	return (constraint) =>
		reachOf(constraint, rig).moved.flatMap((bone) =>
			lineOf(bone)
				.slice(1)
				.flatMap(moversOf)
				.filter((mover) => !reachOf(mover, rig).moved.includes(bone)),
		);
}
