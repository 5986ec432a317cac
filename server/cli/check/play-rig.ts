import { availableParallelism } from "node:os";
import { type RigAnalysis, sceneOf } from "../../../core";
import { clamped } from "../../../core/base/numbers";
import type { Played } from "../../../core/protocol/played";
import type { Scene, SceneAnimation } from "../../../core/protocol/scene";
import { POSED_BY } from "../../../core/protocol/version";
import { ScenePlayer } from "./scene-player";

/** Each process optimises the runtime anew, which this many characters of animations repay. */
const LENGTH_FOR_A_PLAYER = 3_000_000;
const MOST_PLAYERS = 4;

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
		const result = sceneOf(analysis);
		const note = (played: Played): boolean => analysis.notePlayed(played);
		if ("scene" in result) await Promise.all([playShared(result.scene, players, note), judgeMotionMeanwhile(analysis)]);
		else note({ animation: null, observations: [{ kind: "notPlayed", reason: result.refusal }] });
	}

	end(): void {
		for (const player of this.players) player.end();
	}
}

async function playShared(
	scene: Scene,
	players: readonly ScenePlayer[],
	tell: (played: Played) => void,
): Promise<void> {
	const shares = players.map((player) => ({ player, animations: [] as SceneAnimation[], length: 0 }));
	for (const animation of scene.animations.toSorted((a, b) => b.json.length - a.json.length)) {
		const lightest = shares.reduce((least, share) => (share.length < least.length ? share : least));
		lightest.animations.push(animation);
		lightest.length += animation.json.length;
	}
	const busy = shares.filter(({ animations }, index) => index === 0 || animations.length > 0);
	// Each tells of the setup pose. One that fails there plays nothing, which another's success must not hide.
	let hasSetupFailed = false;
	const tellKeepingFailure = (played: Played): void => {
		if (played.animation === null) {
			if (hasSetupFailed) return;
			hasSetupFailed = played.observations.some(({ kind }) => kind === "failure");
		}
		tell(played);
	};
	await Promise.all(busy.map(({ player, animations }) => player.play({ ...scene, animations }, tellKeepingFailure)));
}

/** A scene does not wait for this part of a check. It is done in slices, so that the player's messages get through. */
async function judgeMotionMeanwhile(analysis: RigAnalysis): Promise<void> {
	const steps = analysis.judgeMotion();
	for (let isDone = false; !isDone; ) {
		await new Promise(setImmediate);
		for (const end = Date.now() + SLICE_MILLISECONDS; !isDone && Date.now() < end; )
			isDone = steps.next().done === true;
	}
}

const SLICE_MILLISECONDS = 2;
