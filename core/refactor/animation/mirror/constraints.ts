import type { ConstraintKind } from "../../../format/types";
import { determinant } from "../../../rig/bone-transform";
import type { Constraint } from "../../../rig/rig";
import { kindAt } from "../../picture/open-timeline";
import { fromTheStart } from "../tracks/cut";
import { newTrack } from "../tracks/read-track";
import { mapValues, type Track } from "../tracks/track";
import type { MirroredParts } from "./mirrored-parts";
import { alignmentOf, symmetryOf } from "./symmetry";

export function mirrorConstraint(track: Track, counterparts: MirroredParts): Track {
	const [group, name = ""] = track.path;
	const moved = { ...track, path: track.path.with(1, counterparts.ofKeyed(group as ConstraintKind, name)) };
	if (track.kind.name === "wind" && counterparts.reflects) return mapValues(moved, ([wind = 0]) => [-wind]);
	const ik = group === "ik" && counterparts.rig.constraintsByKind.ik.get(name);
	if (!ik) return moved;
	const { flips, needsKey } = bendOf(ik, counterparts);
	const keys = (needsKey ? fromTheStart(track) : track.keys).map((key) =>
		flips ? { ...key, held: { ...key.held, bendPositive: !key.held.bendPositive } } : key,
	);
	return { ...moved, keys };
}

/** Empty tracks for the IK constraints that have no keys, but whose counterparts must bend against their setup pose. */
export function unkeyedBends(tracks: readonly Track[], counterparts: MirroredParts): Track[] {
	const { rig } = counterparts;
	const keyed = new Set(tracks.map(({ path: [group, name] }) => (group === "ik" ? name : undefined)));
	return rig.constraintsByKind.ik.all.flatMap((ik) => {
		const kind = !keyed.has(ik.name) && bendOf(ik, counterparts).needsKey && kindAt(rig, ["ik", ik.name]);
		return kind ? newTrack(rig, kind, ["ik", ik.name]) : [];
	});
}

/**
 * A chain bends as seen from the parent of its first bone. Where the two chains are not mirror images, each keeps the
 * bend of its setup pose, and only a key that departs from that is carried over.
 */
function bendOf(ik: Constraint, counterparts: MirroredParts): { flips: boolean; needsKey: boolean } {
	const { rig } = counterparts;
	const other = rig.constraintsByKind.ik.get(counterparts.of("ik", ik.name)) ?? ik;
	const [bends, otherBends] = [ik, other].map(({ node }) => node.member("bendPositive")?.boolean ?? true);
	const [chain = [], otherChain = []] = [ik, other].map(({ node }) =>
		(node.member("bones")?.items() ?? []).flatMap((item) => rig.bones.get(item.string) ?? []),
	);
	const links = chain.map((bone) => symmetryOf(counterparts, bone));
	const isMirrored =
		links.length === 2 &&
		otherChain.length === 2 &&
		links.every((link, at) => link.other === otherChain[at] && link.isInPlace && alignmentOf(link.own) === "along");
	const flips = isMirrored && links[0] ? determinant(links[0].step) < 0 : bends !== otherBends;
	return { flips, needsKey: flips !== (bends !== otherBends) };
}
