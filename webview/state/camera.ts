import { batch, computed, signal } from "@preact/signals";
import { type Bounds, boundsOf } from "../../runtime/drawing/bounds";
import type { Frame } from "../../runtime/frame";
import type { PoseRequest } from "../../runtime/poser";
import { type Camera, fitted, type Point, type Size, type Viewport, zoomed } from "../stage/viewport";
import { hasFields, isNullOr, isNumber } from "./guards";
import type { LoadedRig } from "./loaded-rig";
import { perRig, remembered } from "./remembered";

const FRAMING_SAMPLES = 12;

export const stageSize = signal<Size>({ width: 0, height: 0 });

const isZoom = (value: unknown): value is number => isNumber(value) && value > 0;

/** Null until the user zooms or pans. The camera then fits `framing`, whatever the stage's size. */
const placedCamera = remembered(
	"camera",
	null,
	isNullOr(hasFields<Camera>({ x: isNumber, y: isNumber, zoom: isZoom })),
);

/** `of` names the animation and skins that were framed. */
const framing = perRig<{ readonly of: string; readonly bounds: Bounds } | null>(null);

export const viewport = computed((): Viewport => {
	const size = stageSize.value;
	const camera = placedCamera.value ?? fitted(framing.value?.bounds ?? boundsOf([]), size);
	return { ...camera, ...size };
});

/**
 * Measures a whole animation when it is first shown, so that the camera holds still through scrubbing and editing.
 * The result applies the framing, which lets the caller change the camera and the picture at once.
 */
export async function frameAnimation(rig: LoadedRig, request: PoseRequest): Promise<() => void> {
	const { animation, skins } = request;
	const of = JSON.stringify([animation, skins]);
	// A crossfade is there to be watched, which a jump of the camera would spoil.
	if (framing.value?.of === of || (framing.value && request.crossfade)) return () => {};
	const duration = animation === undefined ? 0 : (rig.durations.get(animation) ?? 0);
	const steps = duration > 0 ? FRAMING_SAMPLES : 0;
	const times = Array.from({ length: steps + 1 }, (_, step) => (duration * step) / FRAMING_SAMPLES);
	const poses = await Promise.all(
		times.map((time) => rig.poser.call("pose", { animation, skins, time, physics: false })),
	);
	return () => {
		framing.value = { of, bounds: boundsOf(poses.map((pose) => pose.frame)) };
	};
}

export function fitTo(frame: Frame): void {
	batch(() => {
		placedCamera.value = null;
		framing.value = { of: framing.value?.of ?? "", bounds: boundsOf([frame]) };
	});
}

/** Around a screen point, or the middle of the stage. */
export function zoomBy(factor: number, anchor?: Point): void {
	const { width, height } = viewport.value;
	placedCamera.value = zoomed(viewport.value, factor, anchor ?? { x: width / 2, y: height / 2 });
}

/** One world unit to one pixel. */
export function zoomToActualSize(): void {
	const { x, y } = viewport.value;
	placedCamera.value = { x, y, zoom: 1 };
}

/** Moves the picture by screen pixels. */
export function panBy(right: number, down: number): void {
	const { x, y, zoom } = viewport.value;
	placedCamera.value = { x: x - right / zoom, y: y + down / zoom, zoom };
}
