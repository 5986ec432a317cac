import type { TimelineRow } from "../../../core/protocol/scene";
import type { EventKey } from "../../../runtime/description";
import type { Point, Size } from "../../state/viewport";
import type { Waveform } from "./waveform";

export const ROW_HEIGHT = 20;
export const RULER_HEIGHT = 20;

/** Room before the first key and after the last, so that their marks are whole. */
const MARGIN = 12;
const REACH_PIXELS = 6;

/** The part of a dopesheet that is in view. Points are CSS pixels from its top left corner. */
export interface Sheet extends Size {
	readonly rows: readonly SheetRow[];
	readonly duration: number;
	/** At 1 the whole animation fits. */
	readonly zoom: number;
	readonly scroll: Point;
}

/** A timeline, or with `sound` a row under the events that has no keys of its own. */
export interface SheetRow extends TimelineRow {
	readonly sound?: SoundTrack;
}

/** With neither a waveform nor a lack, the sound is still being read. */
export interface SoundTrack {
	readonly keys: readonly Pick<EventKey, "time" | "volume">[];
	readonly waveform?: Waveform;
	/** For people: "not found". */
	readonly lack?: string;
}

export function labelWidth({ width }: Size): number {
	return Math.round(Math.min(200, width * 0.34));
}

export function pixelsPerSecond(sheet: Sheet): number {
	return (Math.max(1, sheet.width - labelWidth(sheet) - 2 * MARGIN) * sheet.zoom) / (sheet.duration || 1);
}

export function xOf(sheet: Sheet, seconds: number): number {
	return labelWidth(sheet) + MARGIN + seconds * pixelsPerSecond(sheet) - sheet.scroll.x;
}

export function timeAt(sheet: Sheet, x: number): number {
	return (x - xOf(sheet, 0)) / pixelsPerSecond(sheet);
}

/** The top of a row. */
export function yOf(sheet: Sheet, row: number): number {
	return RULER_HEIGHT + row * ROW_HEIGHT - sheet.scroll.y;
}

/** The size of all of it, in view or not. */
export function fullSize(sheet: Sheet): Size {
	const width = Math.floor(xOf(sheet, sheet.duration) + sheet.scroll.x + MARGIN);
	return { width, height: RULER_HEIGHT + sheet.rows.length * ROW_HEIGHT };
}

export function visibleRows(sheet: Sheet): { readonly row: SheetRow; readonly top: number }[] {
	const first = Math.max(0, Math.floor(sheet.scroll.y / ROW_HEIGHT));
	const rows = sheet.rows.slice(first, first + Math.ceil(sheet.height / ROW_HEIGHT));
	return rows.map((row, index) => ({ row, top: yOf(sheet, first + index) }));
}

export interface SheetKey {
	readonly row: TimelineRow;
	readonly index: number;
	readonly time: number;
}

export function keyAt(sheet: Sheet, { x, y }: Point): SheetKey | undefined {
	const row = sheet.rows[Math.floor((y - yOf(sheet, 0)) / ROW_HEIGHT)];
	if (!row || y < RULER_HEIGHT) return undefined;
	let nearest: SheetKey | undefined;
	let reach = REACH_PIXELS;
	row.keyTimes.forEach((time, index) => {
		const pixels = Math.abs(xOf(sheet, time) - x);
		if (pixels <= reach) [nearest, reach] = [{ row, index, time }, pixels];
	});
	return nearest;
}
