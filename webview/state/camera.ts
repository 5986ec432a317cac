import { batch, computed, signal } from "@preact/signals";
import { type Bounds, boundsOf } from "../../runtime/drawing/bounds";
import type { Frame } from "../../runtime/frame";
import type { PoseRequest } from "../../runtime/poser";
import { hasFields, isNullOr, isNumber } from "./guards";
import type { LoadedRig } from "./loaded-rig";
import type { SessionScope } from "./session-scope";
import { type CameraPlace, fitted, type Point, type Size, type Viewport, zoomed } from "./viewport";

const FRAMING_SAMPLES = 12;

const isZoom = (value: unknown): value is number => isNumber(value) && value > 0;
const isPlace = hasFields<CameraPlace>({ x: isNumber, y: isNumber, zoom: isZoom });

export class Camera {
	readonly stageSize = signal<Size>({ width: 0, height: 0 });
	/** Null until the user zooms or pans. The camera then fits `framing`, whatever the stage's size. */
	private readonly place = this.scope.remember("camera", null, isNullOr(isPlace));
	/** `of` names the animation and skins that were framed. */
	private readonly framing = signal<{ readonly of: string; readonly bounds: Bounds } | null>(null);

	readonly viewport = computed((): Viewport => {
		const size = this.stageSize.value;
		return { ...(this.place.value ?? fitted(this.framing.value?.bounds ?? boundsOf([]), size)), ...size };
	});

	constructor(private readonly scope: SessionScope) {}

	/**
	 * Measures a whole animation when it is first shown, so that the camera holds still through scrubbing and editing.
	 * The result applies the framing, which lets the caller change the camera and the picture at once.
	 */
	async frameAnimation(rig: LoadedRig, { animation, skins, crossfade }: PoseRequest): Promise<() => void> {
		const of = JSON.stringify([animation, skins]);
		// A crossfade is there to be watched, which a jump of the camera would spoil.
		if (this.framing.value?.of === of || (this.framing.value && crossfade)) return () => {};
		const duration = animation === undefined ? 0 : (rig.durations.get(animation) ?? 0);
		const steps = duration > 0 ? FRAMING_SAMPLES : 0;
		const times = Array.from({ length: steps + 1 }, (_, step) => (duration * step) / FRAMING_SAMPLES);
		const frames = await rig.poser.call("frames", { animation, skins, physics: false }, times);
		return () => {
			this.framing.value = { of, bounds: boundsOf(frames) };
		};
	}

	fitTo(frame: Frame): void {
		batch(() => {
			this.place.value = null;
			this.framing.value = { of: this.framing.value?.of ?? "", bounds: boundsOf([frame]) };
		});
	}

	/** Around a screen point, or the middle of the stage. */
	zoomBy(factor: number, anchor?: Point): void {
		const { width, height } = this.viewport.value;
		this.place.value = zoomed(this.viewport.value, factor, anchor ?? { x: width / 2, y: height / 2 });
	}

	/** One world unit to one pixel. */
	zoomToActualSize(): void {
		const { x, y } = this.viewport.value;
		this.place.value = { x, y, zoom: 1 };
	}

	/** Moves the picture by screen pixels. */
	panBy(right: number, down: number): void {
		const { x, y, zoom } = this.viewport.value;
		this.place.value = { x: x - right / zoom, y: y + down / zoom, zoom };
	}
}
