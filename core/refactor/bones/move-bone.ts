import { quote } from "../../base/wording";
import { setMember } from "../../json/edits";
import type { IntentResult, MoveBoneIntent, Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import type { Bone, Rig } from "../../rig/rig";
import { noSuch } from "../names";
import { rearrange } from "../rearrange";
import { setNumber } from "../set-numbers";
import { tidy } from "../tidy";
import { subtreeOf, transformWithin } from "./hierarchy";
import { brokenForBones, reindexWeights } from "./weights";

export function moveBone(rig: Rig, intent: MoveBoneIntent): IntentResult {
	const broken = brokenForBones(rig);
	if (broken) return broken;
	const bone = rig.bones.get(intent.bone);
	const unknown = [intent.parent, intent.before].find((name) => typeof name === "string" && !rig.bones.get(name));
	if (!bone || typeof unknown === "string") return noSuch(rig, "bone", unknown ?? intent.bone);
	const parent = rig.bones.get(intent.parent) ?? bone.parent;
	if (!parent) return { refusal: "The root bone must stay first." };
	const subtree = subtreeOf(rig, bone);
	if (subtree.has(parent))
		return { refusal: `Bone ${quote(bone.name)} cannot hang from itself, or from a bone below it.` };
	const rehung = parent === bone.parent ? [] : rehang(rig, bone, parent);
	if ("refusal" in rehung) return rehung;

	const { all } = rig.bones;
	const asked = intent.before === null ? all.length : rig.bones.get(intent.before)?.index;
	const place = asked ?? Math.max(bone.index, parent.index + 1);
	if (place <= parent.index) return { refusal: `A bone must come after its parent, ${quote(parent.name)}.` };
	// Those below it that it passes come along, since each must follow its parent.
	const moved = new Set([...subtree].filter((it) => it === bone || it.index < place));
	const stays = (it: Bone): boolean => !moved.has(it);
	const order = [...all.slice(0, place).filter(stays), ...moved, ...all.slice(place).filter(stays)];

	const follows = `Bone ${quote(bone.name)} keeps its place in the setup pose, before constraints. From there it follows ${quote(parent.name)}, and its translate keys go along that bone's axes.`;
	return {
		title: `Move bone ${quote(bone.name)}`,
		edits: [...rearrange(order, moved, rehung), ...reindexWeights(rig, order)],
		sideEffects: rehung.length > 0 ? [follows] : [],
	};
}

/** Gives a bone the local transform that leaves it where it is under another parent. */
function rehang(rig: Rig, bone: Bone, parent: Bone): TextEdit[] | Refusal {
	const names = `${quote(bone.name)} under ${quote(parent.name)}`;
	if (parent.skinOnly && !bone.skinOnly)
		return { refusal: `Only a skin bone can hang from skin bone ${quote(parent.name)}.` };
	const local = transformWithin(rig, bone, parent);
	if (!local) {
		return {
			refusal: `The place of ${names} is not defined: a bone on the way is scaled to 0, or does not inherit normally.`,
		};
	}
	const { node } = bone;
	const { a, b, c, d, x, y } = local;
	const signX = (node.member("scaleX")?.number ?? 1) < 0 ? -1 : 1;
	const signY = a * d - b * c < 0 ? -signX : signX;
	const rotation = degreesOf(a * signX, c * signX) - (node.member("shearX")?.number ?? 0);
	const shearY = degreesOf(b * signY, d * signY) - 90 - rotation;
	return [
		setMember(node, "parent", JSON.stringify(parent.name)),
		...setNumber(node, "rotation", tidy(rotation)),
		...setNumber(node, "x", tidy(x)),
		...setNumber(node, "y", tidy(y)),
		...setNumber(node, "scaleX", tidy(Math.hypot(a, c) * signX), 1),
		...setNumber(node, "scaleY", tidy(Math.hypot(b, d) * signY), 1),
		...setNumber(node, "shearY", tidy(shearY - 360 * Math.round(shearY / 360))),
	];
}

function degreesOf(x: number, y: number): number {
	return (Math.atan2(y, x) * 180) / Math.PI;
}
