import * as v from "valibot";
import { quote } from "../../base/wording";
import { isAtLeast } from "../../format/versions";
import { insertChildren, setMember } from "../../json/edits";
import { printInside } from "../../json/print-inside";
import { type FieldsOf, field, nameOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { constraintTurns } from "../../rig/constraint-turns";
import type { Bone, Rig } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { nameOptions, noSuch, refuseNewName } from "../names";
import { defineRefactoring, type Offer } from "../refactoring";
import { lineOf, subtreeOf } from "./hierarchy";
import { brokenForBones, reindexWeights } from "./weights";

const SCHEMA = v.object({
	name: field(v.string(), "Its name."),
	parent: field(nameOf("bone"), "The bone that it hangs from."),
	child: v.optional(field(nameOf("bone"), "A child of `parent`, which then hangs from the new bone.")),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const insertBone = defineRefactoring({
	kind: "insertBone",
	title: "Insert Bone",
	alsoCalled: "Add New Bone",
	summary: "Adds a bone that lies on its parent, with no transform of its own. Weights keep their bones.",
	schema: SCHEMA,
	offersAt: (_, { bone }) => (bone ? offersOn(bone) : []),
	offersAnywhere: () => [{ label: "Insert a bone", ask: ["parent", "name"] }],
	choices: { parent: (rig) => ({ prompt: "Which bone is its parent?", options: nameOptions(rig.bones.all) }) },
	plan,
});

function offersOn({ name, parent }: Bone): Offer<Fields>[] {
	const below: Offer<Fields> = { label: `Insert a child of ${quote(name)}`, known: { parent: name }, ask: ["name"] };
	if (!parent) return [below];
	const known = { parent: parent.name, child: name };
	return [below, { label: `Insert a bone above ${quote(name)}`, known, ask: ["name"] }];
}

function plan(rig: Rig, intent: Fields): IntentResult {
	const refusal = brokenForBones(rig) ?? refuseNewName(rig, "bone", intent.name);
	if (refusal) return refusal;
	const [parent, child] = [rig.bones.get(intent.parent), rig.bones.get(intent.child)];
	const list = parent?.node.parent;
	if (!parent || !list) return noSuch(rig, "bone", intent.parent);
	if (intent.child !== undefined && child?.parent !== parent) {
		return { refusal: `Bone ${quote(parent.name)} has no child ${quote(intent.child)}.` };
	}
	const index = child?.index ?? ([...subtreeOf(rig, parent)].at(-1) ?? parent).index + 1;
	const name = JSON.stringify(intent.name);
	// Below a skin bone, it must come and go with that bone.
	const bone = { name: intent.name, parent: parent.name, ...(parent.skinOnly && { skin: true }) };
	const skinLists = (parent.skinOnly ? rig.skins.all : [])
		.filter((skin) => bonesActivatedBy(skin, rig).has(parent))
		.flatMap(({ node }) => node.member("bones") ?? []);
	const order: readonly (Bone | undefined)[] = rig.bones.all;
	const edits = [
		insertChildren(list, [printInside(list, bone, index)], index),
		...(child ? [setMember(child.node, "parent", name)] : []),
		...skinLists.map((bones) => insertChildren(bones, [name])),
		...reindexWeights(rig, order.toSpliced(index, 0, undefined)),
	];
	return {
		title: `Insert bone ${quote(intent.name)}`,
		edits,
		sideEffects: child ? splitChains(rig, parent, child) : [],
	};
}

/**
 * A constraint on both bones now poses the child under a parent that has not moved yet. That shows at once if it works in
 * local space, up to 4.2. In world space it shows when a later constraint has the child posed again.
 */
function splitChains(rig: Rig, parent: Bone, child: Bone): string[] {
	const turns = constraintTurns(rig);
	const line = new Set(lineOf(child));
	const lastMove = turns.findLastIndex(({ bones }) => bones.some((bone) => line.has(bone)));
	return turns
		.filter(({ inWorld }, turn) => (inWorld ? turn < lastMove : !isAtLeast(rig.version, "4.3")))
		.filter(({ bones }) => bones.includes(parent) && bones.includes(child))
		.map(
			({ constraint }) =>
				`Constraint ${quote(constraint.name)} moves the bones on both sides of the new one, so it may now pose ${quote(child.name)} differently.`,
		);
}
