import type { JsonNode } from "../json/json-node";
import { plainValue } from "../json/plain-value";
import { otherSide, SIDES, type Side, type Source, type Three } from "../protocol/merge";
import { CURVE_FIELDS } from "../rig/curves";

type KeysById = Three<ReadonlyMap<string, JsonNode>>;

/**
 * The conflict of a timeline whose keys cannot be merged by time: a moved key would be there twice, come back, or hand
 * its edit to the key that took its time. `isKeptBy` tells whether a side has a key of the base as it was.
 */
export function clashOfMoves(keys: KeysById, isKeptBy: (side: Side, id: string) => boolean): string | undefined {
	const idsOnlyIn = (source: Source, ...others: Source[]): string[] =>
		[...keys[source].keys()].filter((id) => others.every((other) => !keys[other].has(id)));
	const gone = idsOnlyIn("base", ...SIDES);
	const movers = SIDES.filter((side) => idsOnlyIn(side, "base", otherSide(side)).length > 0);
	if (gone.length > 0 && movers.length > 1) return "Both sides moved keys, to different times.";
	// Sides that share a new time have made the same move.
	if (idsOnlyIn("ours", "base").some((id) => keys.theirs.has(id))) return undefined;
	for (const side of movers) {
		if (setsElsewhere(keys, side, gone)) return "One side deleted a key that the other moved.";
		if (!retakenBy(keys, side).every((id) => isKeptBy(otherSide(side), id))) {
			return "One side changed a key that the other moved.";
		}
	}
	return undefined;
}

/** Whether a side has the values of one of these keys of the base at another time. */
function setsElsewhere(keys: KeysById, side: Side, ids: readonly string[]): boolean {
	if (ids.length === 0) return false;
	const wanted = new Set(ids.map((id) => valuesOf(keys.base.get(id))));
	return [...keys[side]].some(([id, key]) => {
		const values = valuesOf(key);
		return wanted.has(values) && values !== valuesOf(keys.base.get(id));
	});
}

/**
 * Where a side has moved keys: those times of the base that now hold another key. A new index alone may only mean that keys
 * were added before it, so its values must differ too, unless the side changed nothing but times.
 */
function retakenBy(keys: KeysById, side: Side): string[] {
	const [before, after] = [[...keys.base], [...keys[side]]];
	if (before.every(([id]) => keys[side].has(id))) return [];
	const isOnlyRetimed =
		before.length === after.length && before.every(([, key], at) => valuesOf(key) === valuesOf(after[at]?.[1]));
	return before.flatMap(([id, key], at) => {
		const now = keys[side].get(id);
		return now && id !== after[at]?.[0] && (isOnlyRetimed || valuesOf(now) !== valuesOf(key)) ? id : [];
	});
}

function valuesOf(key: JsonNode | undefined): string | undefined {
	const members = key?.members().filter(({ name }) => name !== "time" && !CURVE_FIELDS.includes(name));
	return members
		?.map((member) => JSON.stringify([member.name, plainValue(member)]))
		.sort()
		.join();
}
