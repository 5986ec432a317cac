import type { SceneResult } from "../../../core/protocol/scene";
import type { DiffSide } from "../../../runtime/diff/diff-side";
import { PoserWorker } from "../../worker/poser-worker";

export interface ComparedRig {
	/** For people: "HEAD", or a file's name. */
	readonly label: string;
	readonly content: Promise<SceneResult>;
}

/** Loads a rig in a worker of its own, which ends with `signal`. Throws, for people, why it cannot. */
export async function loadSide(rig: SceneResult, atlas: string | null, signal: AbortSignal): Promise<DiffSide> {
	if ("refusal" in rig) throw new Error(rig.refusal);
	const { scene } = rig;
	const poser = await PoserWorker.startFor(signal, scene.version);
	await poser.call("load", scene, atlas);
	return { version: scene.version, scene, poser };
}
