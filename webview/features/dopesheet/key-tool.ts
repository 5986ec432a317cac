import { computed, signal } from "@preact/signals";
import type { TimelineRow } from "../../../core/protocol/scene";
import type { Gesture } from "../../stage/gestures";
import type { Theme } from "../../stage/theme";
import type { Point } from "../../state/viewport";
import { type Box, isInBox } from "../editing/drag-geometry";
import type { Editor } from "../editing/editor";
import { timeToWrite } from "../editing/key-times";
import { makeEdit, PictureEdit } from "../editing/picture-edit";
import { drawKeys } from "./draw-sheet";
import { keyAt, labelWidth, ROW_HEIGHT, RULER_HEIGHT, type Sheet, timeAt, visibleRows, xOf } from "./sheet";

/** The times of keys, by the pointer of their timeline. Unlike indices, times outlast the edits around them. */
type KeyChoice = ReadonlyMap<string, ReadonlySet<number>>;

const NO_KEYS: KeyChoice = new Map();

/** Selects, moves, copies and deletes keys while editing is on. */
export class KeyTool {
	private readonly playback = this.editor.session.playback;
	private readonly selection = signal(NO_KEYS);
	private readonly box = signal<Box | null>(null);
	/** Seconds, while keys are dragged. */
	private readonly shift = signal<number | null>(null);
	readonly selected = computed(() => keysIn(this.playback.timelines.value, this.selection.value));

	constructor(readonly editor: Editor) {}

	/**
	 * A drag moves the key that it starts on, with the rest of the selection, or with Alt copies them. From anywhere else
	 * among the rows it draws a box. A plain click also does what it does when not editing.
	 */
	tool(sheet: Sheet, start: Point, event: PointerEvent, plain: Gesture): Gesture | undefined {
		if (!this.editor.isOn.value || event.button !== 0 || start.y < RULER_HEIGHT) return undefined;
		const adds = event.shiftKey || event.ctrlKey || event.metaKey;
		const key = keyAt(sheet, start);
		if (!key) return this.boxGesture(sheet, start, adds ? this.selection.value : NO_KEYS, plain);

		const before = this.selection.value;
		const { pointer } = key.row;
		const wasSelected = before.get(pointer)?.has(key.time) ?? false;
		if (!wasSelected) this.selection.value = withKeys(adds ? before : NO_KEYS, pointer, [key.time]);
		const edit = new PictureEdit(this.editor, this.endDrag);
		const shiftTo = ({ x }: Point): number => {
			const frames = Math.round((timeAt(sheet, x) - timeAt(sheet, start.x)) * this.playback.fps.value);
			return Math.max(frames / this.playback.fps.value, -this.earliestSelected());
		};
		return {
			drag: (to) => {
				this.shift.value = shiftTo(to);
			},
			drop: (to) => {
				if (shiftTo(to) === 0) edit.cancel();
				else void this.shiftSelected(edit, shiftTo(to), event.altKey).then(this.endDrag);
			},
			click: (at) => {
				edit.cancel();
				const others = [...(before.get(pointer) ?? [])].filter((time) => time !== key.time);
				if (adds && wasSelected) this.selection.value = new Map(before).set(pointer, new Set(others));
				if (adds) return;
				this.selection.value = withKeys(NO_KEYS, pointer, [key.time]);
				plain.click?.(at);
			},
			cancel: () => edit.cancel(),
		};
	}

	/** The earliest copy lands at `seconds`. */
	copySelectedTo(seconds: number): void {
		void this.shiftSelected(new PictureEdit(this.editor), seconds - this.earliestSelected(), true);
	}

	async deleteSelected(): Promise<void> {
		const chosen = this.selection.value;
		const changed = await makeEdit(this.editor, ({ timelines: rows }) => ({
			kind: "deleteKeys",
			keys: keysIn(rows, chosen).map(({ key }) => key),
		}));
		if (changed) this.selection.value = NO_KEYS;
	}

	draw(context: CanvasRenderingContext2D, sheet: Sheet, theme: Theme): void {
		if (!this.editor.isOn.value) return;
		const [chosen, seconds] = [this.selection.value, this.shift.value];
		const style = { color: theme.cursor, radius: 6 };
		for (const { row, top } of visibleRows(sheet)) {
			const times = row.keyTimes.filter((time) => chosen.get(row.pointer)?.has(time));
			drawKeys(context, sheet, top, times, style);
			if (seconds === null) continue;
			const shifted = times.map((time) => time + seconds);
			drawKeys(context, sheet, top, shifted, { ...style, hollow: true });
		}
		if (!this.box.value) return;
		const [one, other] = this.box.value;
		context.strokeStyle = theme.focus;
		context.strokeRect(one.x, one.y, other.x - one.x, other.y - one.y);
	}

	private readonly endDrag = (): void => {
		this.shift.value = null;
	};

	/** The selection follows the keys, or their copies. */
	private async shiftSelected(edit: PictureEdit, seconds: number, copy: boolean): Promise<void> {
		const chosen = this.selection.value;
		const landed = new Map<string, Set<number>>();
		const changed = await edit.commit(({ timelines: rows }) => {
			const moves = keysIn(rows, chosen).map(({ key, row, time: from }) => {
				const time = timeToWrite(from + seconds, this.playback.fps.value, [row, ...rows]);
				landed.set(row.pointer, (landed.get(row.pointer) ?? new Set<number>()).add(time));
				return { key, time };
			});
			return { kind: "moveKeys", moves, copy };
		});
		if (changed) this.selection.value = landed;
	}

	private boxGesture(sheet: Sheet, start: Point, kept: KeyChoice, plain: Gesture): Gesture {
		const before = this.selection.value;
		const close = (): void => {
			this.box.value = null;
		};
		return {
			drag: ({ x, y }) => {
				const corners: Box = [start, { x: Math.max(x, labelWidth(sheet)), y: Math.max(y, RULER_HEIGHT) }];
				this.box.value = corners;
				this.selection.value = visibleRows(sheet).reduce((chosen, { row, top }) => {
					const isBoxed = (time: number): boolean => isInBox(corners, { x: xOf(sheet, time), y: top + ROW_HEIGHT / 2 });
					return withKeys(chosen, row.pointer, row.keyTimes.filter(isBoxed));
				}, kept);
			},
			drop: close,
			click: (at) => {
				this.selection.value = kept;
				plain.click?.(at);
			},
			cancel: () => {
				close();
				this.selection.value = before;
			},
		};
	}

	private earliestSelected(): number {
		return this.selected.value.reduce((earliest, { time }) => Math.min(earliest, time), Number.POSITIVE_INFINITY);
	}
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
