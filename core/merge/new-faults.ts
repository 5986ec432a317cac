import { memoised } from "../base/memoised";
import { JsonNode } from "../json/json-node";
import { isSerious } from "../refactor/broken-at";
import type { Rig } from "../rig/rig";
import { findFaults } from "../rules/find-faults";
import { type Finding, Reported } from "../rules/finding";
import { type Path, pathOf, placeOfPath } from "./places";

export interface Fault extends Finding {
	readonly node: JsonNode;
	readonly path: Path;
	/** The same in every rig that has it. */
	readonly id: string;
}

/** The serious findings of a rig that none of the others has. */
export function newFaults(rig: Rig, others: readonly Rig[]): Fault[] {
	const own = faultsOf(rig);
	const known = new Set(own.length > 0 ? others.flatMap(faultsOf).map(({ id }) => id) : []);
	return own.filter(({ id }) => !known.has(id));
}

const faultsOf = memoised((rig: Rig): Fault[] =>
	findFaults(rig, {})
		.filter(isSerious)
		.map(({ rule, report }) => {
			const { at } = report;
			const node = at instanceof JsonNode ? at : rig.json.nodeAt(at.start);
			const path = pathOf(node);
			return Object.assign(new Reported(rule, report), { node, path, id: rule.code + placeOfPath(path) });
		}),
);
