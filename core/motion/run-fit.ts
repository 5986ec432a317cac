import { keepShapeOf } from "../json/keep-shape-of";
import type { Axes } from "../protocol/world-transform";
import type { Bone } from "../rig/rig";
import type { Pose } from "../rig/setup-pose";
import type { Motion } from "./motion";
import { moveAlong, movesOf, numberAt, type Run } from "./run";

/** How far apart two bones of one vertex send it, as shares of both moves together: 0 when they agree, and 1 at most. */
export interface Tear {
	readonly vertex: number;
	readonly bones: readonly [Bone, Bone];
	/** In distance alone, which a turn of the bones since the key was made does not change. */
	readonly inLength: number;
	readonly inAll: number;
}

/**
 * How well a deform run would fit its mesh at each offset. A misfit is a sum of logarithms of odds, so only the
 * difference between two means anything: at 3 apart, one offset is about 20 times as likely as the other.
 * Every distance is measured against the run's own, so the size of the rig does not matter.
 */
export class RunFit {
	/** A difference under the root of this counts as none. */
	private readonly squaredGrain: number;
	/** How many different moves the run holds. A move repeated for ten vertices is one choice, not ten. */
	private readonly variety: number;

	constructor(
		readonly run: Run,
		/** The runs of the keys around it. */
		private readonly others: readonly Run[],
		/** The bones at the key's time. The setup pose is tried as well, since a key may have been made in another pose. */
		private readonly pose?: Pose,
	) {
		let moving = 0;
		for (const value of run.numbers) if (Math.abs(value) > run.largest * NOISE) moving++;
		this.squaredGrain = ((2 * run.sumOfSquares) / moving) * GRAIN ** 2;
		this.variety = others.length > 0 ? Math.min(moving, varietyOf(run.numbers)) / 2 : 0;
	}

	/** Infinity as soon as it is sure to be over `ceiling`. */
	misfitAt(offset: number, ceiling = Number.POSITIVE_INFINITY): number {
		const oddity = this.oddityOfEnds(offset);
		const tearing = this.tearingAt(offset);
		const unlikeness = this.unlikenessAt(offset);
		return oddity + this.roughnessAt(offset, ceiling - oddity - tearing - unlikeness) + tearing + unlikeness;
	}

	/** The editor moves a vertex as one point, so in an export its pairs agree once each is carried through its bone. */
	tearsAt(offset: number): Tear[] {
		const { run, pose } = this;
		const { pulls, layout } = run.surface;
		const tears: Tear[] = [];
		const end = layout.influencesBefore ? offset + run.numbers.length + 2 : 0;
		for (let pair = Math.max(offset >> 1, 1); pair * 2 < end; pair++) {
			const before = pulls[pair - 1];
			const pull = pulls[pair];
			if (!before?.bone || !pull?.bone || before.vertex !== pull.vertex) continue;
			const inSetup = this.tearBetween(offset, pair, before.axes, pull.axes);
			if (!inSetup) continue;
			const now = (pose && this.tearBetween(offset, pair, pose(before.bone), pose(pull.bone))) ?? inSetup;
			const [inLength, inAll] = [Math.min(inSetup[0], now[0]), Math.min(inSetup[1], now[1])];
			tears.push({ vertex: pull.vertex, bones: [before.bone, pull.bone], inLength, inAll });
		}
		return tears;
	}

	/** Nothing when neither this pair nor the one before it moves. */
	private tearBetween(offset: number, pair: number, first: Axes, second: Axes): [number, number] | undefined {
		const { run } = this;
		const s = numberAt(run, offset, pair * 2 - 2);
		const t = numberAt(run, offset, pair * 2 - 1);
		const u = numberAt(run, offset, pair * 2);
		const v = numberAt(run, offset, pair * 2 + 1);
		if (s * s + t * t + u * u + v * v < this.squaredGrain) return undefined;
		const x1 = first.a * s + first.b * t;
		const y1 = first.c * s + first.d * t;
		const x2 = second.a * u + second.b * v;
		const y2 = second.c * u + second.d * v;
		const length1 = Math.sqrt(x1 * x1 + y1 * y1);
		const length2 = Math.sqrt(x2 * x2 + y2 * y2);
		const both = length1 + length2;
		const apart = Math.sqrt((x1 - x2) ** 2 + (y1 - y2) ** 2);
		return both > 0 ? [Math.abs(length1 - length2) / both, apart / both] : undefined;
	}

	/** Pairs that agree count for an offset, and torn ones against it. */
	private tearingAt(offset: number): number {
		let sum = 0;
		for (const { inLength, inAll } of this.tearsAt(offset))
			sum += Math.log(((inLength + GRAIN / 2) / TORN_IN_LENGTH) * ((inAll + GRAIN) / TORN)) / 2;
		return sum;
	}

