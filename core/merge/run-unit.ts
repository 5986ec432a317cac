import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Source } from "../protocol/merge";
import type { AttachmentAddress } from "../protocol/subject";
import { trimmedRun } from "../refactor/mesh/deform-keys";
import { displacementsOf, readDeform } from "../rig/deform";
import type { Rig } from "../rig/rig";
import { timelineAround } from "../rig/timelines";
import { EXPORT_ROUNDING, type Pass } from "./pass";
import type { Members, Spot } from "./spot";
import { fittingSide, isWrittenAlike, type Unit } from "./unit";

const RUN = ["offset", "vertices"];

/** What a deform key does to its mesh. It is carried onto the mesh that the merge kept. */
export function runUnit(pass: Pass, spot: Spot, address: AttachmentAddress): Unit {
	const known: Partial<Record<Source, number[]>> = {};
	const displacementsIn = (source: Source): number[] | undefined => {
		known[source] ??= displacementsOfKey(spot.nodes[source], pass.rigs[source]);
		return known[source];
	};
	const isSame = (one: Source, other: Source): boolean => {
		if (isWrittenAlike(spot, RUN, one, other)) return true;
		const [first, second] = [displacementsIn(one), displacementsIn(other)];
		if (!first || !second) return false;
		const forth = pass.setup.carry(one, other, address);
		if (!forth) return isEach(first, second, (a, b) => pass.isSameNumber(a, b, [one, other]));
		// Only the way to the mesh with fewer vertices estimates nothing.
		if (isEach(forth.displacements(first), second, isNear)) return true;
		return isEach(pass.setup.carry(other, one, address)?.displacements(second) ?? [], first, isNear);
	};
	const merge = (): Members => {
		const side = pass.choose(spot, isSame, () => fittingSide(pass, spot, RUN));
		const carry = spot.nodes[side]?.member("vertices") && pass.setup.carry(side, "merged", address);
		const own = carry && displacementsIn(side);
		if (!carry || !own) return pass.writer.members(side, spot, RUN);
		if (carry.notice) pass.notices.add(carry.notice);
		return pass.writer.printed(spot, trimmedRun(carry.displacements(own), carry.vertexCount));
	};
	return { names: RUN, isSame, merge };
}

function displacementsOfKey(node: JsonNode | undefined, rig: Rig): number[] | undefined {
	const deform = node?.parent && deformOf(node.parent, rig);
	const key = deform?.keys[Number(node?.key)];
	return key && deform?.layout && displacementsOf(key, deform.layout);
}

const deformOf = memoised((keys: JsonNode, rig: Rig) => {
	const timeline = timelineAround(rig, keys);
	return timeline && readDeform(rig, timeline);
});

function isEach(one: readonly number[], other: readonly number[], test: (a: number, b: number) => boolean): boolean {
	return one.length === other.length && one.every((value, at) => test(value, other[at] ?? Number.NaN));
}

/** Both were rounded. */
function isNear(one: number, other: number): boolean {
	return Math.abs(one - other) < 2 * EXPORT_ROUNDING;
}
