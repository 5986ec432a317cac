import type { RuntimeVersion } from "../../core/protocol/version";
import type { Poser } from "../../runtime/poser";
import { fetchScript, JOB_PATIENCE, type Patience, RemoteWorker } from "./remote-worker";

/** Generous, because ending a slow but healthy runtime on a busy machine is worse than waiting. */
const STAGE_PATIENCE: Patience = { seconds: 10, advice: "the next edit restarts it" };

/** The official runtime of one version, in a worker. */
export class PoserWorker extends RemoteWorker<Poser> {
	static async start(version: RuntimeVersion, patience = STAGE_PATIENCE): Promise<PoserWorker> {
		return new PoserWorker(version, await fetchRuntime(version), patience);
	}

	/** For one job, with whose signal it ends. */
	static async startFor(job: AbortSignal, version: RuntimeVersion): Promise<PoserWorker> {
		return (await PoserWorker.start(version, JOB_PATIENCE)).endWith(job);
	}

	private constructor(
		readonly version: RuntimeVersion,
		script: Blob,
		patience: Patience,
	) {
		super(script, patience);
	}
}

export function fetchRuntime(version: RuntimeVersion): Promise<Blob> {
	return fetchScript(`spine-${version}.js`, `The Spine ${version} runtime`);
}
