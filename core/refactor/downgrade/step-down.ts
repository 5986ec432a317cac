import { listed, quote } from "../../base/wording";
import type { ConstraintKind } from "../../format/types";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import type { Constraint, Rig } from "../../rig/rig";
import { sentenceOn } from "../part";
import type { Route } from "../upgrade/step";

/** The way down from one version to the one before, beyond the names that the format table lists. */
export interface StepDown {
	readonly refusal?: (rig: Rig) => Refusal | undefined;
	/** What the older runtime plays differently, however it is written. It is given the rig before any pass. */
	readonly caveats?: (rig: Rig, route: Route) => Loss[];
	/** Each is given the rig that the last one left. They run before the fields are renamed and the header changes. */
	readonly passes: readonly Pass[];
	/** Further caveats, which are easier told from the rig that the step leaves. */
	readonly laterCaveats?: (rig: Rig) => Loss[];
}

/** It adds to `losses` what its edits cannot keep. */
export type Pass = (rig: Rig, losses: Loss[], route: Route) => TextEdit[];

export interface Loss {
	/** For people. */
	readonly message: string;
	/** The parts whose motion would survive if it were baked into keys first. */
	readonly bakeable?: readonly { readonly kind: ConstraintKind | "bone"; readonly name: string }[];
}

export function lossOf(constraint: Constraint, predicate: string): Loss {
	const { kind, name } = constraint;
	return { message: sentenceOn(constraint, predicate), bakeable: [{ kind, name }] };
}

/** A loss for each predicate that applies. */
export function lossesOf(constraint: Constraint, predicates: readonly (readonly [boolean, string])[]): Loss[] {
	return predicates.flatMap(([applies, predicate]) => (applies ? [lossOf(constraint, predicate)] : []));
}

/** A list of losses leaves no name out. */
export function allNames(names: Iterable<string>): string {
	return listed([...new Set(names)].map(quote), "and");
}
