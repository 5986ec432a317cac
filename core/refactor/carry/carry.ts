import { groupBy } from "../../base/group-by";
import { capitalised, counted } from "../../base/wording";
import type { Refusal } from "../../protocol/intents";
import type { Vector } from "../../protocol/picture-intents";
import type { TextEdit } from "../../protocol/problem";
import type { Axes } from "../../protocol/world-transform";
import { describeAttachment } from "../../rig/attachments";
import type { DeformTimeline } from "../../rig/deform";
import type { Attachment, Rig } from "../../rig/rig";
import type { Pose } from "../../rig/setup-pose";
import { tidy } from "../../rig/tidy";
import { changeDeforms } from "../mesh/deform-keys";
import { alongAxes } from "../picture/axes";
import type { Share } from "./locate";
import { matchVertices } from "./match-vertices";
import { distance, inWorld, type Pull, pairAt, type Shape, shapeOf, type Vertex, weightedSum } from "./shape";

/** A mesh, a linked mesh, a path, a box or a clipping polygon, with the rig that it is in. */
export interface InRig {
	readonly rig: Rig;
	readonly attachment: Attachment;
	/** Its setup pose, where constraints must count. */
	readonly pose?: Pose;
}

export interface CarryOptions {
	/** For each of the target's vertices, those of the source that it follows. Without it, `matchVertices`. */
	readonly match?: (source: Shape, target: Shape) => readonly (readonly Share[])[];
	/** The target's name for a bone of the source. */
	readonly boneName?: (name: string) => string;
	/** Turns or flips each displacement, in the world of the setup pose. */
	readonly turn?: Axes;
}

/** The way from the deform keys of one attachment to those of another. */
export interface Carry {
	/** Turns all the numbers of a deform of the source into those of the target. */
	readonly displacements: (source: readonly number[]) => number[];
	/** Of the target. */
	readonly vertexCount: number;
	/** Tells the user that the keys are estimated. Undefined when the vertices were only renumbered or their weights reordered. */
	readonly notice: string | undefined;
}

/**
 * Carries deform keys by geometry, not by index. Where a vertex has the same bones and weights as before, each
 * influence keeps its own numbers. Any other vertex moves as far, in the setup pose, as that spot of the source did.
 */
export function carryBetween(from: InRig, to: InRig, options: CarryOptions = {}): Carry | Refusal {
	const source = shapeOf(from.rig, from.attachment, options.boneName, from.pose);
	const target = shapeOf(to.rig, to.attachment, undefined, to.pose);
	if (!source || !target) {
		const { attachment } = source ? to : from;
		return { refusal: `${capitalised(describeAttachment(attachment))} has no vertices that can be read.` };
	}
	const blends = (options.match ?? matchVertices)(source, target);
	const routes = target.vertices.map((vertex, index) => routeTo(vertex, blends[index] ?? [], source, target));
	const keepsAxes = options.turn ? new Set<string>() : bonesThatKeepAxes(routes);
	const estimated = routes.filter(({ isExact }) => !isExact).length;
	const lost = source.vertices.length - new Set(blends.flat().map(({ vertex }) => vertex)).size;
	return {
		vertexCount: target.vertices.length,
		notice: noticeOf(target, estimated, lost),
		displacements(numbers): number[] {
			const carried = new Array<number>(target.deformLength).fill(0);
			for (const route of routes) moveVertex(route, numbers, carried, keepsAxes, options.turn);
			return carried;
		},
	};
}

/** Rewrites keys, where they stand, for the target. `deforms` are read with the source's layout. */
export function carryKeys(deforms: readonly DeformTimeline[], { vertexCount, displacements }: Carry): TextEdit[] {
	return changeDeforms(deforms, vertexCount, displacements);
}

/** Where one vertex of the target gets its numbers. */
interface Route {
	/** The source's pulls on that spot. Their weights add up to 1. */
	readonly sources: readonly Pull[];
	/** Each of the vertex's pulls, with those of the sources that are of its bone. Their weights add up to 1 too. */
	readonly pulls: readonly { readonly pull: Pull; readonly weight: number; readonly own: readonly Pull[] }[];
	readonly hasSameWeights: boolean;
	readonly isExact: boolean;
}

