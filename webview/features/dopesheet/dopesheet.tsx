import { computed, signal, useComputed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamped } from "../../../core/base/numbers";
import { counted } from "../../../core/base/wording";
import { FilterField, matchesFilter } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { blankContext, followSize } from "../../stage/canvas-size";
import { type Gesture, listenForPresses, pointIn, type StageTool, wheelZoom } from "../../stage/gestures";
import { useTheme } from "../../stage/theme";
import type { SoundFiles } from "../../state/sound-files";
import type { Point, Size } from "../../state/viewport";
import type { Editor } from "../editing/editor";
import type { Feature } from "../feature";
import type { Problems } from "../problems/problems";
import { drawSheet } from "./draw-sheet";
import { KeyActions } from "./key-actions";
import { KeyTool } from "./key-tool";
import { ProblemMarks } from "./problem-marks";
import {
	fullSize,
	keyAt,
	labelWidth,
	ROW_HEIGHT,
	RULER_HEIGHT,
	type Sheet,
	type SheetRow,
	timeAt,
	visibleRows,
	xOf,
	yOf,
} from "./sheet";
import { soundRows } from "./sound-rows";
import "./dopesheet.css";

const MAX_ZOOM = 2000;

export function dopesheetFeature(editor: Editor, problems: Problems, sounds: SoundFiles): Feature {
	const view = new SheetView(editor, problems, sounds);
	return { sections: [{ id: "dopesheet", title: "Dopesheet", Content: () => <Dopesheet view={view} /> }] };
}

/** Which part of the dopesheet is in view. It is kept while the section is folded. */
class SheetView {
	readonly session = this.editor.session;
	readonly keyTool = new KeyTool(this.editor);
	readonly filter = signal("");
	private readonly zoom = signal(1);
	readonly scroll = signal<Point>({ x: 0, y: 0 });
	readonly size = signal<Size>({ width: 0, height: 0 });

	readonly rows = computed((): SheetRow[] => {
		const { timelines, events } = this.session.playback;
		const matches = ({ label }: SheetRow): boolean => matchesFilter(label, this.filter.value);
		return timelines.value.flatMap((timeline) => {
			const sounds = timeline.kind === "events" ? soundRows(timeline, events.value, this.sounds.value) : [];
			return matches(timeline) ? [timeline, ...sounds] : sounds.filter(matches);
		});
	});
	readonly sheet = computed((): Sheet => {
		const { size, rows, zoom, scroll } = this;
		const duration = this.session.playback.duration.value;
		return { ...size.value, rows: rows.value, duration, zoom: zoom.value, scroll: scroll.value };
	});

	constructor(
		private readonly editor: Editor,
		readonly problems: Problems,
		private readonly sounds: SoundFiles,
	) {}

	/** The time at `x` stays there. */
	zoomAround(factor: number, x: number): void {
		const { sheet, zoom, scroll, size } = this;
		const seconds = timeAt(sheet.value, x);
		zoom.value = clamped(zoom.value * factor, 1, MAX_ZOOM);
		const limit = fullSize(sheet.value).width - size.value.width;
		scroll.value = { ...scroll.value, x: clamped(scroll.value.x + xOf(sheet.value, seconds) - x, 0, limit) };
	}

	scrollToRow(index: number): void {
		const [top, { height }, { x, y }] = [yOf(this.sheet.peek(), index), this.size.value, this.scroll.peek()];
		if (index < 0 || height === 0 || (top >= RULER_HEIGHT && top + ROW_HEIGHT <= height)) return;
		this.scroll.value = { x, y: Math.max(0, y + top - height / 2) };
	}
}

interface ViewProps {
	readonly view: SheetView;
}

function Dopesheet({ view }: ViewProps): JSX.Element {
	const { rows, sheet, filter } = view;
	const { animation, time } = view.session.playback;
	if (animation.value === null) return <p class="empty">Pick an animation to see its timelines.</p>;
	const keyCount = rows.value.reduce((count, row) => count + row.keyTimes.length, 0);
	const zoomAtPlayhead = (factor: number): void => view.zoomAround(factor, xOf(sheet.value, time.value));
	return (
		<>
			<div class="bar">
				<FilterField label="Filter timelines" text={filter} />
				<span class="spacer muted ellipsis">
					{counted(rows.value.filter(({ sound }) => !sound).length, "timeline")}, {counted(keyCount, "key")}
				</span>
				<KeyActions keyTool={view.keyTool} />
				<IconButton icon="zoom-out" label="Zoom the dopesheet out" onClick={() => zoomAtPlayhead(0.5)} />
				<IconButton icon="zoom-in" label="Zoom the dopesheet in" onClick={() => zoomAtPlayhead(2)} />
			</div>
			<Scroller view={view} />
		</>
	);
}

