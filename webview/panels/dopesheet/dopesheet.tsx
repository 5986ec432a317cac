import { computed, signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../controls/counted";
import { FilterField, matchesFilter } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { KeyActions } from "../../editing/key-actions";
import { drawKeyEdits, keyEditTool } from "../../editing/key-tool";
import { callHost } from "../../host";
import { blankContext } from "../../stage/fit-canvas";
import { followSize } from "../../stage/follow-size";
import { type Gesture, listenForPresses, pointIn, wheelZoom } from "../../stage/gestures";
import { theme } from "../../stage/theme";
import type { Point, Size } from "../../stage/viewport";
import { duration, fps, frameTime, seek, timelines } from "../../state/playback";
import { perRig } from "../../state/remembered";
import { animation, time } from "../../state/selection";
import { subject } from "../../state/subject";
import { drawSheet } from "./draw-sheet";
import {
	fullSize,
	keyAt,
	labelWidth,
	ROW_HEIGHT,
	RULER_HEIGHT,
	type Sheet,
	timeAt,
	visibleRows,
	xOf,
	yOf,
} from "./sheet";
import "./dopesheet.css";

const MAX_ZOOM = 2000;

const filter = perRig("");
const zoom = perRig(1);
const scroll = perRig<Point>({ x: 0, y: 0 });
const size = signal<Size>({ width: 0, height: 0 });

const rows = computed(() => timelines.value.filter(({ label }) => matchesFilter(label, filter.value)));
const sheet = computed(
	(): Sheet => ({ ...size.value, rows: rows.value, duration: duration.value, zoom: zoom.value, scroll: scroll.value }),
);
// Neither changes with an edit, after which the sheet must stay where the user scrolled it.
const cursorPointer = computed(() => subject.value?.pointer);
const cursorRow = computed(() => rows.value.findIndex(({ pointer }) => pointer === subject.value?.timeline?.pointer));

export function Dopesheet(): JSX.Element {
	if (animation.value === null) return <p class="empty">Pick an animation to see its timelines.</p>;
	const keyCount = rows.value.reduce((count, row) => count + row.keyTimes.length, 0);
	const zoomAtPlayhead = (factor: number): void => zoomAround(factor, xOf(sheet.value, time.value));
	return (
		<>
			<div class="bar">
				<FilterField label="Filter timelines" text={filter} />
				<span class="spacer muted ellipsis">
					{counted(rows.value.length, "timeline")}, {counted(keyCount, "key")}
				</span>
				<KeyActions />
				<IconButton icon="zoom-out" label="Zoom the dopesheet out" onClick={() => zoomAtPlayhead(0.5)} />
				<IconButton icon="zoom-in" label="Zoom the dopesheet in" onClick={() => zoomAtPlayhead(2)} />
			</div>
			<Scroller />
		</>
	);
}

/** The browser scrolls an empty box of the full size, and what is in view sticks to its corner. */
function Scroller(): JSX.Element {
	const scroller = useRef<HTMLDivElement>(null);
	const canvas = useRef<HTMLCanvasElement>(null);
	useLayoutEffect(() => {
		if (!scroller.current || !canvas.current) return undefined;
		// This keeps the canvas on the CPU, which fills thousands of small shapes quickly on any machine.
		canvas.current.getContext("2d", { willReadFrequently: true });
		return listen(scroller.current, canvas.current);
	}, []);
	useLayoutEffect(() => {
		const [box, { x, y }] = [scroller.current, scroll.value];
		// A scroll of the user's own, which may still be gliding, is left alone.
		if (box?.scrollLeft !== x || box.scrollTop !== y) box?.scrollTo(x, y);
	});
	useSignalEffect(() => {
		const context = blankContext(canvas.current, size.value);
		if (!context || size.value.width === 0) return;
		drawSheet(context, sheet.value, theme.value, subject.value?.timeline);
		drawKeyEdits(context, sheet.value, theme.value);
	});
	useSignalEffect(() => {
		cursorPointer.value;
		scrollToRow(cursorRow.value, size.value.height);
	});

	return (
		<div ref={scroller} class="scrolling dopesheet">
			<div style={pixels(fullSize(sheet.value))}>
				<div class="dopesheet-view" style={pixels(size.value)}>
					<Labels />
					<canvas ref={canvas} role="img" aria-label="Keys" />
					<Playhead />
				</div>
			</div>
		</div>
	);
}

function Labels(): JSX.Element {
	const current = subject.value?.timeline?.pointer;
	return (
		<div class="dopesheet-labels" style={{ top: `${RULER_HEIGHT}px` }}>
			{visibleRows(sheet.value).map(({ row: { pointer, label, broken, problemKeys }, top }) => (
				<div
					key={pointer}
					class={pointer === current ? "row current" : "row"}
					style={{ top: `${top - RULER_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
				>
					<button
						type="button"
						class={`plain-button ellipsis ${broken || problemKeys.length > 0 ? "has-problem" : ""}`}
						style={{ width: `${labelWidth(size.value)}px` }}
						title={label}
						onClick={() => callHost("reveal", { target: { pointer }, follow: true })}
					>
						{label}
					</button>
				</div>
			))}
		</div>
	);
}

function Playhead(): JSX.Element {
	const x = xOf(sheet.value, time.value);
	return <div class="playhead" hidden={x < labelWidth(size.value)} style={{ left: `${x}px` }} />;
}

function listen(scroller: HTMLElement, canvas: HTMLElement): () => void {
	const listening = new AbortController();
	const options = { signal: listening.signal, passive: false };
	listenForPresses(canvas, [editTool, keyTool, scrubTool], listening.signal);
	scroller.addEventListener(
		"scroll",
		() => {
			scroll.value = { x: scroller.scrollLeft, y: scroller.scrollTop };
		},
		options,
	);
	scroller.addEventListener(
		"wheel",
		(event) => (event.ctrlKey || event.metaKey) && zoomAround(wheelZoom(event), pointIn(canvas, event).x),
		options,
	);
	followSize(scroller, size, listening.signal);
	return () => listening.abort();
}

function editTool(at: Point, event: PointerEvent): Gesture | undefined {
	return keyEditTool(sheet.value, at, event, keyTool(at) ?? scrubTool());
}

function keyTool(at: Point): Gesture | undefined {
	const key = keyAt(sheet.value, at);
	if (!key) return undefined;
	return {
		click(): void {
			seek(key.time);
			void callHost("reveal", { target: { pointer: `${key.row.pointer}/${key.index}` }, follow: true });
		},
	};
}

function scrubTool(): Gesture {
	const scrub = ({ x }: Point): void => seek(frameTime(Math.round(timeAt(sheet.value, x) * fps.value)));
	return { drag: scrub, click: scrub };
}

/** The time at `x` stays there. */
function zoomAround(factor: number, x: number): void {
	const seconds = timeAt(sheet.value, x);
	zoom.value = Math.max(1, Math.min(MAX_ZOOM, zoom.value * factor));
	const limit = fullSize(sheet.value).width - size.value.width;
	const wanted = scroll.value.x + xOf(sheet.value, seconds) - x;
	scroll.value = { ...scroll.value, x: Math.max(0, Math.min(limit, wanted)) };
}

function scrollToRow(index: number, height: number): void {
	const top = yOf(sheet.peek(), index);
	if (index < 0 || height === 0 || (top >= RULER_HEIGHT && top + ROW_HEIGHT <= height)) return;
	const { x, y } = scroll.peek();
	scroll.value = { x, y: Math.max(0, y + top - height / 2) };
}

function pixels({ width, height }: Size): Record<keyof Size, string> {
	return { width: `${width}px`, height: `${height}px` };
}
