import * as v from "valibot";
import { angleOf, shortWay } from "../../base/numbers";
import { quote } from "../../base/wording";
import { setMember } from "../../json/edits";
import { type FieldsOf, field, nameOf } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { inheritsNormally } from "../../rig/inherit";
import type { Bone, Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import { nameOptions, noSuch, placeOptions } from "../names";
import { rearrange } from "../rearrange";
import { defineRefactoring } from "../refactoring";
import { setNumber } from "../set-numbers";
import { subtreeOf, transformWithin } from "./hierarchy";
import { brokenForBones, reindexWeights } from "./weights";

const SCHEMA = v.object({
	bone: field(nameOf("bone"), "The bone to move."),
	parent: v.optional(field(nameOf("bone"), "The bone to hang it from. It keeps its place in the setup pose.")),
	before: v.optional(field(v.nullable(v.string()), "The bone that it is to come before, or null for the end.")),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const moveBone = defineRefactoring({
	kind: "moveBone",
	title: "Move Bone",
	alsoCalled: "Reparent or Reorder Bone",
	summary: "Hangs a bone from another parent, or moves it in the list. Weights keep their bones.",
	schema: SCHEMA,
	offersAt(_, { bone }) {
		if (!bone?.parent) return [];
		const known = { bone: bone.name };
		return [
			{ label: `Hang ${quote(bone.name)} from another parent`, known, ask: ["parent"] },
			{ label: `Move ${quote(bone.name)} in the list`, known, ask: ["before"] },
		];
	},
	offersAnywhere: () => [
		{ label: "Hang a bone from another parent", ask: ["bone", "parent"] },
		{ label: "Move a bone in the list", ask: ["bone", "before"] },
	],
	choices: {
		bone: (rig) => ({ prompt: "Which bone?", options: nameOptions(rig.bones.all.filter(({ parent }) => parent)) }),
		parent(rig, known) {
			const bone = rig.bones.get(known.bone);
			const below = bone && subtreeOf(rig, bone);
			const others = rig.bones.all.filter((it) => !below?.has(it) && it !== bone?.parent);
			return { prompt: "Which bone is its parent?", options: nameOptions(others) };
		},
		before(rig, { bone }) {
			const afterParent = rig.bones.all.slice((rig.bones.get(bone)?.parent?.index ?? 0) + 1);
			return { prompt: "Before which bone?", options: placeOptions(afterParent, "At the end", bone) };
		},
	},
	plan,
});

function plan(rig: Rig, intent: Fields): IntentResult {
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
	if (parent.skinOnly && !bone.skinOnly)
		return { refusal: `Only a skin bone can hang from skin bone ${quote(parent.name)}.` };
	if (!inheritsNormally(bone))
		return { refusal: `Bone ${quote(bone.name)} does not inherit normally, so it could not keep its place.` };
	const local = transformWithin(rig, bone, parent);
	if (!local) return { refusal: `Bone ${quote(parent.name)} is scaled to 0, so no bone has a place under it.` };
	const { node } = bone;
	const { a, b, c, d, x, y } = local;
	const signX = (node.member("scaleX")?.number ?? 1) < 0 ? -1 : 1;
	const signY = a * d - b * c < 0 ? -signX : signX;
	const rotation = angleOf(a * signX, c * signX) - (node.member("shearX")?.number ?? 0);
	const shearY = angleOf(b * signY, d * signY) - 90 - rotation;
	return [
		setMember(node, "parent", JSON.stringify(parent.name)),
		...setNumber(node, "rotation", tidy(rotation)),
		...setNumber(node, "x", tidy(x)),
		...setNumber(node, "y", tidy(y)),
		...setNumber(node, "scaleX", tidy(Math.hypot(a, c) * signX), 1),
		...setNumber(node, "scaleY", tidy(Math.hypot(b, d) * signY), 1),
		...setNumber(node, "shearY", tidy(shortWay(shearY))),
	];
}
