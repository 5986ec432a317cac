import type { TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { renumberConstraints } from "../../rig/constraint-order";
import type { Constraint, Rig } from "../../rig/rig";
import { cutOut } from "../delete/cut-out";
import { allNames, type Pass } from "./step-down";

/** Removes constraints, with their keys and their places in skins. The others keep their turns. */
export function dropConstraints(rig: Rig, constraints: readonly Constraint[]): TextEdit[] {
	if (constraints.length === 0) return [];
	const dropped = new Set(constraints);
	const kept = TRAITS.constraintsInOneList[rig.version] ? [] : rig.constraints.filter((it) => !dropped.has(it));
	return [...cutOut(rig, dropped), ...renumberConstraints(kept)];
}

/** For a kind of constraint that the older version lacks. */
export function dropConstraintsOf(kind: "physics" | "slider"): Pass {
	return (rig, losses, { to }) => {
		const { all } = rig.constraintsByKind[kind];
		if (all.length > 0) {
			const names = allNames(all.map(({ name }) => name));
			losses.push({
				message: `${to} has no ${kind} constraints, so these are dropped with their keys: ${names}.`,
				bakeable: all.map(({ name }) => ({ kind, name })),
			});
		}
		return dropConstraints(rig, all);
	};
}