function routeTo(vertex: Vertex, blend: readonly Share[], source: Shape, target: Shape): Route {
	const sources = blend.flatMap((share) =>
		(source.vertices[share.vertex]?.pulls ?? []).map((pull) => ({ ...pull, weight: pull.weight * share.weight })),
	);
	// Without weights, one slot's bone stands for the other's, whatever they are called.
	const boneOf = ({ bone }: Pull): string => (source.isWeighted || target.isWeighted ? bone : "");
	const [before, now] = [groupBy(sources, boneOf), groupBy(vertex.pulls, boneOf)];
	const hasSameWeights = [...before.keys(), ...now.keys()].every(
		(bone) => Math.abs(totalWeight(before.get(bone)) - totalWeight(now.get(bone))) < SAME_WEIGHT,
	);
	const pulls = vertex.pulls.map((pull) => {
		const own = before.get(boneOf(pull)) ?? [];
		const total = totalWeight(own);
		const shares = own.map((other) => ({ ...other, weight: total === 0 ? 1 / own.length : other.weight / total }));
		return { pull, weight: pull.weight, own: shares };
	});
	const isInPlace =
		distance(vertex.world, weightedSum(sources, inWorld)) < SAME_PLACE ||
		pulls.every(
			({ pull, own }) =>
				distance(
					pull,
					weightedSum(own, (other) => other),
				) < SAME_PLACE,
		);
	return { sources, pulls, hasSameWeights, isExact: blend.length === 1 && hasSameWeights && isInPlace };
}

const SAME_WEIGHT = 0.0002;
const SAME_PLACE = 0.05;

function totalWeight(pulls: readonly { readonly weight: number }[] = []): number {
	return pulls.reduce((sum, { weight }) => sum + weight, 0);
}

/**
 * A bone whose setup pose has changed either took its vertices along, and then their displacements go along too, or it
 * left them where they were in the world. The vertices show which.
 */
function bonesThatKeepAxes(routes: readonly Route[]): Set<string> {
	const leftBehind = new Map<string, number>();
	for (const { pull, own } of routes.flatMap(({ pulls }) => pulls)) {
		if (own.length === 0) continue;
		const inBone = distance(
			inWorld(pull),
			weightedSum(own, ({ x, y }) => inWorld({ ...pull, x, y })),
		);
		const evidence = inBone - distance(inWorld(pull), weightedSum(own, inWorld));
		leftBehind.set(pull.bone, (leftBehind.get(pull.bone) ?? 0) + evidence);
	}
	return new Set([...leftBehind].flatMap(([bone, evidence]) => (evidence < SAME_PLACE ? [bone] : [])));
}

function moveVertex(
	{ sources, pulls, hasSameWeights }: Route,
	numbers: readonly number[],
	carried: number[],
	keepsAxes: ReadonlySet<string>,
	turn: Axes | undefined,
): void {
	if (sources.every(({ at }) => !numbers[at] && !numbers[at + 1])) return;
	const stepInWorld = ({ transform, at }: Pull): Vector => {
		const step = along(transform, pairAt(numbers, at));
		return turn ? along(turn, step) : step;
	};
	const steps = pulls.map(({ pull, weight, own }) => {
		const inBone = weightedSum(own, ({ at }) => pairAt(numbers, at));
		const isKept = own.length > 0 && keepsAxes.has(pull.bone);
		const step = isKept ? inBone : alongAxes(pull.transform, weightedSum(own.length > 0 ? own : sources, stepInWorld));
		return { pull, weight, step: step ?? inBone };
	});
	// The bones may disagree about the move, and then new weights would give another sum.
	const wanted = hasSameWeights ? undefined : weightedSum(sources, stepInWorld);
	const reached = wanted && weightedSum(steps, ({ pull, step }) => along(pull.transform, step));
	for (const { pull, step } of steps) {
		const rest = wanted && reached && alongAxes(pull.transform, { x: wanted.x - reached.x, y: wanted.y - reached.y });
		const isCopied = !rest && sources.some(({ at }) => numbers[at] === step.x && numbers[at + 1] === step.y);
		carried[pull.at] = isCopied ? step.x : tidy(step.x + (rest?.x ?? 0));
		carried[pull.at + 1] = isCopied ? step.y : tidy(step.y + (rest?.y ?? 0));
	}
}

function along({ a, b, c, d }: Axes, { x, y }: Vector): Vector {
	return { x: a * x + b * y, y: c * x + d * y };
}

function noticeOf({ attachment }: Shape, estimated: number, lost: number): string | undefined {
	const changes = [
		estimated > 0 && `${counted(estimated, "vertex is", "vertices are")} new, moved or reweighted`,
		lost > 0 && `${counted(lost, "vertex is", "vertices are")} gone`,
	].filter(Boolean);
	if (changes.length === 0) return undefined;
	return `The deform keys of ${describeAttachment(attachment)} are interpolated: ${changes.join(", and ")}.`;
}
