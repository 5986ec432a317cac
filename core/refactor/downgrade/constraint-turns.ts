import type { TextEdit } from "../../protocol/problem";
import { orderOf } from "../../rig/constraint-order";
import type { Bone, Constraint, Rig } from "../../rig/rig";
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
	const undoes = (later: Constraint, earlier: Constraint): boolean => {
		const { moved } = reachOf(later, rig);
		const isReset = (bone: Bone): boolean => moved.some((top) => isAtOrUnder(bone.parent, top));
		return reachOf(earlier, rig).moved.some((bone) => isReset(bone) && !moved.includes(bone));
	};
	const buildsOn = (later: Constraint, earlier: Constraint): boolean =>
		reachOf(later, rig).touched.some((bone) => reachOf(earlier, rig).moved.some((top) => isAtOrUnder(bone, top)));
	const turns = [...original];
	for (const [start, constraint] of [...original.entries()].reverse()) {
		const end = turns.findLastIndex((later, turn) => turn > start && undoes(later, constraint));
		const undoer = turns[end];
		if (!undoer) continue;
		const [waiting, passing]: [Constraint[], Constraint[]] = [[constraint], []];
		for (const other of turns.slice(start + 1, end + 1)) {
			(waiting.some((it) => buildsOn(other, it)) ? waiting : passing).push(other);
		}
		const cause = describePart(undoer, undoer.kind);
		if (waiting.includes(undoer)) {
			losses.push(lossOf(constraint, `is undone in 3.8 by ${cause}, which moves a bone above and must come later`));
			continue;
		}
		for (const it of waiting) {
			const tops = passing.flatMap((other) => reachOf(other, rig).moved);
			if (!tops.some((top) => isDisturbedBy(reachOf(it, rig), top))) continue;
			losses.push(
				lossOf(it, `now runs after ${cause}, which 3.8 would let undo it, and may pose its bones differently`),
			);
		}
		for (const [index, it] of [...passing, ...waiting].entries()) turns[start + index] = it;
	}
	const orders = original.map(orderOf);
	return turns.flatMap(({ node }, turn) => setNumber(node, "order", orders[turn] ?? turn));
}
