import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Frame } from "../../../runtime/frame";
import { differingSlots } from "../../stage/ghosts";
import { PoserWorker } from "../../worker/poser-worker";
import { sceneOf } from "./compared-rig";
import type { Comparison } from "./comparison";

/** The old rig in the pose on show, with only the slots that differ. */
export function ghostOf({ session, other, showsGhost }: Comparison): ReadonlySignal<Frame | undefined> {
	/** The old rig wears the art of the new. */
	const atlas = computed(() => session.rig.value?.atlas?.text ?? null);
	const oldRig = signal<{ readonly poser: PoserWorker; readonly animations: ReadonlySet<string> } | null>(null);
	session.effect(() => {
		const compared = other.value;
		oldRig.value = null;
		if (!compared || !showsGhost.value) return undefined;
		const [loading, art] = [new AbortController(), atlas.value];
		const load = async (): Promise<void> => {
			const scene = await sceneOf(compared);
			const poser = await PoserWorker.startFor(loading.signal, scene.version);
			await poser.call("load", scene, art);
			const { animations } = await poser.call("describe");
			if (!loading.signal.aborted) oldRig.value = { poser, animations: new Set(animations.map(({ name }) => name)) };
		};
		// The list of differences loads the same rig, and says why it cannot.
		load().catch(() => undefined);
		return () => loading.abort();
	});

	const posed = session.query(() => {
		const rig = oldRig.value;
		const shown = rig && session.picture.value;
		if (!shown) return null;
		const { request, frame } = shown;
		if (request.animation !== undefined && !rig.animations.has(request.animation)) return null;
		return async () => differingSlots((await rig.poser.call("pose", request)).frame, frame);
	});
	return computed(() => posed.value.value);
}
