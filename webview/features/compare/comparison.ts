import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { errorMessage } from "../../../core/base/error-message";
import type { ShownMerge } from "../../../core/protocol/review-calls";
import type { Scene, SceneResult } from "../../../core/protocol/scene";
import type { RuntimeVersion } from "../../../core/protocol/version";
import type { RigDiff } from "../../../runtime/diff/rig-diff";
import type { RigSession } from "../../state/rig-session";
import { fetchRuntime } from "../../worker/poser-worker";
import { fetchScript, JOB_PATIENCE, RemoteWorker } from "../../worker/remote-worker";
import { type ComparedRig, sceneOf } from "./compared-rig";
import type { DiffCalls, DiffEvents } from "./diff-worker";

export interface Differences extends RigDiff {
	readonly of: ComparedRig;
	/** Of the rig on show. */
	readonly scene: Scene;
}

/** The comparison of the rig on show with an older one. */
export class Comparison {
	/** The old rig. */
	readonly other = signal<ComparedRig | null>(null);
	/** The merge that is being settled, when that is what the comparison is for. */
	readonly merge = signal<ShownMerge | undefined>(undefined);
	readonly showsGhost = this.session.remember("ghost", true, v.boolean());
	/** The share that is done of the comparison under way; null when there is none. */
	readonly progress = signal<number | null>(null);
	private running: AbortController | undefined;

	private readonly answer = this.session.query(() => {
		const { loader, revision, call } = this.session;
		this.running?.abort();
		const [other, whole] = [this.other.value, loader.whole.value];
		if (!other || !whole) return null;
		revision.value;
		const readNew = (): Promise<SceneResult | null> => call("scene", { ...whole, timelines: true });
		return () => this.compare(other, readNew);
	});

	/** While it follows an edit, the last answer stays. */
	readonly differences = computed((): Differences | undefined => {
		const { value } = this.answer.value;
		return value?.of === this.other.value ? value : undefined;
	});

	readonly failure = computed(() => this.answer.value.failure);

	constructor(readonly session: RigSession) {
		session.on("compare", ({ label, merge }) => {
			this.merge.value = merge;
			const read = (): Promise<SceneResult> =>
				session.call("comparedRig", null).catch((error) => ({ refusal: errorMessage(error) }));
			this.other.value = label === null ? null : { label, content: read() };
		});
		session.ended.addEventListener("abort", () => this.running?.abort());
	}

	private async compare(other: ComparedRig, readNew: () => Promise<SceneResult | null>): Promise<Differences | null> {
		const job = new AbortController();
		this.running = job;
		const progress: DiffEvents["progress"] = (share) => {
			this.progress.value = share;
		};
		try {
			const rig = await readNew();
			if (rig === null) return null;
			progress(0);
			const before = await sceneOf(other);
			if ("refusal" in rig) throw new Error(rig.refusal);
			const script = await diffScriptFor(new Set([before.version, rig.scene.version]));
			const worker = new RemoteWorker<DiffCalls>(script, JOB_PATIENCE, { progress }).endWith(job.signal);
			const diff = await worker.call("diff", before, rig.scene, other.label);
			const leftOut = [before, rig.scene].flatMap((scene) => scene.leftOut.map(({ what }) => what));
			const notes = [...diff.notes, ...[...new Set(leftOut)].map((what) => `Left out, since it is broken: ${what}.`)];
			return { ...diff, notes, of: other, scene: rig.scene };
		} finally {
			job.abort();
			this.progress.value = null;
		}
	}
}

async function diffScriptFor(versions: ReadonlySet<RuntimeVersion>): Promise<Blob> {
	const bundles = [fetchScript("diff-worker.js", "The comparison"), ...Array.from(versions, fetchRuntime)];
	return new Blob(await Promise.all(bundles), { type: "text/javascript" });
}
