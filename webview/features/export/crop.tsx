import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { clamped, rounded } from "../../../core/base/numbers";
import { type Bounds, boundsOf } from "../../../runtime/drawing/bounds";
import { NumberField } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import type { Gesture } from "../../stage/gestures";
import type { Pen } from "../../stage/overlays/pen";
import { revealTool } from "../../stage/pointing";
import { type Point, toScreen, toWorld } from "../../state/viewport";
import { cropViewport } from "./export-camera";
import { CROP_PLACES, CROP_SIDES, type ExportSettings } from "./export-settings";

const REACH_PIXELS = 7;
const HANDLE_PIXELS = 7;

/** The frame on the stage that shows what a cropped export holds. */
export class CropFrame {
	/** The frame is on the stage only while its fields are in view. */
	readonly hasFields = signal(false);
	private readonly shown = computed(() => (this.hasFields.value ? this.settings.crop.value : null));

	constructor(readonly settings: ExportSettings) {}

	fitToPose(): void {
		const frame = this.settings.session.picture.value?.frame;
		const { left, right, bottom, top } = boundsOf(frame ? [frame] : []);
		this.set({ left: Math.floor(left), right: Math.ceil(right), bottom: Math.floor(bottom), top: Math.ceil(top) });
	}

	set({ left, right, bottom, top }: Bounds): void {
		const place = (value: number): number => rounded(clamped(value, CROP_PLACES.min, CROP_PLACES.max));
		const side = (value: number): number => rounded(clamped(value, CROP_SIDES.min, CROP_SIDES.max));
		const [x, y] = [place(left), place(bottom)];
		this.settings.crop.value = { left: x, right: x + side(right - left), bottom: y, top: y + side(top - bottom) };
	}

	draw(pen: Pen): void {
		const crop = this.shown.value;
		if (!crop) return;
		const from = toScreen(pen.viewport, { x: crop.left, y: crop.top });
		const to = toScreen(pen.viewport, { x: crop.right, y: crop.bottom });
		const [frame, outside, handles] = [new Path2D(), new Path2D(), new Path2D()];
		frame.rect(from.x, from.y, to.x - from.x, to.y - from.y);
		// The stage is wound the other way, so that the frame is a hole in it.
		const [left, top] = [Math.min(0, from.x), Math.min(0, from.y)];
		const [right, bottom] = [Math.max(pen.viewport.width, to.x), Math.max(pen.viewport.height, to.y)];
		outside.rect(right, top, left - right, bottom - top);
		outside.addPath(frame);
		for (const across of [0, 0.5, 1]) {
			for (const down of across === 0.5 ? [0, 1] : [0, 0.5, 1]) {
				const [x, y] = [from.x + (to.x - from.x) * across, from.y + (to.y - from.y) * down];
				handles.rect(x - HANDLE_PIXELS / 2, y - HANDLE_PIXELS / 2, HANDLE_PIXELS, HANDLE_PIXELS);
			}
		}
		pen.fill(outside, pen.theme.halo, 0.65);
		pen.stroke(frame, { color: pen.theme.focus, halo: true });
		pen.mark(handles, pen.theme.focus);
	}

	/** A drag moves the edges that it starts on, or from inside all four. The middle button, or Alt, still pans. */
	tool(start: Point, event: PointerEvent): Gesture | undefined {
		const crop = this.shown.value;
		if (!crop || event.button !== 0 || event.altKey) return undefined;
		const { session } = this.settings;
		const { viewport } = session.camera;
		const from = toWorld(viewport.value, start);
		const reach = REACH_PIXELS / viewport.value.zoom;
		const across = gripAt(from.x, [crop.left, crop.right], reach);
		const up = gripAt(from.y, [crop.bottom, crop.top], reach);
		if (!across || !up) return undefined;
		const movesAll = across === "between" && up === "between";
		return {
			...revealTool(session, start),
			drag: (at) => {
				const to = toWorld(viewport.value, at);
				const [left, right] = dragged([crop.left, crop.right], movesAll ? "both" : across, to.x - from.x);
				const [bottom, top] = dragged([crop.bottom, crop.top], movesAll ? "both" : up, to.y - from.y);
				this.set({ left, right, bottom, top });
			},
			cancel: () => this.set(crop),
		};
	}
}

/** The frame as numbers, in world units, which the arrow keys step. */
export function CropFields({ frame }: { readonly frame: CropFrame }): JSX.Element | null {
	const { crop, size, format } = frame.settings;
	useLayoutEffect(() => {
		frame.hasFields.value = true;
		return () => {
			frame.hasFields.value = false;
		};
	}, []);
	if (!crop.value) return null;
	const { left, right, bottom, top } = crop.value;
	const box = { x: left, y: bottom, width: right - left, height: top - bottom };
	const field = (name: keyof typeof box, caption: string, range: typeof CROP_SIDES): JSX.Element => (
		<span class="field-group">
			{caption}
			<NumberField
				label={`Crop ${caption.toLowerCase()}`}
				{...range}
				step="any"
				value={rounded(box[name])}
				onChange={(value) => {
					const changed = { ...box, [name]: value };
					const { x, y, width, height } = changed;
					frame.set({ left: x, right: x + width, bottom: y, top: y + height });
				}}
			/>
		</span>
	);
	const { width, height } = cropViewport(crop.value, size.value, format.value);
	return (
		<div class="crop-fields">
			{field("x", "Left", CROP_PLACES)}
			{field("y", "Bottom", CROP_PLACES)}
			{field("width", "Width", CROP_SIDES)}
			{field("height", "Height", CROP_SIDES)}
			<IconButton icon="screen-full" label="Crop to this pose" onClick={() => frame.fitToPose()} />
			<span class="figure muted">{`${width} × ${height} px`}</span>
		</div>
	);
}

type Span = readonly [low: number, high: number];
type Grip = "low" | "high" | "between" | "both";

/** What a press takes hold of along one axis. Undefined outside the frame. */
function gripAt(place: number, [low, high]: Span, reach: number): Grip | undefined {
	if (place < low - reach || place > high + reach) return undefined;
	if (Math.min(place - low, high - place) > reach) return "between";
	return place - low < high - place ? "low" : "high";
}

/** In whole units. An edge stops short of the one opposite. */
function dragged([low, high]: Span, grip: Grip, distance: number): Span {
	const by = Math.round(distance);
	if (grip === "low") return [Math.min(low + by, high - CROP_SIDES.min), high];
	if (grip === "high") return [low, high + by];
	return grip === "both" ? [low + by, high + by] : [low, high];
}
