import { computed, signal } from "@preact/signals";
import { latestOnly } from "../../core/base/latest-only";
import { playing } from "./selection";

const tasksRunning = signal(0);

/** True while a paused picture is behind the text, the cursor or the controls. */
export const isCatchingUp = computed((): boolean => !playing.value && tasksRunning.value > 0);

/** `latestOnly`, for a step on the way to the picture. */
export function catchUpWith(task: () => Promise<void>): () => void {
	return latestOnly(async () => {
		tasksRunning.value++;
		await task().finally(() => tasksRunning.value--);
	});
}
