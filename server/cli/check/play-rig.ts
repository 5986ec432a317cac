import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { type RigAnalysis, sceneOf } from "../../../core";
import type { Played } from "../../../core/protocol/played";
import type { Scene } from "../../../core/protocol/scene";
import { POSED_BY } from "../../../core/protocol/version";
import type { PlayMessage } from "./play-process";

export interface PlayLimits {
	/** For loading, or for one frame. */
	readonly seconds: number;
	readonly heapMegabytes: number;
}

/** Generous, because stopping a slow but healthy runtime on a busy machine would be a false error. */
const LIMITS: PlayLimits = { seconds: 20, heapMegabytes: 1024 };

/**
 * Plays rigs in the official runtimes, in a process that is replaced when it hangs or runs out of memory. A worker thread
 * will not do: an array that grows past a thread's heap limit ends the whole process.
 */
export class RigPlayer {
	private child: ChildProcess | undefined;

	constructor(
		private readonly script: string = join(__dirname, "play-process.cjs"),
		private readonly limits: PlayLimits = LIMITS,
	) {
		// It starts while the first rig is read.
		this.child = this.start();
	}

	/** Plays all of a rig, and notes what was seen in its analysis. */
	async play(analysis: RigAnalysis): Promise<void> {
		this.child?.send(POSED_BY[analysis.version]);
		const result = sceneOf(analysis);
		const note = (played: Played): boolean => analysis.notePlayed(played);
		if ("scene" in result) await Promise.all([this.playScene(result.scene, note), judgeMotionMeanwhile(analysis)]);
		else note({ animation: null, observations: [{ kind: "notPlayed", reason: result.refusal }] });
	}

	/** Tells of the setup pose, and then of each animation unless the setup pose failed. */
	async playScene(scene: Scene, tell: (played: Played) => void): Promise<void> {
		let left = scene.animations;
		do {
			const { finished, failure } = await this.attempt({ ...scene, animations: left }, tell);
			const stoppedAt = left[finished - 1];
			if (failure) tell({ animation: stoppedAt?.name ?? null, observations: [{ kind: "failure", what: failure }] });
			left = stoppedAt ? left.slice(finished) : [];
		} while (left.length > 0);
	}

	/** Lets the process end by itself, so that it can store its compiled code. */
	end(): void {
		if (this.child?.connected) this.child.disconnect();
		this.child = undefined;
	}

	private start(): ChildProcess {
		// A runtime keeps nearly all that it makes while loading, which a small young generation would copy again and again.
		const execArgv = [`--max-old-space-size=${this.limits.heapMegabytes}`, "--min-semi-space-size=16"];
		const child = fork(this.script, {
			execArgv,
			// It opens no connection, and reading these would double the time that Node takes to start.
			env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
			serialization: "advanced",
			stdio: ["ignore", "ignore", "ignore", "ipc"],
		});
		// Only a scene that is being played keeps the command alive, through its watchdog.
		child.unref();
		child.channel?.unref();
		// A process that cannot start or has gone shows as one that takes no scene.
		return child.on("error", () => undefined);
	}

	/** Plays until the end, or until the process is lost. `finished` counts the setup pose too. */
	private attempt(scene: Scene, tell: (played: Played) => void): Promise<{ finished: number; failure?: string }> {
		this.child ??= this.start();
		const { child } = this;
		const { seconds, heapMegabytes } = this.limits;
		return new Promise((resolve, reject) => {
			let finished = 0;
			const stop = (failure?: string): void => {
				clearTimeout(watchdog);
				child.removeAllListeners("message").removeAllListeners("close");
				if (finished <= scene.animations.length) {
					child.kill("SIGKILL");
					this.child = undefined;
				}
				resolve({ finished, failure });
			};
			const watchdog = setTimeout(() => stop(`hung: it gave no answer for ${seconds} seconds`), seconds * 1000);
			child.on("close", () => stop(`crashed, or used up its ${heapMegabytes} MB of memory`));
			child.on("message", (message: PlayMessage) => {
				watchdog.refresh();
				if (message === "alive") return;
				tell(message);
				const hasNoSetup = finished === 0 && message.observations.some(({ kind }) => kind === "failure");
				if (hasNoSetup || ++finished > scene.animations.length) stop();
			});
			child.send(scene, (error) => {
				if (!error) return;
				reject(new Error(`cannot start the process that plays rigs: ${error.message}`));
				stop();
			});
		});
	}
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
