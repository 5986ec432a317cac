import { memoised } from "../../base/memoised";
import { convertKeys, turnsLeftOut } from "../../convert/keys";
import { numberMeant } from "../../convert/members";
import { fieldSuggestedFor } from "../../format/fields";
import type { JsonNode } from "../../json/json-node";
import { layoutBeside } from "../../json/print-layout";
import type { Fix } from "../../protocol/problem";
import { FORMAT_VERSIONS, type FormatVersion, TRAITS } from "../../protocol/version";
import { fractionalHandles } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { type Key, type Timeline, timelineAround } from "../../rig/timelines";

/**
 * The fixes for a key that has another version's spelling. They rewrite its whole timeline, since what a 3.8 key means
 * depends on those around it.
 */
export function keyFixes(rig: Pick<Rig, "version">, key: JsonNode): Fix[] {
	const list = key.parent;
	const latest = latestFixes(key.source.revision);
	if (!list?.is(latest.list)) {
		const timeline = timelineAround(rig, key);
		Object.assign(latest, { list, fixes: timeline ? timelineFixes(timeline, rig.version) : [] });
	}
	return latest.fixes;
}

/** A long timeline has a problem in every key, and they ask one after another. Their rig may be from before an edit. */
const latestFixes = memoised((_revision: object): { list?: JsonNode; fixes: Fix[] } => ({ fixes: [] }));

function timelineFixes(timeline: Timeline, version: FormatVersion): Fix[] {
	const fix = (how: string, safe: boolean, turns?: readonly number[]): Fix => ({
		title: `Rewrite the timeline for ${version}${how}`,
		safe,
		edits: convertKeys(timeline, version, layoutBeside(timeline.node), turns),
	});
	const sources = FORMAT_VERSIONS.filter((it) => TRAITS.absoluteCurves[it] !== TRAITS.absoluteCurves[version]);
	const safe =
		timeline.keys.every((key) => isBeyondDoubt(key, timeline, version)) &&
		sources.every((source) => playsAlike(timeline, source, version));
	const turns = turnsLeftOut(timeline);
	if (turns.every((turn) => turn === 0)) return [fix("", safe)].filter(({ edits }) => edits.length > 0);
	if (TRAITS.shortWayRotation[version]) return [fix(", which turns the short way", false)];
	const longWay = fix(", turning the long way", false);
	if (timeline.keys.some(({ curve }) => curve?.kind === "array")) return [longWay];
	const isAllOld = timeline.keys.every(({ node }) => !node.member("value"));
	return [fix(", turning the short way as before", safe && isAllOld, turns), longWay];
}

/** False when a key has a slip of its own, which would change the outcome once it was put right. */
function isBeyondDoubt(key: Key, { kind, keys }: Timeline, version: FormatVersion): boolean {
	const isShare = (value: number): boolean => value >= 0 && value <= 1;
	const [x1 = 0, , x2 = 1] = fractionalHandles(key) ?? [];
	// Before 3.8, the handles were four fractions in an array. From 4.0 the same numbers are seconds and values.
	const mayBeFractions = key.curve?.length === 4 && key.curve.numbers().every(isShare);
	const isUsable = (member: JsonNode): boolean => {
		const field = kind.key.allFields.find(({ name }) => name === member.name);
		if (!field) return !fieldSuggestedFor(member, kind.key, version);
		return field.type.kind !== "number" || member.kind === "number";
	};
	return (
		key.time >= (keys[key.index - 1]?.time ?? key.time) &&
		isShare(x1) &&
		isShare(x2) &&
		!(mayBeFractions && TRAITS.absoluteCurves[version]) &&
		key.node.members().every(isUsable)
	);
}

/** Whether two versions make the same of a constraint's keys, once each has them in its own spelling. */
export function playsAlike({ kind, keys }: Timeline, one: FormatVersion, other: FormatVersion): boolean {
	const differs = (trait: Record<FormatVersion, boolean>): boolean => trait[one] !== trait[other];
	const values = (name: string, version = one): number[] =>
		keys.map(({ node }) => numberMeant(node, name, kind.key, version));
	if (kind.name === "spacing") return !differs(TRAITS.pathStepsStopAtZero) || values("value").every((it) => it >= 0);
	if (kind.name !== "transform" && kind.name !== "mix") return true;
	if (kind.channels.some(({ name }) => String(values(name)) !== String(values(name, other)))) return false;
	const shears = values("mixShearY");
	return (
		!(differs(TRAITS.holdsFirstShearMix) && new Set(shears).size > 1) &&
		!(differs(TRAITS.appliesNegativeShearMix) && shears.some((mix) => mix < 0))
	);
}