/** The browser scrolls an empty box of the full size, and what is in view sticks to its corner. */
function Scroller({ view }: ViewProps): JSX.Element {
	const { rows, sheet, size, scroll } = view;
	const { subject } = view.session.cursor;
	const theme = useTheme();
	// Neither changes with an edit, after which the sheet must stay where the user scrolled it.
	const cursorPointer = useComputed(() => subject.value?.pointer);
	const cursorRow = useComputed(() =>
		rows.value.findIndex(({ pointer }) => pointer === subject.value?.timeline?.pointer),
	);
	const scroller = useRef<HTMLDivElement>(null);
	const canvas = useRef<HTMLCanvasElement>(null);
	useLayoutEffect(() => {
		if (!scroller.current || !canvas.current) return undefined;
		// This keeps the canvas on the CPU, which fills thousands of small shapes quickly on any machine.
		canvas.current.getContext("2d", { willReadFrequently: true });
		return listen(view, scroller.current, canvas.current);
	}, []);
	useLayoutEffect(() => {
		const [box, { x, y }] = [scroller.current, scroll.value];
		// A scroll of the user's own, which may still be gliding, is left alone.
		if (box?.scrollLeft !== x || box.scrollTop !== y) box?.scrollTo(x, y);
	});
	useSignalEffect(() => {
		const context = blankContext(canvas.current, size.value);
		if (!context || size.value.width === 0) return;
		drawSheet(context, sheet.value, theme.value, subject.value?.timeline, view.problems.byTimeline.value);
		view.keyTool.draw(context, sheet.value, theme.value);
	});
	useSignalEffect(() => {
		cursorPointer.value;
		view.scrollToRow(cursorRow.value);
	});

	return (
		<div ref={scroller} class="scrolling dopesheet">
			<div style={pixels(fullSize(sheet.value))}>
				<div class="dopesheet-view" style={pixels(size.value)}>
					<Labels view={view} />
					<canvas ref={canvas} role="img" aria-label="Keys" />
					<Playhead view={view} />
				</div>
			</div>
		</div>
	);
}

function Labels({ view: { session, sheet, size, problems } }: ViewProps): JSX.Element {
	const current = session.cursor.subject.value?.timeline?.pointer;
	return (
		<div class="dopesheet-labels" style={{ top: `${RULER_HEIGHT}px` }}>
			{visibleRows(sheet.value).map(({ row: { pointer, label, sound }, top }) => (
				<div
					key={pointer}
					class={`row ${pointer === current ? "current" : ""} ${sound ? "sound muted" : ""}`}
					style={{ top: `${top - RULER_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
				>
					<button
						type="button"
						class={`plain-button ellipsis ${problems.byTimeline.value.get(pointer)?.[0]?.level ?? ""}`}
						style={{ width: `${labelWidth(size.value)}px` }}
						title={label}
						onClick={() => session.call("reveal", { target: { pointer }, follow: true })}
					>
						{label}
					</button>
				</div>
			))}
			<ProblemMarks sheet={sheet.value} problems={problems} />
		</div>
	);
}

function Playhead({ view: { session, sheet, size } }: ViewProps): JSX.Element {
	const x = xOf(sheet.value, session.playback.time.value);
	return <div class="playhead" hidden={x < labelWidth(size.value)} style={{ left: `${x}px` }} />;
}

function listen(view: SheetView, scroller: HTMLElement, canvas: HTMLElement): () => void {
	const listening = new AbortController();
	const options = { signal: listening.signal, passive: false };
	const editTool: StageTool = (at, event) => view.keyTool.tool(view.sheet.value, at, event, seekTool(view, at));
	listenForPresses(canvas, [editTool, (at) => seekTool(view, at)], listening.signal);
	scroller.addEventListener(
		"scroll",
		() => {
			view.scroll.value = { x: scroller.scrollLeft, y: scroller.scrollTop };
		},
		options,
	);
	scroller.addEventListener(
		"wheel",
		(event) => (event.ctrlKey || event.metaKey) && view.zoomAround(wheelZoom(event), pointIn(canvas, event).x),
		options,
	);
	followSize(scroller, view.size, listening.signal);
	return () => listening.abort();
}

/** A click on a key moves the cursor and the playhead there. Elsewhere a press scrubs. */
function seekTool({ session: { playback, call }, sheet }: SheetView, at: Point): Gesture {
	const key = keyAt(sheet.value, at);
	const scrub = ({ x }: Point): void =>
		playback.seek(playback.frameTime(Math.round(timeAt(sheet.value, x) * playback.fps.value)));
	if (!key) return { drag: scrub, click: scrub };
	return {
		click(): void {
			playback.seek(key.time);
			void call("reveal", { target: { pointer: `${key.row.pointer}/${key.index}` }, follow: true });
		},
	};
}

function pixels({ width, height }: Size): Record<keyof Size, string> {
	return { width: `${width}px`, height: `${height}px` };
}
