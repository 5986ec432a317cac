import { counted } from "../../base/wording";
import { ATTACHMENT } from "../../format/table/attachments";
import { attachmentsInSlot } from "../../rig/attachments";
import { linkOf } from "../../rig/links";
import { imageOf } from "../../rig/regions";
import { type Attachment, declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { summariseAnimation } from "../animation-summary";
import type { Occurrence } from "../symbols/occurrence";
import { describeDeforms } from "./describe-vertex";
import { lines, literal } from "./markdown";

/** What a name stands for. Nothing when it stands for nothing, which a diagnostic says better. */
export function describeSymbol(rig: Rig, symbol: Occurrence): string[] | undefined {
	const { kind, name } = symbol;
	if (kind === "attachment" || !declarationsOf(rig, kind).get(name)) return undefined;
	return [lines(`**${nounOf(kind)} ${literal(name)}**`, detailsOf(rig, symbol))];
}

/** The attachment that a key means: in its own skin, or else in the first that fills it. */
export function attachmentMeantBy(rig: Rig, { kind, slot, name, skin }: Occurrence): Attachment | undefined {
	const fillers = kind === "attachment" ? attachmentsInSlot(rig, slot ?? "").get(name) : undefined;
	return fillers?.find((filler) => skin === undefined || filler.skin.name === skin);
}

export function describeAttachmentInFull(rig: Rig, attachment: Attachment): string[] {
	const { kind, key, slot, skin } = attachment;
	const others = (attachmentsInSlot(rig, slot).get(key)?.length ?? 1) - 1;
	const image = imageOf(attachment);
	const source = linkOf(rig, attachment)?.address;
	const frames = image && image.regions.length > 1 ? `, a sequence of ${image.regions.length} frames` : "";
	const alsoIn = others > 0 ? ` (and ${counted(others, "other skin")})` : "";
	return [
		lines(
			`**${ATTACHMENT.variants.get(kind ?? "")?.noun ?? "attachment"} ${literal(key)}**`,
			`In slot ${literal(slot)} of skin ${literal(skin.name)}${alsoIn}.`,
			source && `Shares the vertices of ${literal(source.key)} in skin ${literal(source.skin)}.`,
			image && `Image ${literal(image.path)}${frames}.`,
		),
		...describeDeforms(rig, attachment),
	];
}

function detailsOf(rig: Rig, { kind, name }: Occurrence): string | undefined {
	const bone = kind === "bone" ? rig.bones.get(name) : undefined;
	if (bone) return `Index ${bone.index}, ${bone.parent ? `child of ${literal(bone.parent.name)}` : "a root"}.`;
	const slot = kind === "slot" ? rig.slots.get(name) : undefined;
	if (slot) return `Index ${slot.index} in the draw order${slot.bone ? `, on bone ${literal(slot.bone.name)}` : ""}.`;
	const skin = kind === "skin" ? rig.skins.get(name) : undefined;
	if (skin) return `${counted(skin.attachmentList.length, "attachment")} in ${counted(skin.attachments.size, "slot")}.`;
	const animation = kind === "animation" ? rig.animations.get(name) : undefined;
	return animation && summariseAnimation(animation, rig);
}
