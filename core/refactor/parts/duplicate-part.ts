import * as v from "valibot";
import { quote } from "../../base/wording";
import { type Occurrence, quotedSpanOf } from "../../features/symbols/occurrence";
import { keepImage, whyNotTaken } from "../../features/symbols/rename";
import { occurrencesOf } from "../../features/symbols/symbol-index";
import { editedTexts } from "../../json/edited-text";
import { insertChildren, replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import { type FieldsOf, field } from "../../protocol/intent-fields";
import type { IntentResult, PlannedEdit, Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { allAttachments } from "../../rig/attachments";
import type { Bone, Rig, Slot } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { subtreeOf } from "../bones/hierarchy";
import { brokenForBones, reindexWeights } from "../bones/weights";
import { brokenAt } from "../broken-at";
import { someNames } from "../names";
import { describePart, findPart, partOf, symbolOf } from "../part";
import { defineRefactoring } from "../refactoring";
import { brokenForSlots, makeRoomInFrontOf } from "../slots/draw-orders";

const SCHEMA = v.object({
	part: field(partOf(["bone", "slot", "skin", "animation"]), "The part to copy."),
	name: field(v.string(), "The copy's name, or for an attachment its key."),
});

export const duplicatePart = defineRefactoring({
	kind: "duplicate",
	title: "Duplicate",
	summary: "Copies a bone, slot, skin, attachment or animation under a new name, with its keys.",
	schema: SCHEMA,
	plan,
});

type Copying = Omit<PlannedEdit, "title"> | Refusal;

function plan(rig: Rig, { part: address, name }: FieldsOf<typeof SCHEMA>): IntentResult {
	const part = findPart(rig, address);
	if ("refusal" in part) return part;
	const symbol = symbolOf(address);
	// A key means the same attachment only in its own skin.
	const mentions = occurrencesOf(rig, symbol).filter(({ skin }) => !("key" in part) || skin === part.skin.name);
	const refusal = whyNotTaken(rig, { ...symbol, name }, mentions) ?? brokenAt(rig, [part.node]);
	if (refusal) return refusal;

	const renames = mentions.map((mention) => ({ ...quotedSpanOf(mention), text: JSON.stringify(name) }));
	const renamed = editedTexts([...renames, ...("key" in part ? keepImage(part) : [])]);
	const copy = (node: JsonNode, after = node): TextEdit[] => insertAfter(after, renamed(node, node.fullSpan));
	// Whatever is filed under the name is the part's own: its timelines, and a slot's attachments.
	const filed = mentions.flatMap(({ node, part: place }) =>
		place === "name" && !node.is(part.node) ? copy(node) : [],
	);

	const bone = address.kind === "bone" && rig.bones.get(address.name);
	const slot = address.kind === "slot" && rig.slots.get(address.name);
	let own: Copying = { edits: copy(part.node), sideEffects: [] };
	if (bone) own = copyBone(rig, bone, name, copy);
	if (slot) own = copySlot(rig, slot, name, mentions, copy);
	if ("refusal" in own) return own;
	return { ...own, title: `Duplicate ${describePart(part, address.kind)}`, edits: [...own.edits, ...filed] };
}

/** Copies a member or an item as it is written, but for the name, and puts it after a sibling. */
type Copier = (node: JsonNode, after?: JsonNode) => TextEdit[];

function insertAfter(sibling: JsonNode, text: string): TextEdit[] {
	const { parent } = sibling;
	if (!parent) return [];
	return [insertChildren(parent, [text], parent.children(true).findIndex((child) => child.is(sibling)) + 1)];
}

function copyBone(rig: Rig, bone: Bone, name: string, copy: Copier): Copying {
	if (!bone.parent) return { refusal: `Bone ${quote(bone.name)} has no parent, and a rig has one root bone.` };
	const broken = brokenForBones(rig);
	if (broken) return broken;
	const last = [...subtreeOf(rig, bone)].at(-1) ?? bone;
	const skinLists = (bone.skinOnly ? rig.skins.all : [])
		.filter((skin) => bonesActivatedBy(skin, rig).has(bone))
		.flatMap(({ node }) => node.member("bones") ?? []);
	const order: readonly (Bone | undefined)[] = rig.bones.all;
	const edits = [
		...copy(bone.node, last.node),
		...skinLists.map((bones) => insertChildren(bones, [JSON.stringify(name)])),
		...reindexWeights(rig, order.toSpliced(last.index + 1, 0, undefined)),
	];
	const movers = rig.constraints.filter(({ kind, node }) =>
		(kind === "physics" ? [node.member("bone")] : node.member("bones")?.items())?.some(
			(it) => it?.string === bone.name,
		),
	);
	const names = someNames(movers.map((it) => it.name));
	return {
		edits,
		sideEffects: names ? [`The constraints on ${quote(bone.name)} do not move the copy: ${names}.`] : [],
	};
}

/** The copy stays just in front of the slot in every draw order key, and is clipped as the slot is. */
function copySlot(rig: Rig, slot: Slot, name: string, mentions: readonly Occurrence[], copy: Copier): Copying {
	const broken = brokenForSlots(rig);
	if (broken) return broken;
	const inDrawOrders = mentions.flatMap(({ node, part }) => {
		if (part === "name") return [];
		if (typeof node.key === "number") return node;
		return node.parent?.parent?.key === "offsets" ? node.parent : [];
	});
	const clips = allAttachments(rig).filter(({ kind }) => kind === "clipping");
	const clippingEnds = clips
		.flatMap((it) => (it.slot !== slot.name && it.node.member("end")) || [])
		.filter((end) => end.string === slot.name);
	const edits = [
		...[slot.node, ...inDrawOrders].flatMap((node) => copy(node)),
		...makeRoomInFrontOf(rig, slot.name),
		...clippingEnds.map((end) => replaceValue(end, JSON.stringify(name))),
	];
	const isClipping = clips.some((it) => it.slot === slot.name);
	return { edits, sideEffects: isClipping ? [`The copy clips nothing while ${quote(slot.name)} is clipping.`] : [] };
}
