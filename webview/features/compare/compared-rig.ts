import type { CompareCalls } from "../../../core/protocol/review-calls";
import { sniffBinary } from "../../../core/sniff/binary-version";
import type { DiffSide } from "../../../runtime/diff/diff-side";
import { PoserWorker } from "../../worker/poser-worker";

/** A whole rig, as a scene or as a binary file. */
export type WholeRig = CompareCalls["comparedRig"]["result"];

export interface ComparedRig {
	/** For people: "HEAD", or a file's name. */
	readonly label: string;
	readonly content: Promise<WholeRig>;
}

/** Loads a rig in a worker of its own, which ends with `signal`. Throws, for people, why it cannot. */
export async function loadSide(rig: WholeRig, atlas: string | null, signal: AbortSignal): Promise<DiffSide> {
	if ("refusal" in rig) throw new Error(rig.refusal);
	const found = "scene" in rig ? rig.scene : sniffBinary(rig.binary);
	if ("refusal" in found) throw new Error(found.refusal);
	const poser = await PoserWorker.startFor(signal, found.version);
	await ("scene" in rig ? poser.call("load", rig.scene, atlas) : poser.call("loadBinary", rig.binary, atlas));
	return { version: found.version, scene: "scene" in rig ? rig.scene : undefined, poser };
}
