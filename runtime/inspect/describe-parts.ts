import { rounded } from "../../core/base/numbers";
import type { AttachmentAddress } from "../../core/protocol/subject";
import { constraintSettings } from "../adapters/constraint-settings";
import { setupValue } from "../adapters/setup-value";
import type { Attachment, BoneData, Color, Skin, SlotData } from "../adapters/spine-objects";
import { blendOf, rgbaOf } from "../capture-frame";
import { hexOf } from "../frame";
import { attachmentPart, type Part, type Settings } from "../parts";
import type { RuntimeRig } from "../runtime-rig";
import { regionsOf } from "./describe-rig";
import { eventDefinitions } from "./event-keys";
import { weightsByBone } from "./influences";

/** Everything outside the animations that a game can name or read. Attachments are those of `skins` alone. */
export function describeParts(rig: RuntimeRig, skins: readonly string[]): Part[] {
	const { data, adapter } = rig;
	const wanted = new Set(skins);
	const attachments = [...rig.attachments()].filter(({ address }) => wanted.has(address.skin));
	const slots = data.slots.map(({ name }) => name);
	return [
		{ part: "skeleton", name: "", settings: { slots, referenceScale: data.referenceScale ?? 100 } },
		...data.bones.map(describeBone),
		...data.slots.map(describeSlot),
		...rig.constraints.map(
			(constraint): Part => ({
				part: "constraint",
				name: constraint.name,
				constraint: constraint.kind,
				settings: constraintSettings(constraint, adapter.classes),
			}),
		),
		...data.skins.map(describeSkin),
		...attachments.map(({ attachment, address }) => describeAttachment(rig, attachment, address)),
		...eventDefinitions(rig).map(({ name, int, float, string, audio, volume, balance }): Part => {
			const numbers = { float: rounded(float), volume: rounded(volume), balance: rounded(balance) };
			return { part: "event", name, settings: { int, string, audio: audio ?? undefined, ...numbers } };
		}),
	];
}

/** In the order of spine-core's Inherit. */
const INHERIT_MODES = ["normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"];

function describeBone(bone: BoneData): Part {
	const { name, parent, length, skinRequired } = bone;
	const inherit = INHERIT_MODES[setupValue<number>(bone, "inherit", "transformMode") ?? 0];
	return {
		part: "bone",
		name,
		settings: { parent: parent?.name, length, inherit, skin: skinRequired },
		placement: valuesOf(bone, "x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY"),
	};
}

function describeSlot(slot: SlotData): Part {
	const { name, boneData, attachmentName } = slot;
	const hexIn = (field: string): string => hexOf(rgbaOf(setupValue<Color>(slot, field)));
	const [color, dark] = [hexIn("color"), hexIn("darkColor").slice(0, "RRGGBB".length)];
	const settings = { bone: boneData.name, attachment: attachmentName || undefined, color, dark, blend: blendOf(slot) };
	return { part: "slot", name, slot: name, settings };
}

function describeSkin({ name, bones, constraints }: Skin): Part {
	const namesOf = (parts: Skin["bones"]): string[] => [...new Set(parts.map((part) => part.name))].sort();
	return { part: "skin", name, skin: name, settings: { bones: namesOf(bones), constraints: namesOf(constraints) } };
}

function describeAttachment(rig: RuntimeRig, attachment: Attachment, address: AttachmentAddress): Part {
	const { worldVerticesLength, regionUVs, bones, vertices = [], lengths } = attachment;
	const kind = rig.kindOf(attachment);
	const frames = regionsOf(attachment);
	const keyed = setupValue<object>(attachment, "timelineAttachment", "deformAttachment") ?? attachment;
	const settings: Settings = {
		sequence: frames.length > 1 ? `${frames[0]?.name} to ${frames.at(-1)?.name}` : undefined,
		timelines: keyed === attachment ? "its own" : Object.values(rig.addressOf(keyed) ?? {}).join(" / "),
		...valuesOf(attachment, "closed", "constantSpeed"),
		// A path of constant speed is measured anew on each frame, and editor versions write other lengths for it.
		lengths: lengths && !attachment.constantSpeed ? Float32Array.from(lengths) : undefined,
		convex: attachment.convex ?? false,
		inverse: attachment.inverse ?? false,
		...(kind === "point" && valuesOf(attachment, "rotation")),
	};
	if (worldVerticesLength === undefined || kind === "point") {
		const placement = valuesOf(attachment, "x", "y", ...(kind === "point" ? [] : REGION_PLACEMENT));
		return { ...attachmentPart(address), settings, placement };
	}
	const [count, uvs] = [worldVerticesLength / 2, regionUVs && Float32Array.from(regionUVs)];
	return {
		...attachmentPart(address),
		settings,
		placement: { vertices: rig.sourceOf(attachment) ? undefined : Float32Array.from(vertices) },
		vertices: { count, uvs, weighted: Boolean(bones), weights: weightsByBone(rig, address) },
	};
}

const REGION_PLACEMENT = ["rotation", "scaleX", "scaleY", "width", "height"];

function valuesOf(data: object, ...fields: readonly string[]): Settings {
	return Object.fromEntries(fields.map((field) => [field, setupValue<number | boolean>(data, field)]));
}
