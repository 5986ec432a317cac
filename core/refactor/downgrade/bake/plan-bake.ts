import { CONSTRAINT_KINDS, type ConstraintKind } from "../../../format/types";
import type { Probe, SampleRequest } from "../../../protocol/samples";
import type { FormatVersion } from "../../../protocol/version";
import { attachmentAt, attachmentsInSlot } from "../../../rig/attachments";
import type { Bone, Constraint, Rig, Skin } from "../../../rig/rig";
import { attachmentAddressOf, type Timeline, timelinesOf } from "../../../rig/timelines";
import { layoutOf } from "../../../rig/vertices";
import { runAtOnce } from "../../staged";
import { constraintsInTurn, isDisturbedBy, reachOf } from "../constraint-reach";
import { downgradedDraft } from "../downgrade";

/** What a runtime must sample for a bake, and the constraints that the keys will replace. */
export interface BakePlan extends SampleRequest {
	readonly constraints: readonly { readonly kind: ConstraintKind; readonly name: string }[];
}

/** Undefined when a downgrade to `to` would lose no motion that keys can hold, or would be refused. */
export function planBake(rig: Rig, to: FormatVersion): BakePlan | undefined {
	const trial = rig.json.errors.length === 0 ? runAtOnce(downgradedDraft(rig, to)) : undefined;
	if (!trial || "refusal" in trial) return undefined;
	const lost = trial.losses.flatMap(({ bakeable = [] }) => bakeable);
	const { constraints, bones } = withEntangled(
		rig,
		lost.flatMap(({ kind, name }) => (kind !== "bone" && rig.constraintsByKind[kind].get(name)) || []),
		lost.flatMap(({ kind, name }) => (kind === "bone" && rig.bones.get(name)) || []),
	);
	if (constraints.length === 0 && bones.length === 0) return undefined;
	const boneProbes = bones.map((bone): Probe => {
		const movers = constraints.filter((it) => reachOf(it, rig).moved.includes(bone));
		return { kind: "bone", bone: bone.name, skins: skinsFor(rig, bone, movers) };
	});
	const slotProbes = constraints.flatMap((it) => playedBy(rig, it).flatMap((timeline) => probesFor(rig, timeline, it)));
	const byTarget = slotProbes.map((probe) => [JSON.stringify({ ...probe, skins: [] }), probe] as const);
	return {
		constraints: constraints.map(({ kind, name }) => ({ kind, name })),
		physics: constraints.some(({ kind }) => kind === "physics"),
		probes: [...boneProbes, ...new Map(byTarget).values()],
	};
}

/**
 * The keys hold each bone's final pose. So a constraint must be baked too when it moves one of those bones, when it ran
 * before that bone was moved and would now see it moved, or when a baked slider keys it.
 */
function withEntangled(
	rig: Rig,
	lost: readonly Constraint[],
	lostBones: readonly Bone[],
): { constraints: Constraint[]; bones: Bone[] } {
	const turns = constraintsInTurn(rig);
	// Keys play in every skin, so they cannot stand for what only some skins do to a bone that all have.
	const canBake = (it: Constraint): boolean => !it.skinOnly || reachOf(it, rig).moved.every(({ skinOnly }) => skinOnly);
	const baked = new Set(lost.filter(canBake));
	const bones = new Set<Bone>();
	const bakeBone = (bone: Bone, turn: number): void => {
		bones.add(bone);
		for (const [index, other] of turns.entries()) {
			const reach = reachOf(other, rig);
			const isEntangled = reach.moved.includes(bone) || (index < turn && isDisturbedBy(reach, bone));
			// Physics that the older version has is left out of the samples, and goes on top of the keys.
			if (isEntangled && other.kind !== "physics" && canBake(other)) baked.add(other);
		}
	};
	for (const bone of lostBones) bakeBone(bone, -1);
	for (const constraint of baked) {
		for (const bone of reachOf(constraint, rig).moved) bakeBone(bone, turns.indexOf(constraint));
		for (const { group, target } of playedBy(rig, constraint)) {
			const kind = CONSTRAINT_KINDS.find((it) => it === group && it !== "physics");
			const keyed = kind && rig.constraintsByKind[kind].get(target[0]);
			if (keyed && canBake(keyed)) baked.add(keyed);
		}
	}
	return { constraints: turns.filter((it) => baked.has(it)), bones: rig.bones.all.filter((it) => bones.has(it)) };
}

/** The timelines of a slider's animation. */
function playedBy(rig: Rig, { node }: Constraint): Timeline[] {
	const animation = rig.animations.get(node.member("animation")?.string);
	return animation ? timelinesOf(rig, animation) : [];
}

function probesFor(rig: Rig, timeline: Timeline, slider: Constraint): Probe[] {
	const { group, kind, target } = timeline;
	if (group.startsWith("drawOrder")) return [{ kind: "drawOrder", skins: skinsFor(rig, undefined, [slider]) }];
	const address = group === "attachments" ? attachmentAddressOf(timeline) : undefined;
	const slot = rig.slots.get(group === "slots" ? target[0] : address?.slot);
	if (!slot) return [];
	const skins = skinsFor(rig, slot.bone, [slider]);
	if (address) {
		const attachment = attachmentAt(rig, address);
		const length = attachment && layoutOf(rig, attachment)?.deformLength;
		const shown = { attachment: address, skins: [...skins, address.skin] };
		return kind.name === "sequence"
			? [{ kind: "frame", ...shown }]
			: length
				? [{ kind: "deform", length, ...shown }]
				: [];
	}
	if (kind.name !== "attachment") return [{ kind: "color", slot: slot.name, skins }];
	// A key shows nothing unless a skin that is on fills it.
	const fillers = attachmentsInSlot(rig, slot.name);
	const needed = [...fillers.values()].flatMap(([first]) => first?.skin.name ?? []);
	return [
		{ kind: "attachment", slot: slot.name, keys: [...fillers.keys()], skins: [...new Set([...skins, ...needed])] },
	];
}

/** The skins to wear so that a bone is active and some constraints run. */
function skinsFor(rig: Rig, bone: Bone | undefined, constraints: readonly Constraint[]): string[] {
	const needs = [
		...constraints.flatMap(({ kind, name, skinOnly }) => (skinOnly ? [skinsListing(rig, kind, name)] : [])),
		...(bone?.skinOnly ? [skinsListing(rig, "bones", bone.name)] : []),
	];
	const worn: string[] = [];
	for (const choice of needs) if (!choice.some((skin) => worn.includes(skin))) worn.push(...choice.slice(0, 1));
	return worn;
}

/** The skins that have a name in one of their lists, such as "bones". */
export function skinsListing({ skins }: Rig, list: string, name: string): string[] {
	const lists = ({ node }: Skin): boolean => (node.member(list)?.items() ?? []).some(({ string }) => string === name);
	return skins.all.filter(lists).map((skin) => skin.name);
}
