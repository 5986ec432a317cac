import type { SkeletonInstance } from "../adapters/adapter";
import { itemAt } from "../adapters/item-at";
import type { PiecedAnimation } from "../pieced-animation";
import type { RuntimeRig } from "../runtime-rig";
import { type Motion, Player } from "./player";

/**
 * The physics of one motion, replayed at a fixed step from a reset at time 0, so that a time means one picture.
 * Checkpoints keep a seek to a time that has been reached before within 30 steps.
 */
export class PhysicsHistory {
	readonly #rig: RuntimeRig;
	readonly #motion: Motion;
	readonly #checkpoints: Checkpoint[] = [];
	/** The animation as it was when the checkpoints were made. */
	#played: PiecedAnimation | undefined;

	constructor(rig: RuntimeRig, motion: Motion) {
		this.#rig = rig;
		this.#motion = motion;
		this.#played = this.#animation;
	}

	/** Call it when the rig has been given other animations. It keeps the checkpoints from before the first changed key. */
	forgetWhatChanged(): void {
		const [before, now] = [this.#played, this.#animation];
		const isAlone = !this.#motion.crossfade && !this.#motion.layers?.length;
		const sameUntil = before && now && isAlone ? now.playsAlikeUntil(before) : 0;
		this.#checkpoints.splice(Math.max(0, Math.ceil((sameUntil - STEP) / (STEP * CHECKPOINT_STEPS))));
		this.#played = now;
	}

	/** Brings a new player of the same motion to its world pose at `time`. */
	seek(player: Player, time: number): void {
		if (player.skeleton.physics.some(({ data }) => data.step < SHORTEST_CONSTRAINT_STEP)) {
			throw new Error("A physics constraint has an fps that the runtime cannot play: it is negative or over 10,000.");
		}
		const lastStep = Math.ceil(time / STEP - ON_STEP);
		if (lastStep <= 0) {
			advance(player, time, 0);
			return;
		}
		const checkpoint = Math.floor((lastStep - 1) / CHECKPOINT_STEPS);
		this.#replay(player, checkpoint, lastStep - 1);
		const remainder = time - (lastStep - 1) * STEP;
		advance(player, time, remainder > STEP * (1 - ON_STEP) ? STEP : remainder, (lastStep - 1) * STEP);
	}

	get #animation(): PiecedAnimation | undefined {
		return this.#rig.pieced(this.#motion.animation ?? "");
	}

	#replay(player: Player, checkpoint: number, lastStep: number): void {
		restore(player.skeleton, this.#checkpoint(checkpoint));
		for (let step = checkpoint * CHECKPOINT_STEPS + 1; step <= lastStep; step++) {
			advance(player, step * STEP, STEP, (step - 1) * STEP);
		}
	}

	#checkpoint(index: number): Checkpoint {
		for (let next = this.#checkpoints.length; next <= index; next++) {
			// Each stretch starts on a new skeleton, as a seek does, so that only the checkpoint carries over.
			const player = new Player(this.#rig, this.#motion);
			if (next === 0) advance(player, 0, 0);
			else this.#replay(player, next - 1, next * CHECKPOINT_STEPS);
			this.#checkpoints.push(save(player.skeleton));
		}
		return itemAt(this.#checkpoints, index);
	}
}

interface Checkpoint {
	readonly clock: number;
	readonly constraints: readonly object[];
}

export const STEP = 1 / 60;
const CHECKPOINT_STEPS = 30;
/** A time within this part of a step from a step's end, as 0.2333 is from 14/60, counts as that end. */
const ON_STEP = 0.01;
const SHORTEST_CONSTRAINT_STEP = 1 / 10_000;

export function advance(player: Player, time: number, delta: number, since: number = time): void {
	player.apply(time, since);
	player.skeleton.clock.time += delta;
	player.skeleton.updateWorld(true);
}

function save(skeleton: SkeletonInstance): Checkpoint {
	const isState = ([, value]: [string, unknown]): boolean => typeof value === "number" || typeof value === "boolean";
	return {
		clock: skeleton.clock.time,
		constraints: skeleton.physics.map((constraint) => Object.fromEntries(Object.entries(constraint).filter(isState))),
	};
}

function restore(skeleton: SkeletonInstance, { clock, constraints }: Checkpoint): void {
	skeleton.clock.time = clock;
	for (const [index, constraint] of skeleton.physics.entries()) Object.assign(constraint, constraints[index]);
}
