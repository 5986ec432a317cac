import { computed, signal } from "@preact/signals";
import type { TimelineRow } from "../../core/protocol/scene";
import { drawKeys } from "../panels/dopesheet/draw-sheet";
import {
	keyAt,
	labelWidth,
	ROW_HEIGHT,
	RULER_HEIGHT,
	type Sheet,
	timeAt,
	visibleRows,
	xOf,
} from "../panels/dopesheet/sheet";
import type { Gesture } from "../stage/gestures";
import type { Theme } from "../stage/theme";
import type { Point } from "../stage/viewport";
import { fps, timelines } from "../state/playback";
import { perRig } from "../state/remembered";
import { type Box, isInBox } from "./drag-geometry";
import { timeToWrite } from "./key-times";
import { editing } from "./mode";
import { makeEdit, PendingEdit } from "./pending-edit";

/** The times of keys, by the pointer of their timeline. Unlike indices, times outlast the edits around them. */
type KeyChoice = ReadonlyMap<string, ReadonlySet<number>>;

const NO_KEYS: KeyChoice = new Map();

const selection = perRig(NO_KEYS);
const box = signal<Box | null>(null);
/** Seconds, while keys are dragged. */
const shift = signal<number | null>(null);

export const selectedKeys = computed(() => keysIn(timelines.value, selection.value));

/**
 * A drag moves the key that it starts on, with the rest of the selection, or with Alt copies them. From anywhere else
 * among the rows it draws a box. A plain click also does what it does when not editing.
 */
export function keyEditTool(sheet: Sheet, start: Point, event: PointerEvent, plain: Gesture): Gesture | undefined {
	if (!editing.value || event.button !== 0 || start.y < RULER_HEIGHT) return undefined;
	const adds = event.shiftKey || event.ctrlKey || event.metaKey;
	const key = keyAt(sheet, start);
	if (!key) return boxGesture(sheet, start, adds ? selection.value : NO_KEYS, plain);

	const before = selection.value;
	const { pointer } = key.row;
	const wasSelected = before.get(pointer)?.has(key.time) ?? false;
	if (!wasSelected) selection.value = withKeys(adds ? before : NO_KEYS, pointer, [key.time]);
	const edit = new PendingEdit(endDrag);
	const shiftTo = ({ x }: Point): number => {
		const frames = Math.round((timeAt(sheet, x) - timeAt(sheet, start.x)) * fps.value);
		return Math.max(frames / fps.value, -earliestSelected());
	};
	return {
		drag(to: Point): void {
			shift.value = shiftTo(to);
		},
		drop(to: Point): void {
			if (shiftTo(to) === 0) edit.cancel();
			else void shiftSelected(edit, shiftTo(to), event.altKey).then(endDrag);
		},
		click(at: Point): void {
			edit.cancel();
			const others = [...(before.get(pointer) ?? [])].filter((time) => time !== key.time);
			if (adds && wasSelected) selection.value = new Map(before).set(pointer, new Set(others));
			if (adds) return;
			selection.value = withKeys(NO_KEYS, pointer, [key.time]);
			plain.click?.(at);
		},
		cancel: () => edit.cancel(),
	};
}

/** The earliest copy lands at `seconds`. */
export function copySelectedTo(seconds: number): void {
	void shiftSelected(new PendingEdit(), seconds - earliestSelected(), true);
}

export async function deleteSelected(): Promise<void> {
	const chosen = selection.value;
	const changed = await makeEdit(({ timelines: rows }) => ({
		kind: "deleteKeys",
		keys: keysIn(rows, chosen).map(({ key }) => key),
	}));
	if (changed) selection.value = NO_KEYS;
}

export function drawKeyEdits(context: CanvasRenderingContext2D, sheet: Sheet, theme: Theme): void {
	if (!editing.value) return;
	const [chosen, seconds] = [selection.value, shift.value];
	const style = { color: theme.cursor, radius: 6 };
	for (const { row, top } of visibleRows(sheet)) {
		const times = row.keyTimes.filter((time) => chosen.get(row.pointer)?.has(time));
		drawKeys(context, sheet, top, times, style);
		if (seconds === null) continue;
		const shifted = times.map((time) => time + seconds);
		drawKeys(context, sheet, top, shifted, { ...style, hollow: true });
	}
	if (!box.value) return;
	const [one, other] = box.value;
	context.strokeStyle = theme.focus;
	context.strokeRect(one.x, one.y, other.x - one.x, other.y - one.y);
}

function endDrag(): void {
	shift.value = null;
}

/** The selection follows the keys, or their copies. */
async function shiftSelected(edit: PendingEdit, seconds: number, copy: boolean): Promise<void> {
	const chosen = selection.value;
	const landed = new Map<string, Set<number>>();
	const changed = await edit.commit(({ timelines: rows }) => {
		const moves = keysIn(rows, chosen).map(({ key, row, time: from }) => {
			const time = timeToWrite(from + seconds, fps.value, [row, ...rows]);
			landed.set(row.pointer, (landed.get(row.pointer) ?? new Set<number>()).add(time));
			return { key, time };
		});
		return { kind: "moveKeys", moves, copy };
	});
	if (changed) selection.value = landed;
}

function boxGesture(sheet: Sheet, start: Point, kept: KeyChoice, plain: Gesture): Gesture {
	const before = selection.value;
	const close = (): void => {
		box.value = null;
	};
	return {
		drag({ x, y }: Point): void {
			const corners: Box = [start, { x: Math.max(x, labelWidth(sheet)), y: Math.max(y, RULER_HEIGHT) }];
			box.value = corners;
			selection.value = visibleRows(sheet).reduce((chosen, { row, top }) => {
				const isBoxed = (time: number): boolean => isInBox(corners, { x: xOf(sheet, time), y: top + ROW_HEIGHT / 2 });
				return withKeys(chosen, row.pointer, row.keyTimes.filter(isBoxed));
			}, kept);
		},
		drop: close,
		click(at: Point): void {
			selection.value = kept;
			plain.click?.(at);
		},
		cancel(): void {
			close();
			selection.value = before;
		},
	};
}

function keysIn(rows: readonly TimelineRow[], chosen: KeyChoice): { key: string; row: TimelineRow; time: number }[] {
	return rows.flatMap((row) => {
		const times = chosen.get(row.pointer);
		if (!times) return [];
		return row.keyTimes.flatMap((time, index) =>
			times.has(time) ? { key: `${row.pointer}/${index}`, row, time } : [],
		);
	});
}

function withKeys(chosen: KeyChoice, pointer: string, times: readonly number[]): KeyChoice {
	return new Map(chosen).set(pointer, new Set([...(chosen.get(pointer) ?? []), ...times]));
}

function earliestSelected(): number {
	return selectedKeys.value.reduce((earliest, { time }) => Math.min(earliest, time), Number.POSITIVE_INFINITY);
}
