import * as v from "valibot";
import { rounded } from "../../../base/numbers";
import { capitalised, counted, quote } from "../../../base/wording";
import { RigDocument } from "../../../document/rig-document";
import { ATTACHMENT, type FieldsOf, field, INDEX } from "../../../protocol/intent-fields";
import type { IntentResult } from "../../../protocol/intents";
import { attachmentAt, describeAttachment } from "../../../rig/attachments";
import type { Bone, Rig } from "../../../rig/rig";
import type { Pose } from "../../../rig/setup-pose";
import { toWorld } from "../../../rig/setup-pose";
import { skeletonText } from "../../../rig/skeleton-text";
import { tidy } from "../../../rig/tidy";
import { brokenAt } from "../../broken-at";
import { carryBetween, carryKeys } from "../../carry/carry";
import { shapeOf, weightedSum } from "../../carry/shape";
import { noSuch, someNames } from "../../names";
import { alongAxes } from "../../picture/axes";
import { defineRefactoring, type PickList } from "../../refactoring";
import { setNumbers } from "../../set-numbers";
import { constrainedSetup } from "../constrained/constrained-setup";
import { meshAt, readMesh, whichMesh } from "../mesh";
import { distanceToSegment, type Point } from "../plane";
import { checkBinding, onceBound } from "./check-binding";

const USUAL_INFLUENCES = 4;

