import { computed } from "@preact/signals";
import type { Frame, FrameSlot } from "../../runtime/frame";
import { ghost as comparedGhost } from "../compare/ghost";
import { derived } from "../state/derived";
import { readyRig } from "../state/loaded-rig";
import { poseRequest } from "../state/picture";
import { neighbouringKey } from "../state/playback";
import { playing, time } from "../state/selection";
import { isShown } from "../state/view-options";
import type { FrameRenderer, WorldView } from "./frame-renderer";

const GHOST_OPACITY = 0.3;

const keysAround = computed((): readonly number[] =>
	isShown("onionSkins") && !playing.value
		? [neighbouringKey(time.value, -1), neighbouringKey(time.value, 1)].flatMap((key) => key ?? [])
		: [],
);

/** The rig at the keys before and after the playhead, while it is paused. */
const onionSkins = derived((): (() => Promise<Frame[]>) | null => {
	const [rig, keys] = [readyRig.value, keysAround.value];
	if (!rig || keys.length === 0) return null;
	const request = poseRequest.value;
	const lapStart = request.time - time.value;
	const poseAt = (key: number): Promise<Frame> =>
		rig.poser.call("pose", { ...request, time: lapStart + key, loop: false }).then(({ frame }) => frame);
	return () => Promise.all(keys.map(poseAt));
});

/** Draws the rig. Its ghosts go under all that moves, but over a backdrop of its own that would hide them. */
export function drawRig(renderer: FrameRenderer, view: WorldView, frame: Frame): void {
	const ghosts: Frame[] = (onionSkins.value.value ?? []).map((ghost) => ({
		...ghost,
		slots: changedSlots(ghost, frame),
	}));
	if (comparedGhost.value) ghosts.push(comparedGhost.value);
	const moving = new Set(ghosts.flatMap(({ slots }) => slots.map(({ name }) => name)));
	const firstMoving = Math.max(
		0,
		frame.slots.findIndex(({ name }) => moving.has(name)),
	);
	renderer.draw({ ...frame, slots: frame.slots.slice(0, firstMoving) }, view);
	for (const ghost of ghosts) renderer.draw(ghost, view, GHOST_OPACITY);
	renderer.draw({ ...frame, slots: frame.slots.slice(firstMoving) }, view);
}

function changedSlots(ghost: Frame, frame: Frame): FrameSlot[] {
	const now = new Map(frame.slots.map((slot) => [slot.name, slot]));
	return ghost.slots.filter(({ name, region, vertices }) => {
		const slot = now.get(name);
		return slot?.region !== region || vertices.some((value, index) => value !== slot.vertices[index]);
	});
}
