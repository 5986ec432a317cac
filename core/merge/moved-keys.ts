import type { JsonNode } from "../json/json-node";
import { plainValue } from "../json/plain-value";
import { otherSide, SIDES, type Side, type Source, type Three } from "../protocol/merge";
import { CURVE } from "./merge-keys";

type KeysById = Three<ReadonlyMap<string, JsonNode>>;

/** The conflict of a timeline whose keys cannot be merged by time, since a moved key would be there twice, or come back. */
export function clashOfMoves(keys: KeysById): string | undefined {
	const idsOnlyIn = (source: Source, ...others: Source[]): string[] =>
		[...keys[source].keys()].filter((id) => others.every((other) => !keys[other].has(id)));
	const gone = idsOnlyIn("base", ...SIDES);
	if (gone.length === 0) return undefined;
	if (SIDES.every((side) => idsOnlyIn(side, "base", otherSide(side)).length > 0)) {
		return "Both sides moved keys, to different times.";
	}
	const [mover, other] = SIDES.filter((side) => idsOnlyIn(side, "base").length > 0);
	return mover && !other && setsElsewhere(keys, mover, gone)
		? "One side deleted a key that the other moved."
		: undefined;
}

function setsElsewhere(keys: KeysById, side: Side, gone: readonly string[]): boolean {
	const goneValues = new Set(gone.map((id) => valuesOf(keys.base.get(id))));
	return [...keys[side]].some(([id, key]) => {
		const values = valuesOf(key);
		return goneValues.has(values) && values !== valuesOf(keys.base.get(id));
	});
}

function valuesOf(key: JsonNode | undefined): string | undefined {
	const members = key?.members().filter(({ name }) => name !== "time" && !CURVE.includes(name));
	return members
		?.map((member) => JSON.stringify([member.name, plainValue(member)]))
		.sort()
		.join();
}
