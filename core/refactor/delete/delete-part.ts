import { isAtLeast } from "../../format/versions";
import { insertChildren, setMember } from "../../json/edits";
import type { DeleteIntent, IntentResult, Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { attachmentAt, attachmentsOf, describeAttachment } from "../../rig/attachments";
import { renumberConstraints } from "../../rig/constraint-order";
import { declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { timelinesOf } from "../../rig/timelines";
import { quote } from "../../text/quote";
import { brokenForBones, reindexWeights } from "../bones/weights";
import { brokenAt } from "../broken-at";
import { Draft } from "../draft";
import { deformsByOwner } from "../mesh/deform-keys";
import { noSuchAttachment } from "../mesh/mesh";
import { noSuch } from "../names";
import { printInside } from "../print-beside";
import { brokenForSlots, followSlots } from "../slots/draw-orders";
import { cutOut } from "./cut-out";
import { describeLosses } from "./describe-losses";
import { type Doomed, doomedWith, type Part } from "./doomed";
import { type Rebinding, rebindWeights } from "./rebind-weights";

export function deletePart(rig: Rig, intent: DeleteIntent): IntentResult {
	const part = find(rig, intent);
	if ("refusal" in part) return part;
	const doomed = doomedWith(rig, part);
	const bonesLeft = rig.bones.all.filter((bone) => !doomed.has(bone));
	const slotsLeft = rig.slots.all.filter((slot) => !doomed.has(slot));
	const losesBones = bonesLeft.length < rig.bones.all.length;
	const losesSlots = slotsLeft.length < rig.slots.all.length;
	const losesTurns = !isAtLeast(rig.version, "4.3") && rig.constraints.some((it) => doomed.has(it));
	if (losesBones && bonesLeft.length === 0) return { refusal: "A rig needs its root bone." };
	const rebindings = losesBones ? rebindWeights(rig, doomed) : [];
	const broken =
		(losesBones && (brokenForBones(rig) ?? brokenForRebinding(rig, rebindings))) ||
		(losesSlots && brokenForSlots(rig)) ||
		(losesTurns &&
			brokenAt(
				rig,
				rig.constraints.filter((it) => !doomed.has(it)).map(({ node }) => node),
			));
	if (broken) return broken;

	// The numbers follow first, while every name still has its old place.
	const draft = new Draft(rig);
	draft.apply(rebindings.flatMap(({ edits }) => edits));
	if (losesBones) draft.apply(reindexWeights(draft.rig, bonesLeft));
	if (losesSlots)
		draft.apply(
			followSlots(
				draft.rig,
				slotsLeft.map(({ name }) => name),
			),
		);
	draft.apply(cutOut(draft.rig, sameParts(draft.rig, doomed)));
	draft.apply(cutOut(draft.rig, emptiedSliders(draft.rig, rig)));
	if (losesBones) draft.apply(keepSkinBonesOn(draft.rig, rig));
	if (losesTurns) draft.apply(renumberConstraints(draft.rig.constraints));
	const what = "key" in part ? describeAttachment(part) : `${nounOf(intent.part.kind)} ${quote(part.name)}`;
	const sideEffects = describeLosses({ before: rig, after: draft.rig, part, doomed, rebindings });
	return { title: `Delete ${what}`, edits: draft.edits, sideEffects };
}

function find(rig: Rig, { part }: DeleteIntent): Part | Refusal {
	if (part.kind === "attachment") return attachmentAt(rig, part) ?? noSuchAttachment(part);
	const declarations = declarationsOf(rig, part.kind);
	if (declarations.all.filter(({ name }) => name === part.name).length > 1) {
		return { refusal: `More than one ${nounOf(part.kind)} is named ${quote(part.name)}. Rename one first.` };
	}
	return declarations.get(part.name) ?? noSuch(rig, part.kind, part.name);
}

/** The doomed parts of a later draft, in which only numbers have changed. */
function sameParts(rig: Rig, doomed: Doomed): Doomed {
	const pointers = new Set([...doomed].map((part) => part?.node.pointer));
	const { bones, slots, constraints, skins, events, animations } = rig;
	const parts = [
		bones.all,
		slots.all,
		constraints,
		skins.all,
		skins.all.flatMap(attachmentsOf),
		events.all,
		animations.all,
	];
	return new Set(parts.flat().filter(({ node }) => pointers.has(node.pointer)));
}

/** The sliders whose animations have lost their last timeline. */
function emptiedSliders(rig: Rig, original: Rig): Doomed {
	const isEmptyIn = (version: Rig, name: string | undefined): boolean => {
		const animation = version.animations.get(name);
		return animation !== undefined && timelinesOf(version, animation).length === 0;
	};
	const isEmptied = (name: string | undefined): boolean => isEmptyIn(rig, name) && !isEmptyIn(original, name);
	return new Set(rig.constraintsByKind.slider.all.filter(({ node }) => isEmptied(node.member("animation")?.string)));
}

function brokenForRebinding(rig: Rig, rebindings: readonly Rebinding[]): Refusal | undefined {
	const deforms = deformsByOwner(rig);
	const rewritten = rebindings.flatMap(({ attachment }) => deforms.get(attachment) ?? []);
	return brokenAt(
		rig,
		rewritten.map(({ timeline }) => timeline.node),
	);
}

/** A skin turns on the bones above those that it lists. When the listed one goes, it must list the one above. */
function keepSkinBonesOn(rig: Rig, original: Rig): TextEdit[] {
	return rig.skins.all.flatMap((skin) => {
		const old = original.skins.get(skin.name);
		const names = [...(old ? bonesActivatedBy(old, original) : [])]
			.flatMap(({ name }) => rig.bones.get(name) ?? [])
			.filter((bone) => bone.skinOnly && !bonesActivatedBy(skin, rig).has(bone))
			.map(({ name }) => name);
		const list = skin.node.member("bones");
		if (names.length === 0) return [];
		if (!list) return setMember(skin.node, "bones", printInside(skin.node, names));
		return insertChildren(
			list,
			names.map((name) => JSON.stringify(name)),
		);
	});
}
