import { computed, signal } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { Scene } from "../../core/protocol/scene";
import { diffRigs } from "../../runtime/diff/diff-rigs";
import type { Pair } from "../../runtime/diff/diff-side";
import type { RigDiff } from "../../runtime/diff/rig-diff";
import { callHost } from "../host";
import { derived } from "../state/derived";
import { isBinary, revision } from "../state/rig";
import { wholeSelection } from "../state/whole-rig";
import { type ComparedRig, comparedRig, loadSide, type WholeRig } from "./compared-rig";

export interface Differences extends RigDiff {
	readonly of: ComparedRig;
	/** Undefined for a binary rig. */
	readonly scenes: Pair<Scene | undefined>;
}

/** The share that is done of the comparison under way; null when there is none. */
export const comparing = signal<number | null>(null);

let running: AbortController | undefined;

const answer = derived((): (() => Promise<Differences | null>) | null => {
	running?.abort();
	const other = comparedRig.value;
	if (!other || wholeSelection.value === undefined) return null;
	revision.value;
	const selection = { ...JSON.parse(wholeSelection.value), timelines: true };
	const readNew = isBinary.value
		? async (): Promise<WholeRig> => ({ binary: await callHost("readBinary", null) })
		: (): Promise<WholeRig | null> => callHost("scene", selection);
	return () => compare(other, readNew);
});

/** How the rig on show differs from the compared one. While it follows an edit, the last answer stays. */
export const differences = computed((): Differences | undefined => {
	const { value } = answer.value;
	return value?.of === comparedRig.value ? value : undefined;
});

export const comparisonFailure = computed((): string | undefined => answer.value.failure);

async function compare(other: ComparedRig, readNew: () => Promise<WholeRig | null>): Promise<Differences | null> {
	const job = new AbortController();
	running = job;
	const onProgress = (done: number, total: number): void => {
		comparing.value = done / total;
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
		const leftOut = [before, after].flatMap(({ scene }) => scene?.leftOut.map(({ what }) => what) ?? []);
		const notes = [...diff.notes, ...[...new Set(leftOut)].map((what) => `Left out, since it is broken: ${what}.`)];
		return { ...diff, notes, of: other, scenes: [before.scene, after.scene] };
	} finally {
		job.abort();
		comparing.value = null;
	}
}
