import { computed, effect } from "@preact/signals";
import type { DiffSide } from "../../runtime/diff/diff-side";
import { FrameComparer } from "../../runtime/diff/frame-comparer";
import { DEFAULT_TOLERANCE } from "../../runtime/diff/rig-diff";
import { isVisibleSurface } from "../../runtime/drawing/bounds";
import type { Frame } from "../../runtime/frame";
import type { Pen } from "../stage/overlays/pen";
import { hullOf } from "../stage/overlays/shapes";
import { derived } from "../state/derived";
import { isBoolean } from "../state/guards";
import { loadedRig } from "../state/loaded-rig";
import { picture } from "../state/picture";
import { perRig, remembered } from "../state/remembered";
import { comparedRig, loadSide } from "./compared-rig";

export const showGhost = remembered("ghost", true, isBoolean);

/** The old rig wears the art of the new. */
const atlas = computed((): string | null => loadedRig.value?.atlas?.text ?? null);
const oldRig = perRig<{ readonly poser: DiffSide["poser"]; readonly animations: ReadonlySet<string> } | null>(null);

export function keepGhostLoaded(): void {
	effect(() => {
		const other = comparedRig.value;
		oldRig.value = null;
		if (!other || !showGhost.value) return undefined;
		const [loading, art] = [new AbortController(), atlas.value];
		const load = async (): Promise<void> => {
			const { poser } = await loadSide(await other.content, art, loading.signal);
			const { animations } = await poser.call("describe");
			if (!loading.signal.aborted) oldRig.value = { poser, animations: new Set(animations.map(({ name }) => name)) };
		};
		// The list of differences loads the same rig, and says why it cannot.
		load().catch(() => undefined);
		return () => loading.abort();
	});
}

const posed = derived((): (() => Promise<Frame>) | null => {
	const rig = oldRig.value;
	const shown = rig && picture.value;
	if (!shown) return null;
	const { request, frame } = shown;
	if (request.animation !== undefined && !rig.animations.has(request.animation)) return null;
	return async () => differingSlots((await rig.poser.call("pose", request)).frame, frame);
});

/** The old rig in the pose on show, with only the slots that differ. */
export const ghost = computed((): Frame | undefined => posed.value.value);

/** The new pose hides most of its ghost, so the ghost's outlines go on top. */
export function drawGhostOutlines(pen: Pen): void {
	for (const slot of ghost.value?.slots.filter((slot) => isVisibleSurface(slot) || slot.triangles.length === 0) ?? []) {
		pen.stroke(hullOf(slot, pen.project(slot.vertices)), { color: pen.theme.problem, dash: [4, 3], opacity: 0.8 });
	}
}

function differingSlots(before: Frame, after: Frame): Frame {
	const comparer = new FrameComparer(DEFAULT_TOLERANCE);
	const now = new Map(after.slots.map((slot) => [slot.name, slot]));
	const slots = before.slots.filter((old) => {
		const slot = now.get(old.name);
		if (!slot) return true;
		const { move, findings } = comparer.compare([
			{ ...before, bones: [], slots: [old] },
			{ ...after, bones: [], slots: [slot] },
		]);
		return (move?.size ?? 0) > DEFAULT_TOLERANCE || findings.some(({ kind }) => kind === "attachment");
	});
	return { ...before, slots };
}
