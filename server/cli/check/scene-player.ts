import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import type { Played } from "../../../core/protocol/played";
import type { Scene } from "../../../core/protocol/scene";
import type { RuntimeVersion } from "../../../core/protocol/version";
import type { PlayMessage } from "./play-process";

export interface PlayLimits {
	/** For loading, or for one frame. */
	readonly seconds: number;
	readonly heapMegabytes: number;
}

/** Generous, because stopping a slow but healthy runtime on a busy machine would be a false error. */
const LIMITS: PlayLimits = { seconds: 20, heapMegabytes: 1024 };

/**
 * Plays scenes in the official runtimes, in a process that is replaced when it hangs or runs out of memory. A worker thread
 * will not do: an array that grows past a thread's heap limit ends the whole process.
 */
export class ScenePlayer {
	private child: ChildProcess | undefined;

	constructor(
		private readonly script: string = join(__dirname, "play-process.cjs"),
		private readonly limits: PlayLimits = LIMITS,
	) {
		this.child = this.start();
	}

	/** Has the runtime loaded while the scene is still being made. */
	prepare(version: RuntimeVersion): void {
		this.child?.send(version);
	}

	/** Tells of the setup pose, and then of each animation unless the setup pose failed. */
	async play(scene: Scene, tell: (played: Played) => void): Promise<void> {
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
		// More of V8's own threads would only take the cores from the check and the other players.
		const execArgv = [`--max-old-space-size=${this.limits.heapMegabytes}`, "--v8-pool-size=1"];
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
