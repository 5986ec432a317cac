import { counted } from "../../base/wording";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { PictureIntent } from "../../protocol/picture-intents";
import type { Rig } from "../../rig/rig";
import { deleteKeys, moveKeys } from "./arrange-keys";
import { dragBone } from "./drag-bone";
import { dragVertices } from "./drag-vertices";
import { setCurve } from "./key-curves";
import { keyDrawOrder } from "./key-draw-order";
import { bakeDeform, blendDeform } from "./key-shape";

/** The text edits for what was done in the preview. */
export function editPicture(rig: Rig, intent: PictureIntent): IntentResult {
	const unfit = refuseUnfit(rig, intent);
	if (unfit) return unfit;
	switch (intent.kind) {
		case "dragVertices":
			return dragVertices(rig, intent);
		case "bakeDeform":
			return bakeDeform(rig, intent);
		case "blendDeform":
			return blendDeform(rig, intent);
		case "dragBone":
			return dragBone(rig, intent);
		case "moveKeys":
			return moveKeys(rig, intent);
		case "deleteKeys":
			return deleteKeys(rig, intent);
		case "setCurve":
			return setCurve(rig, intent);
		case "keyDrawOrder":
			return keyDrawOrder(rig, intent);
		default:
			return { refusal: "This version of Rigscope has no such edit." };
	}
}

function refuseUnfit(rig: Rig, intent: PictureIntent): Refusal | undefined {
	if (!holdsRealNumbers(intent))
		return { refusal: "The pose has numbers that are not finite, so it cannot be edited." };
	if ("pose" in intent && intent.pose.length !== rig.bones.all.length) {
		return { refusal: `The picture has ${counted(intent.pose.length, "bone")}, and the text ${rig.bones.all.length}.` };
	}
	const keyed =
		"moves" in intent ? intent.moves : "time" in intent ? [intent] : ["at" in intent ? intent.at : undefined];
	return keyed.some((it) => it && it.time < 0) ? { refusal: "A key cannot come before 0 s." } : undefined;
}

/** NaN turns into null on its way here. */
function holdsRealNumbers(value: unknown): boolean {
	if (typeof value === "number") return Number.isFinite(value);
	return typeof value !== "object" || (value !== null && Object.values(value).every(holdsRealNumbers));
}