	/** Neighbours move alike. The logarithm forgives a few sharp edges, and favours vertices that were dragged together. */
	private roughnessAt(offset: number, ceiling: number): number {
		if (ceiling < 0) return Number.POSITIVE_INFINITY;
		const { run, squaredGrain } = this;
		const { layout, edges } = run.surface;
		const moves = movesOf(run, offset);
		const end = moves.first + moves.values.length / 2;
		// At one offset a weighted run covers more vertices than at another, which says nothing of its fit.
		const usualCount = (run.numbers.length * layout.vertexCount) / layout.deformLength;
		// Half for the square, and half since each edge counts for both of its vertices.
		const scale = (layout.influencesBefore ? usualCount / (end - moves.first) : 1) / 4;
		let sum = 0;
		for (let vertex = moves.first; vertex < end; vertex++) {
			const x = moveAlong(moves, vertex, 0);
			const y = moveAlong(moves, vertex, 1);
			for (const { to, share, shareBack } of edges[vertex] ?? []) {
				if (to >= moves.first && to < vertex) continue;
				const squared = (x - moveAlong(moves, to, 0)) ** 2 + (y - moveAlong(moves, to, 1)) ** 2;
				if (squared > squaredGrain / 100) sum += (share + shareBack) * Math.log(1 + squared / squaredGrain);
			}
			if (sum * scale > ceiling) return Number.POSITIVE_INFINITY;
		}
		return sum * scale;
	}

	/** A key is usually made from the one before, so the keys of a timeline are near multiples of one another. */
	private unlikenessAt(offset: number): number {
		const { numbers, sumOfSquares } = this.run;
		let likeness = 0;
		for (const other of this.others) {
			let product = 0;
			for (let at = 0; at < numbers.length; at++)
				product += (numbers[at] ?? 0) * numberAt(other, other.offset, offset + at);
			likeness = Math.max(likeness, (product * product) / (sumOfSquares * other.sumOfSquares));
		}
		return (this.variety / 2) * Math.log(1 + GRAIN / 2 - likeness);
	}

	/** A run seldom starts or ends inside a vertex, and often where the array does, or the runs around it. */
	private oddityOfEnds(offset: number): number {
		const { numbers, surface } = this.run;
		const end = offset + numbers.length;
		const splitsVertex = (pair: number): number =>
			pair > 0 && surface.pulls[pair - 1]?.vertex === surface.pulls[pair]?.vertex ? 1 : 0;
		const rare = (offset % 2) + (end % 2) + splitsVertex(offset >> 1) + splitsVertex((end + 1) >> 1);
		let [sameStart, sameEnd] = [offset === 0 ? 1 : 0, end === surface.layout.deformLength ? 1 : 0];
		for (const other of this.others) {
			if (other.offset === offset) sameStart += 2;
			if (other.offset + other.numbers.length === end) sameEnd += 2;
		}
		return rare * RARE_END - Math.log((1 + sameStart) * (1 + sameEnd));
	}
}

/** How many numbers differ from those of the pair before. */
function varietyOf(numbers: readonly number[]): number {
	let count = 0;
	for (let at = 0; at < numbers.length; at++) if (at < 2 || numbers[at] !== numbers[at - 2]) count++;
	return count;
}

/** The tears of a run as written, but for those that a constraint's stretch would explain. */
export function sureTearsOf(run: Run, motion: Motion): Tear[] {
	if (!run.surface.layout.influencesBefore) return [];
	const tears = new RunFit(run, [], motion.poseAt(run.key.time)).tearsAt(run.offset);
	return tears.filter(({ bones }) => !bones.some((bone) => motion.mayBeStretched(bone)));
}

/** Whether the numbers bear the editor's mark, which chance does not give. */
export function isWhole({ inAll, inLength }: Tear): boolean {
	return inAll < TORN && inLength < EXACT;
}

/** Past these shares a vertex is torn, and not merely keyed in a slightly different pose. */
export const TORN = 0.3;
export const TORN_IN_LENGTH = 0.1;
/** The editor works out each bone's pair from one move, so their lengths agree this closely. */
const EXACT = 0.002;

/** Exports write numbers such as 3.0E-5 for vertices that stay where they are. */
const NOISE = 0.001;
/** The share of a run's usual move that nobody would see. */
const GRAIN = 0.02;
/** Only a move exactly along an axis leaves half a pair, which about one end in fifty does. */
const RARE_END = Math.log(50);

const SPECIMEN = { numbers: [0.5], largest: 0.5, sumOfSquares: 0.25 } as Partial<Run> as Run;

keepShapeOf(new RunFit(SPECIMEN, [SPECIMEN]));
