import { memoised } from "../../base/memoised";
import { counted, quote } from "../../base/wording";
import type { Fix } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { orderOf, renumberConstraints } from "../../rig/constraint-order";
import type { Constraint } from "../../rig/rig";
import type { Rule } from "../rule";

export const constraintNeverRuns: Rule = {
	code: "constraint-never-runs",
	severity: "error",
	effect: "misplays",
	what: "Up to 4.2, a constraint's `order` is taken by another of any kind, or is not below the number of constraints. An absent `order` is 0.",
	why: "The runtime counts from 0 to the number of constraints, and runs one for each number.",
	example: {
		at: "/transform/0",
		bad: '{ "name": "copy", "bones": [ "tip" ], "target": "goal" }',
		good: '{ "name": "copy", "order": 1, "bones": [ "tip" ], "target": "goal" }',
	},
	check: {
		setup({ version, constraints, constraintsByKind }, { report }): void {
			if (TRAITS.constraintsInOneList[version]) return;
			const byOrder = new Map<number, Constraint>();
			const renumbering = memoised(renumberingOf);
			for (const constraint of constraints) {
				const order = orderOf(constraint);
				const holder = byOrder.get(order);
				if (!holder) byOrder.set(order, constraint);
				if (Number.isNaN(order) || (!holder && order < constraints.length)) continue;
				const found = holder
					? sharedOrder(constraint, holder)
					: `${quote(constraint.name)} never runs: its order is ${order}, and with ${counted(constraints.length, "constraint")} the last is ${constraints.length - 1}`;
				report({
					at: constraint.node.member("order") ?? constraint.node,
					message: `${found}.`,
					related: holder && { at: holder.node.member("order") ?? holder.node, message: "The same order." },
					followsOn: !holder && !constraintsByKind.ik.complete,
					fix: () => renumbering(constraints),
				});
			}
		},
	},
};

function renumberingOf(constraints: readonly Constraint[]): Fix {
	return {
		title: "Number the constraints from 0",
		// A tie leaves open which was meant to run first.
		safe: new Set(constraints.map(orderOf)).size === constraints.length,
		edits: renumberConstraints(constraints),
	};
}

function sharedOrder(constraint: Constraint, holder: Constraint): string {
	const unnumbered = [constraint, holder].find(({ node }) => !node.member("order"));
	const clash = `${quote(holder.name)} and ${quote(constraint.name)} both have order ${orderOf(holder)}, so only one runs`;
	if (unnumbered) return `${clash}. A missing "order" counts as 0`;
	return holder.kind === constraint.kind
		? `${clash}. Give each its own`
		: `${clash}. All kinds of constraint share one order`;
}
