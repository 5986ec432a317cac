import { lastAtOrBefore } from "../../base/numbers";
import { quote } from "../../base/wording";
import { insertChildren, setMember } from "../../json/edits";
import type { DeleteIntent, IntentResult, Refusal } from "../../protocol/intents";
import type { Span, TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { attachmentAt, describeAttachment } from "../../rig/attachments";
import { renumberConstraints } from "../../rig/constraint-order";
import { declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { timelinesOf } from "../../rig/timelines";
import { brokenForBones, reindexWeights } from "../bones/weights";
import { brokenAt } from "../broken-at";
import { Draft } from "../draft";
import { deformsOf } from "../mesh/deform-keys";
import { noSuch, noSuchAttachment } from "../names";
import { printInside } from "../print-inside";
import { brokenForSlots, followSlots } from "../slots/draw-orders";
import type { Staged } from "../staged";
import { cutOut } from "./cut-out";
import { describeLosses } from "./describe-losses";
import { type Doomed, doomedWith, type Part } from "./doomed";
import { type Rebinding, rebindWeights } from "./rebind-weights";

export function* deletePart(rig: Rig, intent: DeleteIntent): Staged<IntentResult> {
	const part = find(rig, intent);
	if ("refusal" in part) return part;
	const doomed = doomedWith(rig, part);
	const bonesLeft = rig.bones.all.filter((bone) => !doomed.has(bone));
	const slotsLeft = rig.slots.all.filter((slot) => !doomed.has(slot));
	const losesBones = bonesLeft.length < rig.bones.all.length;
	const losesSlots = slotsLeft.length < rig.slots.all.length;
	const losesTurns = !TRAITS.constraintsInOneList[rig.version] && rig.constraints.some((it) => doomed.has(it));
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

	const numbers = [
		...rebindings.flatMap(({ inKeys }) => inKeys),
		...(losesBones ? reindexWeights(rig, bonesLeft, new Map(rebindings.map((it) => [it.attachment, it.weights]))) : []),
		...(losesSlots
			? followSlots(
					rig,
					slotsLeft.map(({ name }) => name),
				)
			: []),
	];
	yield;
	const cuts = cutOut(rig, doomed);
	const draft = new Draft(rig);
	draft.apply([...cuts, ...outside(cuts, numbers)]);
	yield;
	draft.apply(cutOut(draft.rig, emptiedSliders(draft.rig, rig)));
	const after = draft.rig;
	draft.apply([
		...(losesBones ? keepSkinBonesOn(after, rig) : []),
		...(losesTurns ? renumberConstraints(after.constraints) : []),
	]);
	const what = "key" in part ? describeAttachment(part) : `${nounOf(intent.part.kind)} ${quote(part.name)}`;
	const sideEffects = describeLosses({ before: rig, after, part, doomed, rebindings });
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

/** The edits that are not to something that is cut. */
function outside(cuts: readonly Span[], edits: readonly TextEdit[]): TextEdit[] {
	const sorted = cuts.toSorted((a, b) => a.start - b.start);
	const starts = sorted.map(({ start }) => start);
	return edits.filter(({ start }) => start >= (sorted[lastAtOrBefore(starts, start)]?.end ?? 0));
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
	const rewritten = rebindings.flatMap(({ attachment }) => deformsOf(rig, attachment).map((it) => it.timeline.node));
	return brokenAt(rig, rewritten);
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
