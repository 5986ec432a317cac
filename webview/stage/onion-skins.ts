import { computed } from "@preact/signals";
import type { Frame } from "../../runtime/frame";
import { derived } from "../state/derived";
import { readyRig } from "../state/loaded-rig";
import { poseRequest } from "../state/picture";
import { neighbouringKey } from "../state/playback";
import { playing, time } from "../state/selection";
import { isShown } from "../state/view-options";
import type { FrameRenderer, WorldView } from "./frame-renderer";

const OPACITY = 0.3;

const keysAround = computed((): readonly number[] =>
	isShown("onionSkins") && !playing.value
		? [neighbouringKey(time.value, -1), neighbouringKey(time.value, 1)].flatMap((key) => key ?? [])
		: [],
);

/** The rig at the keys before and after the playhead, while it is paused. */
export const onionSkins = derived((): (() => Promise<Frame[]>) | null => {
	const [rig, keys] = [readyRig.value, keysAround.value];
	if (!rig || keys.length === 0) return null;
	const request = poseRequest.value;
	const lapStart = request.time - time.value;
	const poseAt = (key: number): Promise<Frame> =>
		rig.poser.call("pose", { ...request, time: lapStart + key, loop: false }).then(({ frame }) => frame);
	return () => Promise.all(keys.map(poseAt));
});

/** Over the rig, since a backdrop of its own would hide ghosts that lay under it. Slots that stay put are left out. */
export function drawOnionSkins(renderer: FrameRenderer, view: WorldView, { frame }: { readonly frame: Frame }): void {
	const now = new Map(frame.slots.map((slot) => [slot.name, slot]));
	for (const ghost of onionSkins.value.value ?? []) {
		const slots = ghost.slots.filter(({ name, region, vertices }) => {
			const slot = now.get(name);
			return slot?.region !== region || vertices.some((value, index) => value !== slot.vertices[index]);
		});
		renderer.draw({ ...ghost, slots }, view, OPACITY);
	}
}
