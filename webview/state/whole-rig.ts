import { computed } from "@preact/signals";
import { PoserWorker } from "../worker/poser-worker";
import { loadContent, loadedRig } from "./loaded-rig";
import { revision } from "./rig";
import type { RigContent } from "./rig-content";

/** Measuring every frame of a very large rig takes a while. */
const PATIENCE_SECONDS = 120;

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
		let poser: PoserWorker | undefined;
		try {
			const content = await loadContent({ skins, animations: parts === "skins" ? [] : animations }, async (version) => {
				poser = await PoserWorker.start(version, PATIENCE_SECONDS);
				return poser;
			});
			return content && (await ask(content));
		} finally {
			poser?.end("Its work is done.");
		}
	};
}
