import * as v from "valibot";
import { lastAtOrBefore } from "../../base/numbers";
import { quote, withArticle } from "../../base/wording";
import { CONSTRAINT_KINDS } from "../../format/types";
import { insertChildren, setMember } from "../../json/edits";
import { printInside } from "../../json/print-inside";
import { type FieldsOf, field } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { Span, TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { addressOf, allAttachments, attachmentAt, describeAttachment } from "../../rig/attachments";
import { renumberConstraints } from "../../rig/constraint-order";
import type { Declared } from "../../rig/declarations";
import { declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { timelineHeadsOf } from "../../rig/timelines";
import { brokenForBones, reindexWeights } from "../bones/weights";
import { brokenAt } from "../broken-at";
import { Draft } from "../draft";
import { deformsOf } from "../mesh/deform-keys";
import { attachmentOption } from "../names";
import { describePart, findPart, NAMED_KINDS, partOf } from "../part";
import { type CursorContext, defineRefactoring, type Offer, type PickList } from "../refactoring";
import { brokenForSlots, followSlots } from "../slots/draw-orders";
import type { Staged } from "../staged";
import { cutOut } from "./cut-out";
import { type DeletedParts, withDependents } from "./dependents";
import { describeLosses } from "./describe-losses";
import { type Rebinding, rebindWeights } from "./rebind-weights";

const SCHEMA = v.object({ part: field(partOf(NAMED_KINDS), "The part to delete.") });
type Fields = FieldsOf<typeof SCHEMA>;

export const deletePart = defineRefactoring({
	kind: "delete",
	title: "Delete Part of Rig",
	command: "deletePart",
	alsoCalled: "Remove Bone, Slot, Skin, Attachment, Animation, Event or Constraint",
	topics: {
		bone: "Delete Bone",
		slot: "Delete Slot",
		skin: "Delete Skin",
		attachment: "Delete Region, Mesh or Other Attachment",
		animation: "Delete Animation",
		event: "Delete Event",
		constraint: "Delete IK, Transform, Path, Physics or Slider Constraint",
	},
	summary: "Deletes a bone, slot, skin, attachment, animation, event or constraint, and what cannot work without it.",
	schema: SCHEMA,
	offersAt,
	offersAnywhere: (_, topic) => [
		{ label: `Delete ${topic ? withArticle(topic) : "a part of the rig"}`, ask: ["part"], topic },
	],
	choices: { part: whichPart },
	plan,
});

function offersAt(rig: Rig, { start, bone, slot, skin, constraint, event, animation }: CursorContext): Offer<Fields>[] {
	const named = (kind: (typeof NAMED_KINDS)[number], { name }: Declared): Offer<Fields>[] => [
		{ label: `Delete ${nounOf(kind)} ${quote(name)}`, known: { part: { kind, name } }, topic: topicOf(kind) },
	];
	if (bone?.parent) return named("bone", bone);
	if (slot) return named("slot", slot);
	if (constraint) return named(constraint.kind, constraint);
	if (event) return named("event", event);
	if (animation?.node.pointer === start.pointer) return named("animation", animation);
	if (skin && !start.slot) return named("skin", skin);
	const attachment = skin && start.attachment && attachmentAt(rig, start.attachment);
	if (!attachment) return [];
	const part = { kind: "attachment", ...addressOf(attachment) } as const;
	return [{ label: `Delete ${describeAttachment(attachment)}`, known: { part }, topic: "attachment" }];
}

function whichPart(rig: Rig, _: unknown, topic?: string): PickList<Fields["part"]> {
	const named = NAMED_KINDS.flatMap((kind) =>
		declarationsOf(rig, kind).all.map(({ name }) => ({
			label: name,
			description: nounOf(kind),
			value: { kind, name },
		})),
	);
	const attachments = allAttachments(rig)
		.map(attachmentOption)
		.map((it) => ({ ...it, value: { kind: "attachment", ...it.value } as const }));
	const options = [...named, ...attachments].filter(({ value }) => !topic || topicOf(value.kind) === topic);
	return { prompt: `Which ${topic ?? "part"}?`, options };
}

function topicOf(kind: Fields["part"]["kind"]): string {
	return CONSTRAINT_KINDS.some((it) => it === kind) ? "constraint" : kind;
}

function* plan(rig: Rig, intent: Fields): Staged<IntentResult> {
	const part = findPart(rig, intent.part);
	if ("refusal" in part) return part;
	const deleted = withDependents(rig, part);
	const bonesLeft = rig.bones.all.filter((bone) => !deleted.has(bone));
	const slotsLeft = rig.slots.all.filter((slot) => !deleted.has(slot));
	const losesBones = bonesLeft.length < rig.bones.all.length;
	const losesSlots = slotsLeft.length < rig.slots.all.length;
	const losesTurns = !TRAITS.constraintsInOneList[rig.version] && rig.constraints.some((it) => deleted.has(it));
	if (losesBones && bonesLeft.length === 0) return { refusal: "A rig needs its root bone." };
	const rebindings = losesBones ? rebindWeights(rig, deleted) : [];
	const broken =
		(losesBones && (brokenForBones(rig) ?? brokenForRebinding(rig, rebindings))) ||
		(losesSlots && brokenForSlots(rig)) ||
		(losesTurns &&
			brokenAt(
				rig,
				rig.constraints.filter((it) => !deleted.has(it)).map(({ node }) => node),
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
	const cuts = cutOut(rig, deleted);
	const draft = new Draft(rig);
	draft.apply([...cuts, ...outside(cuts, numbers)]);
	yield;
	draft.apply(cutOut(draft.rig, emptiedSliders(draft.rig, rig)));
	const after = draft.rig;
	draft.apply([
		...(losesBones ? keepSkinBonesOn(after, rig) : []),
		...(losesTurns ? renumberConstraints(after.constraints) : []),
	]);
	const sideEffects = describeLosses({ before: rig, after, part, deleted, rebindings });
	return { title: `Delete ${describePart(part, intent.part.kind)}`, edits: draft.edits, sideEffects };
}

/** The edits that are not to something that is cut. */
function outside(cuts: readonly Span[], edits: readonly TextEdit[]): TextEdit[] {
	const sorted = cuts.toSorted((a, b) => a.start - b.start);
	const starts = sorted.map(({ start }) => start);
	return edits.filter(({ start }) => start >= (sorted[lastAtOrBefore(starts, start)]?.end ?? 0));
}

/** The sliders whose animations have lost their last timeline. */
function emptiedSliders(rig: Rig, original: Rig): DeletedParts {
	const isEmptyIn = (version: Rig, name: string | undefined): boolean => {
		const animation = version.animations.get(name);
		return animation !== undefined && timelineHeadsOf(version, animation).length === 0;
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
