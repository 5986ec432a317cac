import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import type { Played } from "../../../core/protocol/played";
import type { Scene, SceneAnimation } from "../../../core/protocol/scene";
import type { RuntimeVersion } from "../../../core/protocol/version";
import type { PlayMessage, PlayOrder } from "./play-process";

export interface PlayLimits {
	/** For loading, or for one frame. */
	readonly seconds: number;
	readonly heapMegabytes: number;
}

/** Generous, because stopping a slow but healthy runtime on a busy machine would be a false error. */
const LIMITS: PlayLimits = { seconds: 20, heapMegabytes: 1024 };

/** The watchdog counts these, and not the time, so that a long task in this process is not held against the other. */
const TICKS = 20;

/** A scene that is being played. */
interface Show {
	readonly scene: Scene;
	readonly tell: (played: Played) => void;
	/** What is yet to be answered, in order. Null stands for the setup pose. */
	waiting: (SceneAnimation | null)[];
	/** Until then, the process only parses the setup. */
	hasBegun: boolean;
	/** Once the setup has failed, no animation is played. */
	hasFailed: boolean;
	/** Why there is no process. */
	error?: Error;
	onIdle?: () => void;
}

/**
 * Plays scenes in the official runtimes, in a process that is replaced when it hangs or runs out of memory. A worker thread
 * will not do: an array that grows past a thread's heap limit ends the whole process.
 */
export class ScenePlayer {
	private child: ChildProcess | undefined;
	private show: Show | undefined;
	private watchdog: NodeJS.Timeout | undefined;
	private silentTicks = 0;

	constructor(
		private readonly script: string = join(__dirname, "play-process.cjs"),
		private readonly limits: PlayLimits = LIMITS,
	) {
		this.child = this.start();
	}

	/** Has the runtime loaded while the scene is still being made. */
	prepare(version: RuntimeVersion): void {
		this.send(version);
	}

	/**
	 * Sends a scene's setup, which no runtime sees before `begin`. An unfinished scene is abandoned.
	 * It settles once the setup is on its way, which for a long one takes many turns of the event loop.
	 */
	open(scene: Scene, tell: (played: Played) => void): Promise<void> {
		if (this.show) this.kill();
		clearInterval(this.watchdog);
		const show: Show = { scene: { ...scene, animations: [] }, tell, waiting: [], hasBegun: false, hasFailed: false };
		this.show = show;
		this.watchdog = setInterval(() => this.tick(show), (this.limits.seconds * 1000) / TICKS);
		return new Promise((onSent) => this.load(show, onSent));
	}

	/** Has the scene tell of its setup pose, and then of each animation that is added after this. A second call does nothing. */
	begin(): void {
		if (!this.show || this.show.hasBegun) return;
		this.show.hasBegun = true;
		this.silentTicks = 0;
		this.send("setup pose");
	}

	add(animation: SceneAnimation): void {
		if (!this.show || this.show.hasFailed) return;
		this.show.waiting.push(animation);
		this.send(animation);
	}

	/** Waits until all that was added has been told of. A scene that has not begun goes with its process, which it may have overfilled. */
	async finish(): Promise<void> {
		const { show } = this;
		if (!show) return;
		if (!show.hasBegun) this.kill();
		else if (show.waiting.length > 0) await new Promise<void>((onIdle) => Object.assign(show, { onIdle }));
		clearInterval(this.watchdog);
		this.show = undefined;
		if (show.error && show.hasBegun) throw show.error;
	}

	/** Lets the process end by itself, so that it can store its compiled code. */
	end(): void {
		clearInterval(this.watchdog);
		if (this.child?.connected) this.child.disconnect();
		this.child = undefined;
	}

	private start(): ChildProcess {
		const { heapMegabytes } = this.limits;
		const execArgv = [
			`--max-old-space-size=${heapMegabytes}`,
			// V8 would else stop for several full collections while a large setup loads.
			`--initial-old-space-size=${heapMegabytes >> 2}`,
			// More of V8's own threads would only take the cores from the check and the other players.
			"--v8-pool-size=1",
		];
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
		const whileInUse = (act: (show: Show) => void): void => {
			if (this.show && child === this.child) act(this.show);
		};
		child.on("message", (message: PlayMessage) => whileInUse((show) => this.hear(show, message)));
		child.on("close", () => {
			whileInUse((show) => this.fail(show, `crashed, or used up its ${this.limits.heapMegabytes} MB of memory`));
			if (child === this.child) this.child = undefined;
		});
		// A process that cannot start shows as one that takes no scene.
		return child.on("error", () => undefined);
	}

	/** Sends the setup, and after it the animations that an earlier process left. */
	private load(show: Show, onSent?: () => void): void {
		const left = show.waiting;
		show.waiting = [null, ...left];
		this.child ??= this.start();
		const { child } = this;
		this.silentTicks = 0;
		child.send(show.scene, (error) => {
			onSent?.();
			if (!error || child !== this.child) return;
			show.error = new Error(`cannot start the process that plays rigs: ${error.message}`);
			this.giveUp(show);
		});
		if (show.hasBegun) this.send("setup pose");
		for (const animation of left) if (animation) this.send(animation);
	}

	/** If the process has gone, its "close" says so. */
	private send(order: PlayOrder): void {
		this.child?.send(order, () => undefined);
	}

	private hear(show: Show, message: PlayMessage): void {
		this.silentTicks = 0;
		if (message === "alive") return;
		show.tell(message);
		if (show.waiting.shift() === null && message.observations.some(({ kind }) => kind === "failure")) this.giveUp(show);
		else if (show.waiting.length === 0) show.onIdle?.();
	}

	private tick(show: Show): void {
		this.silentTicks = show.waiting.length > 0 ? this.silentTicks + 1 : 0;
		if (this.silentTicks >= TICKS) this.fail(show, `hung: it gave no answer for ${this.limits.seconds} seconds`);
	}

	/** Blames what the process was playing, and has a new one play the rest. */
	private fail(show: Show, what: string): void {
		const playing = show.waiting.shift();
		if (playing !== undefined)
			show.tell({ animation: playing?.name ?? null, observations: [{ kind: "failure", what }] });
		this.kill();
		if (playing === null) this.giveUp(show);
		else this.load(show);
	}

	private giveUp(show: Show): void {
		this.kill();
		show.hasFailed = true;
		show.waiting = [];
		show.onIdle?.();
	}

	private kill(): void {
		this.child?.kill("SIGKILL");
		this.child = undefined;
	}
}
