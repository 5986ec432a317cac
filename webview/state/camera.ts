import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { type Bounds, boundsOf } from "../../runtime/drawing/bounds";
import type { Frame } from "../../runtime/frame";
import type { PoseRequest } from "../../runtime/poser";
import type { LoadedRig } from "./loaded-rig";
import type { SessionScope } from "./session-scope";
import { fitted, type Point, type Size, type Viewport, zoomed } from "./viewport";

const FRAMING_SAMPLES = 12;
/** How many times larger, smaller or further away a rig may get before the camera follows it. */
const MOST_CHANGE = 8;

const PLACE = v.object({ x: v.number(), y: v.number(), zoom: v.pipe(v.number(), v.gtValue(0)) });

export class Camera {
	readonly stageSize = signal<Size>({ width: 0, height: 0 });
	/** How far down the stage the notices reach. It is no signal, so one that comes and goes while typing moves nothing. */
	measureNotices = (): number => 0;
	/** Null until the user zooms or pans. The camera then fits `framing`, whatever the stage's size. */
	private readonly place = this.scope.remember("camera", null, v.nullable(PLACE));
	private readonly framing = signal<Bounds | null>(null);
	/** The animation and skins that were last measured, and the rig in which. */
	private measured: { readonly of: string; readonly rig: LoadedRig } | undefined;

	readonly viewport = computed((): Viewport => {
		const size = this.stageSize.value;
		const place = this.place.value ?? fitted(this.framing.value ?? boundsOf([]), size, this.measureNotices());
		return { ...place, ...size };
	});

	constructor(private readonly scope: SessionScope) {}

	/**
	 * Measures a whole animation when it is first shown, so that the camera holds still through scrubbing and editing.
	 * It moves again only for an edit that changes the rig out of all proportion, as a huge value and its removal do.
	 * The result applies the framing, which lets the caller change the camera and the picture at once.
	 */
	async frameAnimation(
		rig: LoadedRig,
		{ animation, skins, crossfade }: PoseRequest,
		frame: Frame,
	): Promise<() => void> {
		const of = JSON.stringify([animation, skins]);
		const framing = this.framing.value;
		const kept = this.measured?.of === of ? framing : null;
		const isEdited = this.measured?.rig !== rig && !rig.selection.trial;
		// A crossfade is there to be watched, which a jump of the camera would spoil.
		if ((framing && crossfade) || (kept && (!isEdited || isInProportion(boundsOf([frame]), kept)))) return () => {};
		const duration = animation === undefined ? 0 : (rig.durations.get(animation) ?? 0);
		const steps = duration > 0 ? FRAMING_SAMPLES : 0;
		const times = Array.from({ length: steps + 1 }, (_, step) => (duration * step) / FRAMING_SAMPLES);
		const frames = await rig.poser.call("frames", { animation, skins, physics: false }, times);
		return () => {
			const bounds = boundsOf(frames);
			this.measured = { of, rig };
			if (!kept || !isInProportion(bounds, kept)) this.framing.value = bounds;
		};
	}

	fitTo(frame: Frame): void {
		batch(() => {
			this.place.value = null;
			this.framing.value = boundsOf([frame]);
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

function isInProportion(one: Bounds, other: Bounds): boolean {
	const sizeOf = ({ left, right, bottom, top }: Bounds): number => Math.max(right - left, top - bottom);
	const distance = Math.hypot(one.left - other.left, one.bottom - other.bottom);
	return Math.max(sizeOf(one), sizeOf(other), distance) <= MOST_CHANGE * Math.min(sizeOf(one), sizeOf(other));
}
