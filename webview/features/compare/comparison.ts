import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { errorMessage } from "../../../core/base/error-message";
import type { ShownMerge } from "../../../core/protocol/review-calls";
import type { Scene, SceneResult } from "../../../core/protocol/scene";
import { diffRigs } from "../../../runtime/diff/diff-rigs";
import type { RigDiff } from "../../../runtime/diff/rig-diff";
import type { RigSession } from "../../state/rig-session";
import { type ComparedRig, loadSide } from "./compared-rig";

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
		const onProgress = (done: number, total: number): void => {
			this.progress.value = done / total;
		};
		try {
			const rig = await readNew();
			if (rig === null) return null;
			onProgress(0, 1);
			const before = await loadSide(await other.content, null, job.signal).catch((error) => {
				throw new Error(`${other.label}: ${errorMessage(error)}`);
			});
			const after = await loadSide(rig, null, job.signal);
			const diff = await diffRigs([before, after], { onProgress });
			const leftOut = [before, after].flatMap(({ scene }) => scene.leftOut.map(({ what }) => what));
			const notes = [...diff.notes, ...[...new Set(leftOut)].map((what) => `Left out, since it is broken: ${what}.`)];
			return { ...diff, notes, of: other, scene: after.scene };
		} finally {
			job.abort();
			this.progress.value = null;
		}
	}
}
