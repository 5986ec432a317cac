import { computed } from "@preact/signals";
import { PoserWorker } from "../worker/poser-worker";
import { loadContent, loadedRig } from "./loaded-rig";
import { revision } from "./rig";
import type { RigContent } from "./rig-content";

/** A selection of everything, as text, so that loading another animation for the stage does not count as a change. */
export const wholeSelection = computed((): string | undefined => {
	const scene = loadedRig.value?.scene;
	return scene && JSON.stringify({ skins: scene.skinNames, animations: scene.animationNames });
});

/**
 * A plan for `derived`: a question about all of the rig's skins, and perhaps all its animations. The stage's runtime
 * holds only what is on show and must stay quick, so each question gets a worker of its own.
 */
export function askWholeRig<Answer>(
	parts: "skins" | "skins and animations",
	ask: (content: RigContent) => Promise<Answer>,
): (() => Promise<Answer | null>) | null {
	revision.value;
	if (wholeSelection.value === undefined) return null;
	const { skins, animations } = JSON.parse(wholeSelection.value);
	return async () => {
		const job = new AbortController();
		try {
			const selection = { skins, animations: parts === "skins" ? [] : animations };
			const content = await loadContent(selection, (version) => PoserWorker.startFor(job.signal, version));
			return content && (await ask(content));
		} finally {
			job.abort();
		}
	};
}
