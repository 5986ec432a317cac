import * as v from "valibot";
import { capitalised, quote } from "../../base/wording";
import { ATTACHMENT, type FieldsOf, field, nameOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { AttachmentAddress } from "../../protocol/subject";
import { allAttachments, attachmentAt, describeAttachment } from "../../rig/attachments";
import type { DeformTimeline } from "../../rig/deform";
import { geometryOwner, linkOf } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { ancestry } from "../../rig/timelines";
import { brokenAt } from "../broken-at";
import { carryBetween } from "../carry/carry";
import { deformsOf } from "../mesh/deform-keys";
import { attachmentOption, noSuch, noSuchAttachment, someNames } from "../names";
import { type CursorContext, defineRefactoring, type Offer, type PickList } from "../refactoring";
import { placeKeys } from "./place-keys";
import { carried } from "./translate";
import { writeAt } from "./write-at";

const SCHEMA = v.object({
	from: field(ATTACHMENT, "The mesh that has the deform keys."),
	to: field(ATTACHMENT, "The mesh to give them to, in any skin."),
	animation: v.optional(field(nameOf("animation"), "The animation whose keys to copy. Without it, every one.")),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const copyDeform = defineRefactoring({
	kind: "copyDeform",
	title: "Copy Deform Keys to Another Mesh",
	alsoCalled: "Other Skin",
	summary: "Gives a mesh the deform keys of another, such as its like in another skin. Their vertices may differ.",
	schema: SCHEMA,
	offersAt,
	offersAnywhere: () => [{ label: "Copy the deform keys of a mesh, in every animation", ask: ["from", "to"] }],
	choices: { from: whichDeformed, to: whichReceiver },
	plan,
});

function offersAt(rig: Rig, { start: { attachment: from, animation, timeline } }: CursorContext): Offer<Fields>[] {
	const mesh = from && attachmentAt(rig, from);
	if (!mesh || timeline?.kind !== "deform" || !allAttachments(rig).some((it) => canReceive(rig, it, mesh))) return [];
	return [{ label: "Copy these deform keys to another mesh", known: { from, animation }, ask: ["to"] }];
}

function whichDeformed(rig: Rig): PickList<AttachmentAddress> {
	const deformed = allAttachments(rig).filter((it) => takesKeys(rig, it) && deformsOn(rig, it).length > 0);
	return { prompt: "Copy the keys of which mesh?", options: deformed.map(attachmentOption) };
}

/** Those that stand in for the mesh in other skins come first. */
function whichReceiver(rig: Rig, { from }: Partial<Fields>): PickList<AttachmentAddress> {
	const mesh = from && attachmentAt(rig, from);
	const likeness = ({ slot, key }: Attachment): number => (slot === from?.slot ? 1 + Number(key === from.key) : 0);
	const receivers = allAttachments(rig).filter((it) => mesh && canReceive(rig, it, mesh));
	const options = receivers.sort((one, other) => likeness(other) - likeness(one)).map(attachmentOption);
	return { prompt: "Copy them to which mesh?", options };
}

function plan(rig: Rig, intent: Fields): IntentResult {
	const [from, to] = [attachmentAt(rig, intent.from), attachmentAt(rig, intent.to)];
	if (!from || !to) return noSuchAttachment(from ? intent.to : intent.from);
	if (intent.animation !== undefined && !rig.animations.get(intent.animation)) {
		return noSuch(rig, "animation", intent.animation);
	}
	if (from === to) return { refusal: "The keys must go to another mesh." };
	const link = linkOf(rig, to);
	if (link?.inherits) {
		const subject = capitalised(describeAttachment(to));
		return { refusal: `${subject} follows ${quote(link.address.key)}, and would ignore deform keys of its own.` };
	}
	const isChosen = (deform: DeformTimeline): boolean =>
		(intent.animation ?? animationOf(deform)) === animationOf(deform);
	const deforms = deformsOn(rig, from).filter(isChosen);
	const meshes = [from, to].flatMap((it) => [it.node, geometryOwner(rig, it)?.node]);
	const carry =
		brokenAt(rig, [...meshes, ...deforms.map(({ timeline }) => ancestry(timeline.node)[2])]) ??
		carryBetween({ rig, attachment: from }, { rig, attachment: to });
	if ("refusal" in carry) return carry;
	if (deforms.length === 0) {
		const where = intent.animation === undefined ? "" : ` in ${quote(intent.animation)}`;
		return { refusal: `${capitalised(describeAttachment(from))} has no deform keys${where}.` };
	}

	const target = [to.skin.name, to.slot, to.key];
	const placed = deforms.flatMap((deform) => {
		const { timeline, layout } = deform;
		const keys = deform.keys.flatMap((key) => (layout ? [carried(key, layout, carry)] : []));
		return placeKeys(rig, [{ timeline, target, keys }], undefined).map((it) => ({
			...it,
			path: ["animations", animationOf(deform), ...it.path],
		}));
	});
	const written = new Set(deforms.map(animationOf));
	const replaced = deformsOn(rig, to)
		.map(animationOf)
		.filter((name) => written.has(name));
	return {
		title: `Copy deform keys to ${describeAttachment(to)} of skin ${quote(to.skin.name)}`,
		edits: writeAt(rig.json.root, placed),
		sideEffects: [
			...(replaced.length > 0 ? [`This replaces its own deform keys in ${someNames(replaced)}.`] : []),
			...(carry.notice ? ["The meshes differ, so the keys are interpolated by each vertex's place in the image."] : []),
		],
	};
}

/** The timelines that play on an attachment: its own, or its source's when it is a link that inherits. */
function deformsOn(rig: Rig, attachment: Attachment): DeformTimeline[] {
	const [owner, link] = [geometryOwner(rig, attachment), linkOf(rig, attachment)];
	const keyed = link?.inherits ? link.source : attachment;
	return (owner ? deformsOf(rig, owner) : []).filter((it) => it.attachment === keyed && it.keys.length > 0);
}

function takesKeys(rig: Rig, attachment: Attachment): boolean {
	return attachment.kind === "mesh" || linkOf(rig, attachment)?.inherits === false;
}

function canReceive(rig: Rig, attachment: Attachment, from: Attachment): boolean {
	return attachment !== from && (takesKeys(rig, from) ? takesKeys(rig, attachment) : attachment.kind === from.kind);
}

function animationOf({ timeline }: DeformTimeline): string {
	return ancestry(timeline.node)[1]?.name ?? "";
}
