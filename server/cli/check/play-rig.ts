import { availableParallelism } from "node:os";
import { type RigAnalysis, scenesOf } from "../../../core";
import { clamped } from "../../../core/base/numbers";
import type { Played } from "../../../core/protocol/played";
import type { Scene } from "../../../core/protocol/scene";
import { POSED_BY } from "../../../core/protocol/version";
import { ScenePlayer } from "./scene-player";

/** Each process optimises the runtime anew, which this many characters of animations repay. */
const LENGTH_FOR_A_PLAYER = 3_000_000;
const MOST_PLAYERS = 4;
/** Of a setup. A shorter one is checked before its player has started, so sending it first would only mean waiting. */
const LENGTH_TO_SEND_AHEAD = 2_000_000;

/** Plays rigs for `check --play`. The animations of a large one are shared among several processes. */
export class RigPlayer {
	private readonly players: ScenePlayer[];

	constructor(
		private readonly newPlayer: () => ScenePlayer = () => new ScenePlayer(),
		private readonly mostPlayers: number = Math.min(availableParallelism(), MOST_PLAYERS),
	) {
		// It starts while the first rig is read.
		this.players = [newPlayer()];
	}

	/** Plays all of a rig, and notes what was seen in its analysis. */
	async play(analysis: RigAnalysis): Promise<void> {
		const { animationsLength, source } = analysis;
		// Each must also read the whole setup.
		const lengthForEach = LENGTH_FOR_A_PLAYER + source.length - animationsLength;
		const count = clamped(Math.floor(animationsLength / lengthForEach), 1, this.mostPlayers);
		while (this.players.length < count) this.players.push(this.newPlayer());
		const players = this.players.slice(0, count);
		for (const player of players) player.prepare(POSED_BY[analysis.version]);
		const note = (played: Played): boolean => analysis.notePlayed(played);
		const finish = (): Promise<unknown> => Promise.all(players.map((player) => player.finish()));
		let shared: SharedScene | undefined;
		for (const turn of scenesOf(analysis)) {
			if ("refusal" in turn) {
				await finish();
				note({ animation: null, observations: [{ kind: "notPlayed", reason: turn.refusal }] });
				return;
			}
			if ("unchecked" in turn && turn.unchecked.setup.length < LENGTH_TO_SEND_AHEAD) continue;
			const scene = "scene" in turn ? turn.scene : turn.unchecked;
			if (scene.setup !== shared?.setup) {
				await finish();
				shared = await shareAmong(players, scene, note);
			}
			if ("scene" in turn) shared.play(scene.animations);
			// The messages to and from the players need a turn of the event loop.
			await new Promise(setImmediate);
		}
		await Promise.all([finish(), judgeMotionMeanwhile(analysis)]);
	}

	end(): void {
		for (const player of this.players) player.end();
	}
}

interface SharedScene {
	readonly setup: string;
	play(animations: Scene["animations"]): void;
}

/** Opens the scene in each player. An animation then goes to the one that has been given least. */
async function shareAmong(
	players: readonly ScenePlayer[],
	scene: Scene,
	tell: (played: Played) => void,
): Promise<SharedScene> {
	// Each tells of the setup pose. One that fails there plays nothing, which another's success must not hide.
	let hasSetupFailed = false;
	const tellKeepingFailure = (played: Played): void => {
		if (played.animation === null) {
			if (hasSetupFailed) return;
			hasSetupFailed = played.observations.some(({ kind }) => kind === "failure");
		}
		tell(played);
	};
	await Promise.all(players.map((player) => player.open(scene, tellKeepingFailure)));
	const shares = players.map((player) => ({ player, length: 0 }));
	return {
		setup: scene.setup,
		play(animations): void {
			for (const player of players) player.begin();
			for (const animation of animations.toSorted((a, b) => b.json.length - a.json.length)) {
				const lightest = shares.reduce((least, share) => (share.length < least.length ? share : least));
				lightest.player.add(animation);
				lightest.length += animation.json.length;
			}
		},
	};
}

/** What is left of this part of a check is done in slices, so that the player's messages get through. */
async function judgeMotionMeanwhile(analysis: RigAnalysis): Promise<void> {
	const steps = analysis.judgeMotion();
	for (let isDone = false; !isDone; ) {
		await new Promise(setImmediate);
		for (const end = Date.now() + SLICE_MILLISECONDS; !isDone && Date.now() < end; )
			isDone = steps.next().done === true;
	}
}

const SLICE_MILLISECONDS = 2;