const SCHEMA = v.object({
	mesh: field(ATTACHMENT, "The mesh, or a linked mesh that shares it."),
	bones: field(v.array(v.string()), "The bones to bind it to, in place of any that it has."),
	maxInfluences: v.optional(
		field(v.pipe(INDEX, v.minValue(1, "1 or more")), `The most bones for one vertex. Without it, ${USUAL_INFLUENCES}.`),
	),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const bindMesh = defineRefactoring({
	kind: "bindMesh",
	title: "Bind Mesh to Bones",
	alsoCalled: "Auto Weights, Rebind",
	summary:
		"Weights each vertex of a mesh to the nearest of some bones. The setup pose and the deform keys look as they did.",
	schema: SCHEMA,
	offersAt(rig, { start }) {
		const owner = start.animation === undefined && !start.corners ? meshAt(rig, start) : undefined;
		return owner
			? [{ label: `Bind ${describeAttachment(owner)} to bones`, known: { mesh: start.attachment }, ask: ["bones"] }]
			: [];
	},
	offersAnywhere: () => [{ label: "Bind a mesh to bones", ask: ["mesh", "bones"] }],
	choices: { mesh: whichMesh, bones: whichBones },
	plan,
});

/** The nearest come first. */
function whichBones(rig: Rig, { mesh }: Partial<Fields>): PickList<readonly string[]> {
	const attachment = mesh && attachmentAt(rig, mesh);
	const { pose } = constrainedSetup(rig, attachment?.skin);
	const vertices = (attachment && shapeOf(rig, attachment, undefined, pose)?.vertices) ?? [];
	const middle = weightedSum(
		vertices.map(({ world }) => ({ world, weight: 1 / vertices.length })),
		({ world }) => world,
	);
	const bound = new Set(vertices.flatMap(({ pulls }) => pulls.map(({ bone }) => bone)));
	const options = rig.bones.all
		.map((bone) => ({ name: bone.name, gap: distanceToSegment([middle.x, middle.y], ...endsOf(bone, pose)) }))
		.sort((one, other) => one.gap - other.gap)
		.map(({ name }) => ({ label: name, value: [name], ...(bound.has(name) && { description: "moves it now" }) }));
	return { prompt: "Which bones?", options, several: true };
}

function plan(rig: Rig, { mesh: address, bones: names, maxInfluences = USUAL_INFLUENCES }: Fields): IntentResult {
	const mesh = readMesh(rig, address);
	if ("refusal" in mesh) return mesh;
	const { attachment, node } = mesh.own;
	const described = describeAttachment(attachment);
	const unknown = names.find((name) => !rig.bones.get(name));
	if (unknown !== undefined) return noSuch(rig, "bone", unknown);
	const bones = [...new Set(names)].flatMap((name) => rig.bones.get(name) ?? []);
	if (bones.length === 0) return { refusal: 'The field "bones" needs at least one bone.' };
	const broken = brokenAt(rig, [
		rig.json.root.member("bones"),
		rig.slots.get(attachment.slot)?.node,
		...rig.constraints.map((it) => it.node),
	]);
	if (broken) return broken;

	const { pose } = constrainedSetup(rig, attachment.skin);
	const shape = shapeOf(rig, attachment, undefined, pose);
	if (!shape) return { refusal: `${capitalised(described)} is in no slot of the rig.` };
	const flat = bones.find((bone) => !alongAxes(pose(bone), { x: 0, y: 0 }));
	if (flat)
		return { refusal: `Bone ${quote(flat.name)} is scaled to nothing in the setup pose, so it can hold no vertex.` };
	const segments = bones.map((bone) => ({ bone, ends: endsOf(bone, pose) }));
	const influences = shape.vertices.map(({ world }) =>
		weightsAt([world.x, world.y], segments, maxInfluences).map(({ bone, weight }) => {
			const transform = pose(bone);
			const { x = 0, y = 0 } = alongAxes(transform, { x: world.x - transform.x, y: world.y - transform.y }) ?? {};
			return [bone.index, tidy(x), tidy(y), weight];
		}),
	);
	const inSetup = setNumbers(
		node,
		influences.flatMap((own) => [own.length, ...own.flat()]),
	);

	// The skins are enough to compare the two, and spare a second scan of the animations.
	const bound = new RigDocument(skeletonText(rig, { skins: rig.skins.all, animations: [] }, inSetup)).rig;
	const binding = { rig, bound, shape, bones };
	const checked = checkBinding(binding);
	if ("refusal" in checked) return checked;
	const carry = carryBetween({ rig, attachment, pose }, onceBound(binding, attachment, pose), {
		match: ({ vertices }) => vertices.map((_, vertex) => [{ vertex, weight: 1 }]),
	});
	if ("refusal" in carry) return carry;
	const used = new Set(influences.flatMap((own) => own.map(([index]) => index)));
	const idle = bones.filter(({ index }) => !used.has(index));
	return {
		title: `Bind ${described} to ${counted(used.size, "bone")}`,
		edits: [...inSetup, ...carryKeys(mesh.deforms, carry)],
		sideEffects: [
			...(shape.isWeighted && inSetup.length > 0
				? [`The weights that ${described} has are replaced, so it may bend differently in animations.`]
				: []),
			...(idle.length > 0
				? [`Other bones are nearer to every vertex, so no weight goes to ${someNames(idle.map(({ name }) => name))}.`]
				: []),
			...checked.sideEffects,
		],
	};
}

function endsOf(bone: Bone, pose: Pose): [Point, Point] {
	return [toWorld(pose(bone), 0, 0), toWorld(pose(bone), bone.node.member("length")?.number ?? 0, 0)];
}

/** The nearest bones, by the inverse square of their distance. The weights add up to exactly 1. */
function weightsAt(
	point: Point,
	segments: readonly { readonly bone: Bone; readonly ends: [Point, Point] }[],
	most: number,
): { bone: Bone; weight: number }[] {
	const nearest = segments
		.map(({ bone, ends }) => ({ bone, pull: 1 / (distanceToSegment(point, ...ends) ** 2 + TOUCHING ** 2) }))
		.sort((one, other) => other.pull - one.pull)
		.slice(0, most);
	const kept = nearest.filter(({ pull }) => pull >= LEAST_PULL * (nearest[0]?.pull ?? 0));
	const total = kept.reduce((sum, { pull }) => sum + pull, 0);
	const weights = kept.map(({ pull }) => rounded(pull / total, WEIGHT_DECIMALS));
	const rest = rounded(1 - weights.slice(1).reduce((sum, weight) => sum + weight, 0), WEIGHT_DECIMALS);
	return kept.map(({ bone }, at) => ({ bone, weight: at === 0 ? rest : (weights[at] ?? 0) }));
}

/** In units. It keeps the pull finite for a vertex that lies on a bone. */
const TOUCHING = 0.01;
/** Of the nearest bone's. A weaker one costs time on every frame, and does not show. */
const LEAST_PULL = 0.03;
const WEIGHT_DECIMALS = 5;
