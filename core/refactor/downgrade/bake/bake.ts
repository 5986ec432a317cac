import { groupBy } from "../../../base/group-by";
import { quote } from "../../../base/wording";
import type { Samples } from "../../../protocol/samples";
import { nounOf, type Rig } from "../../../rig/rig";
import type { EditedText } from "../../apply-intents";
import { Draft } from "../../draft";
import { reachOf } from "../constraint-reach";
import { dropConstraints } from "../drop-constraints";
import { durationsOf, keepDurations } from "../keep-durations";
import { putInAnimations } from "../put-all";
import { allNames } from "../step-down";
import { boneKeys, boneSetup, restPoseOf } from "./bone-keys";
import { type BakePlan, skinsListing } from "./plan-bake";
import { slotKeys } from "./slot-keys";

/** The rig in its own version, with keys for what the plan's constraints did, and without them. */
export function bake(rig: Rig, { probes, constraints, physics }: BakePlan, { setup, animations }: Samples): EditedText {
	const rests = probes.map((probe, index) => {
		const bone = probe.kind === "bone" ? rig.bones.get(probe.bone) : undefined;
		return bone && restPoseOf(bone, setup[index] ?? []);
	});
	const puts = animations.flatMap(({ name, tracks }) => {
		const animation = rig.animations.get(name)?.node;
		if (!animation) return [];
		const own = probes.flatMap((probe, index) => {
			const [rest, track = []] = [rests[index], tracks[index]];
			return rest ? boneKeys(rig, animation, rest, track) : slotKeys(rig, animation, probe, track);
		});
		return own.map(({ path, value }) => ({ path: [name, ...path], value }));
	});
	const draft = new Draft(rig);
	draft.apply([...rests.flatMap((rest) => (rest ? boneSetup(rest) : [])), ...putInAnimations(rig, puts)]);
	const baked = constraints.flatMap(({ kind, name }) => draft.rig.constraintsByKind[kind].get(name) ?? []);
	draft.apply(dropConstraints(draft.rig, baked));
	draft.apply(keepDurations(draft.rig, durationsOf(rig)));

	const removed = [...groupBy(constraints, ({ kind }) => kind)].map(
		([kind, own]) =>
			`These ${nounOf(kind)}s are baked into keys, and removed: ${allNames(own.map(({ name }) => name))}.`,
	);
	const bones = allNames(rests.flatMap((rest) => rest?.bone.name ?? []));
	return {
		text: draft.rig.json.source.toString(),
		sideEffects: [
			...removed,
			...sharedBySkins(rig, constraints),
			...(bones
				? [`These bones now have baked keys, which do not react to the game or to other tracks: ${bones}.`]
				: []),
			...(physics ? ["The baked physics starts from rest in each animation, so a loop may jump at its seam."] : []),
		],
	};
}

/** Keys play in every skin that has their bone. */
function sharedBySkins(rig: Rig, constraints: BakePlan["constraints"]): string[] {
	return constraints.flatMap(({ kind, name }) => {
		const constraint = rig.constraintsByKind[kind].get(name);
		if (!constraint?.skinOnly) return [];
		const owners = skinsListing(rig, kind, name);
		return reachOf(constraint, rig).moved.flatMap((bone) =>
			skinsListing(rig, "bones", bone.name)
				.filter((skin) => !owners.includes(skin))
				.map(
					(skin) =>
						`Skin ${quote(skin)} has bone ${quote(bone.name)} without ${nounOf(kind)} ${quote(name)}, and now gets its motion too.`,
				),
		);
	});
}
