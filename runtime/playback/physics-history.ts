import { memoised } from "../../core/base/memoised";
import type { SkeletonInstance } from "../adapters/adapter";
import { itemAt } from "../adapters/item-at";
import type { PhysicsConstraint } from "../adapters/spine-objects";
import type { PiecedAnimation } from "../pieced-animation";
import type { RuntimeRig } from "../runtime-rig";
import { type Motion, Player, playsAlone } from "./player";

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
		const sameUntil = before && now && playsAlone(this.#motion) ? now.playsAlikeUntil(before) : 0;
		this.#checkpoints.splice(Math.max(0, Math.ceil((sameUntil - STEP) / (STEP * CHECKPOINT_STEPS))));
		this.#played = now;
	}

	/** Brings a new player of the same motion to its world pose at each time given. Rising times take few steps. */
	seekerFor(player: Player): (time: number) => void {
		if (player.skeleton.physics.some(({ data }) => data.step < SHORTEST_CONSTRAINT_STEP)) {
			throw new Error("A physics constraint has an fps that the runtime cannot play: it is negative or over 10,000.");
		}
		const unplayed = save(player.skeleton, -1);
		let reached = unplayed;
		return (time) => {
			const stepBefore = Math.ceil(time / STEP - ON_STEP) - 1;
			if (stepBefore < 0) {
				restore(player.skeleton, unplayed);
				advance(player, time, 0);
				return;
			}
			const checkpoint = this.#checkpoint(Math.floor(stepBefore / CHECKPOINT_STEPS));
			const isOnTheWay = reached.step > checkpoint.step && reached.step <= stepBefore;
			reached = replay(player, isOnTheWay ? reached : checkpoint, stepBefore);
			const remainder = time - stepBefore * STEP;
			advance(player, time, remainder > STEP * (1 - ON_STEP) ? STEP : remainder, stepBefore * STEP);
		};
	}

	get #animation(): PiecedAnimation | undefined {
		return this.#rig.pieced(this.#motion.animation ?? "");
	}

	#checkpoint(index: number): Checkpoint {
		for (let next = this.#checkpoints.length; next <= index; next++) {
			// Each stretch starts on a new skeleton, as a seek does, so that only the checkpoint carries over.
			const player = new Player(this.#rig, this.#motion);
			const last = this.#checkpoints.at(-1);
			if (!last) advance(player, 0, 0);
			this.#checkpoints.push(last ? replay(player, last, next * CHECKPOINT_STEPS) : save(player.skeleton, 0));
		}
		return itemAt(this.#checkpoints, index);
	}
}

interface Checkpoint {
	readonly step: number;
	readonly clock: number;
	/** The values of each one's `stateFields`. */
	readonly constraints: readonly (readonly unknown[])[];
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

function replay(player: Player, from: Checkpoint, lastStep: number): Checkpoint {
	restore(player.skeleton, from);
	for (let step = from.step + 1; step <= lastStep; step++) advance(player, step * STEP, STEP, (step - 1) * STEP);
	return save(player.skeleton, lastStep);
}

function save(skeleton: SkeletonInstance, step: number): Checkpoint {
	const constraints = skeleton.physics.map((it) => stateFields(it.data, it).map((field) => Reflect.get(it, field)));
	return { step, clock: skeleton.clock.time, constraints };
}

function restore(skeleton: SkeletonInstance, { clock, constraints }: Checkpoint): void {
	skeleton.clock.time = clock;
	for (const [index, it] of skeleton.physics.entries()) {
		for (const [at, field] of stateFields(it.data, it).entries()) Reflect.set(it, field, constraints[index]?.[at]);
	}
}

/** A constraint's other fields lead to the skeleton that it is part of. */
const stateFields = memoised((_data: object, constraint: PhysicsConstraint) =>
	Object.entries(constraint).flatMap(([field, value]) => (["number", "boolean"].includes(typeof value) ? field : [])),
);
