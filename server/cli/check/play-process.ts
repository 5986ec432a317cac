import { errorMessage } from "../../../core/base/error-message";
import type { Played } from "../../../core/protocol/played";
import type { Scene } from "../../../core/protocol/scene";
import type { RuntimeVersion } from "../../../core/protocol/version";
import { loadPoser } from "../../../runtime";

/** The answer to a scene is what was seen in its setup pose and then in each animation, with signs of life between. */
export type PlayMessage = Played | "alive";

const HEARTBEAT_MS = 200;
let lastBeat = 0;

// A version comes ahead of its scene, so that the runtime loads while the rig is checked.
process.on("message", (message: RuntimeVersion | Scene) => {
	void (typeof message === "string" ? loadPoser(message) : play(message));
});

async function play(scene: Scene): Promise<void> {
	const poser = await loadPoser(scene.version);
	// One animation at a time, which bounds the memory and tells which one a failure belongs to.
	for (const played of [undefined, ...scene.animations]) {
		const animation = played?.name ?? null;
		try {
			poser.load({ ...scene, animations: played ? [played] : [] }, null);
			await send(poser.watch({ animation }, beat));
		} catch (error) {
			await send({ animation, observations: [{ kind: "failure", what: `threw: ${errorMessage(error)}` }] });
		}
	}
}

function beat(): void {
	if (Date.now() - lastBeat < HEARTBEAT_MS) return;
	lastBeat = Date.now();
	void send("alive");
}

function send(message: PlayMessage): Promise<unknown> {
	return new Promise((resolve) => process.send?.(message, resolve));
}
