import { errorMessage } from "../../../core/base/error-message";
import type { Scene } from "../../../core/protocol/scene";
import { diffRigs } from "../../../runtime/diff/diff-rigs";
import type { DiffSide } from "../../../runtime/diff/diff-side";
import type { RigDiff } from "../../../runtime/diff/rig-diff";
import { collectRuntimes } from "../../worker/offer-runtime";
import { serve } from "../../worker/serve";

// Both rigs play in this one worker, since copying a frame out costs several times as much as posing it.

export interface DiffCalls {
	/** `label` names the old rig in an error. */
	diff(before: Scene, after: Scene, label: string): Promise<RigDiff>;
}

export interface DiffEvents {
	progress(share: number): void;
}

const runtimes = collectRuntimes();
const tell = serve<DiffEvents>({ diff } satisfies DiffCalls);

async function diff(before: Scene, after: Scene, label: string): Promise<RigDiff> {
	let [share, lastReport] = [0, 0];
	// It also tells the watchdog that one long animation is no hang.
	const report = (): void => {
		if (performance.now() - lastReport < REPORT_EVERY_MS) return;
		lastReport = performance.now();
		tell("progress", share);
	};
	const old = await sideOf(before, report).catch((error) => {
		throw new Error(`${label}: ${errorMessage(error)}`);
	});
	const onProgress = (done: number, total: number): void => {
		share = done / total;
	};
	return diffRigs([old, await sideOf(after, report)], { onProgress });
}

const REPORT_EVERY_MS = 100;

async function sideOf(scene: Scene, onCall: () => void): Promise<DiffSide> {
	const poser = runtimes.get(scene.version)?.();
	if (!poser) throw new Error(`The Spine ${scene.version} runtime did not start.`);
	poser.load(scene, null);
	const call: DiffSide["poser"]["call"] = async (method, ...args) => {
		onCall();
		return Reflect.apply(poser[method], poser, args);
	};
	return { version: scene.version, scene, poser: { call } };
}
