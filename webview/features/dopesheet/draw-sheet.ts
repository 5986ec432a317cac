import type { PlacedProblem } from "../../../core/protocol/placed-problem";
import type { TimelineRow } from "../../../core/protocol/scene";
import type { SubjectTimeline } from "../../../core/protocol/subject";
import { multiples, roundStep } from "../../stage/ruler";
import type { Theme } from "../../stage/theme";
import { labelWidth, pixelsPerSecond, ROW_HEIGHT, RULER_HEIGHT, type Sheet, timeAt, visibleRows, xOf } from "./sheet";
import { drawSound } from "./sound-rows";

type Context = CanvasRenderingContext2D;

const MIN_TICK_PIXELS = 56;
const KEY_RADIUS = 4.5;

/** Draws only what is in view, and at most one mark every two pixels, however many keys there are. */
export function drawSheet(
	context: Context,
	sheet: Sheet,
	theme: Theme,
	current: SubjectTimeline | undefined,
	problems: ReadonlyMap<string, readonly PlacedProblem[]>,
): void {
	const left = labelWidth(sheet);
	context.font = theme.font;
	context.textBaseline = "middle";
	clipTo(context, left, 0, sheet);
	drawRuler(context, sheet, theme);
	clipTo(context, left, RULER_HEIGHT, sheet);
	for (const { row, top } of visibleRows(sheet)) {
		if (row.sound) drawSound(context, sheet, theme, row.sound, top);
		if (row.frames) drawFrames(context, sheet, theme, row, top);
		drawKeys(context, sheet, top, row.keyTimes, { color: theme.text, radius: KEY_RADIUS });
		if (current?.pointer === row.pointer && current.keyIndex !== undefined) {
			drawKeys(context, sheet, top, row.keyTimes.slice(current.keyIndex, current.keyIndex + 1), {
				color: theme.moved,
				radius: KEY_RADIUS + 2.5,
			});
		}
		// The gravest is drawn last.
		for (const { level, key } of (problems.get(row.pointer) ?? []).toReversed()) {
			const color = level === "error" ? theme.problem : theme[level];
			drawKeys(context, sheet, top, key ? [key.time] : row.keyTimes, { color, radius: KEY_RADIUS + 0.5 });
		}
	}
}

function clipTo(context: Context, left: number, top: number, { width, height }: Sheet): void {
	context.beginPath();
	context.rect(left, top, width - left, height - top);
	context.clip();
}

function drawRuler(context: Context, sheet: Sheet, theme: Theme): void {
	const step = roundStep(MIN_TICK_PIXELS / pixelsPerSecond(sheet));
	context.fillStyle = theme.text;
	for (const seconds of multiples(step, Math.max(0, timeAt(sheet, 0)), timeAt(sheet, sheet.width))) {
		const x = Math.floor(xOf(sheet, seconds));
		context.globalAlpha = 0.14;
		context.fillRect(x, 4, 1, sheet.height);
		context.globalAlpha = 0.75;
		context.fillText(String(seconds), x + 4, RULER_HEIGHT / 2);
	}
	context.globalAlpha = 1;
}

/** A cell for each frame of a sequence, with its index where there is room. */
function drawFrames(context: Context, sheet: Sheet, theme: Theme, { frames = [] }: TimelineRow, top: number): void {
	let drawnTo = 0;
	frames.forEach(({ time, index }, position) => {
		const left = Math.max(drawnTo, xOf(sheet, time));
		const right = xOf(sheet, frames[position + 1]?.time ?? sheet.duration);
		if (right - left < 2 || left > sheet.width) return;
		drawnTo = right;
		context.fillStyle = theme.focus;
		context.globalAlpha = index % 2 === 0 ? 0.22 : 0.42;
		context.fillRect(left, top + 2, right - left - 1, ROW_HEIGHT - 4);
		context.globalAlpha = 1;
		const label = String(index);
		const room = right - left - context.measureText(label).width;
		context.fillStyle = theme.text;
		if (room > 4) context.fillText(label, left + room / 2, top + ROW_HEIGHT / 2 + 1);
	});
}

interface KeyStyle {
	readonly color: string;
	readonly radius: number;
	readonly hollow?: boolean;
}

/** Marks times in the row that starts at `top`. */
export function drawKeys(context: Context, sheet: Sheet, top: number, times: readonly number[], style: KeyStyle): void {
	const { color, radius, hollow } = style;
	const y = top + ROW_HEIGHT / 2;
	let last = -Infinity;
	context.fillStyle = context.strokeStyle = color;
	for (const time of times) {
		const x = xOf(sheet, time);
		if (x < 0 || x > sheet.width + radius || Math.abs(x - last) < 2) continue;
		last = x;
		context.beginPath();
		context.moveTo(x - radius, y);
		context.lineTo(x, y - radius);
		context.lineTo(x + radius, y);
		context.lineTo(x, y + radius);
		context.closePath();
		if (hollow) context.stroke();
		else context.fill();
	}
}
