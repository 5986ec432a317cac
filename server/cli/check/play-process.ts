import { errorMessage } from "../../../core/base/error-message";
import { memoised } from "../../../core/base/memoised";
import type { Played } from "../../../core/protocol/played";
import type { Scene, SceneAnimation } from "../../../core/protocol/scene";
import type { RuntimeVersion } from "../../../core/protocol/version";
import { loadPoser } from "../../../runtime";

/**
 * They come in this order. The first two are sent ahead, so that the runtime is loaded and the setup parsed while the rig is
 * checked.
 */
export type PlayOrder = RuntimeVersion | Scene | "setup pose" | SceneAnimation;

/** What was seen in a scene's setup pose or in an animation, or a sign of life before that. */
export type PlayMessage = Played | "alive";

const HEARTBEAT_MS = 200;
let lastBeat = 0;
let scene: Scene | undefined;
/** Until the runtime has read it. */
let parsedSetup: object | undefined;
let turn: Promise<unknown> = Promise.resolve();

process.on("message", (order: PlayOrder) => {
	turn = turn.then(() => obey(order));
});

function obey(order: PlayOrder): Promise<unknown> | undefined {
	if (order === "setup pose") return scene && play(scene, undefined);
	if (typeof order === "string") return loadPoser(order);
	if (!("setup" in order)) return scene && play(scene, order);
	scene = order;
	try {
		parsedSetup = JSON.parse(order.setup);
	} catch {
		// A setup that has not been checked need not be JSON.
		parsedSetup = undefined;
	}
	return undefined;
}

/** One animation at a time, which bounds the memory and tells which one a failure belongs to. */
async function play(scene: Scene, played: SceneAnimation | undefined): Promise<void> {
	const poser = await poserOf(scene);
	const animation = played?.name ?? null;
	try {
		poser.load({ ...scene, animations: played ? [played] : [] }, null, parsedSetup);
		parsedSetup = undefined;
		await send(poser.watch({ animation }, beat));
	} catch (error) {
		await send({ animation, observations: [{ kind: "failure", what: `threw: ${errorMessage(error)}` }] });
	}
}

const poserOf = memoised(({ version }: Scene) => loadPoser(version));

function beat(): void {
	if (Date.now() - lastBeat < HEARTBEAT_MS) return;
	lastBeat = Date.now();
	void send("alive");
}

function send(message: PlayMessage): Promise<unknown> {
	return new Promise((resolve) => process.send?.(message, resolve));
}
