import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { clamped, rounded } from "../../../core/base/numbers";
import type { ChannelCurve, Ease } from "../../../core/protocol/picture-intents";
import type { Gesture } from "../../stage/gestures";
import type { Point } from "../../state/viewport";
import { nearestPoint } from "./drag-geometry";
import type { EditorProps } from "./editor";
import { type IntentMaker, PictureEdit } from "./picture-edit";
import { usePresses } from "./use-presses";

export interface CurvePlotProps extends EditorProps {
	readonly curve: ChannelCurve;
	readonly stepped: boolean;
	/** Of the two keys, in seconds. */
	readonly times: readonly [number, number];
	readonly setHandles: (handles: Ease) => IntentMaker;
}

/** Room above and below the curve to drag a handle into, as a share of its height. */
const HEADROOM = 0.25;
/** A handle moves in steps of this share of the plot, so that what is written has few digits. */
const STEPS = 200;

export function CurvePlot({ editor, curve, stepped, times: [start, end], setHandles }: CurvePlotProps): JSX.Element {
	const dragged = useSignal<{ readonly of: ChannelCurve; readonly handles: Ease } | null>(null);
	const [x1, y1, x2, y2] = dragged.value?.of === curve ? dragged.value.handles : curve.handles;
	const { top, height } = rangeOf(curve);
	const place = (x: number, value: number): Point => ({ x, y: (top - value) / height });
	const [from, first, second, to] = [place(0, curve.from), place(x1, y1), place(x2, y2), place(1, curve.to)];

	const plot = usePresses(
		(at: Point, _: PointerEvent, { clientWidth, clientHeight }: HTMLElement): Gesture | undefined => {
			const grips = [first, second].map(({ x, y }) => ({ x: x * clientWidth, y: y * clientHeight }));
			const grip = stepped ? -1 : nearestPoint(grips, at);
			if (grip < 0) return undefined;
			const forget = (): void => {
				dragged.value = null;
			};
			const edit = new PictureEdit(editor, forget);
			const dragTo = (point: Point): IntentMaker => {
				const [x, y] = [onStep(point.x / clientWidth), top - onStep(point.y / clientHeight) * height];
				dragged.value = { of: curve, handles: grip === 0 ? [x, y, x2, y2] : [x1, y1, x, y] };
				return setHandles(dragged.value.handles);
			};
			return {
				drag: (point) => edit.show(dragTo(point)),
				drop: (point) => void edit.commit(dragTo(point)).then((changed) => changed || forget()),
				click: () => edit.cancel(),
				cancel: () => edit.cancel(),
			};
		},
	);

	const playhead = (editor.session.playback.time.value - start) / (end - start);
	const path = stepped ? `M${xy(from)}H1V${to.y}` : `M${xy(from)}C${xy(first)} ${xy(second)} ${xy(to)}`;
	return (
		<div class="curve-editor">
			<KeyLabel seconds={start} value={curve.from} />
			<div ref={plot} class="curve-plot">
				<svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Curve">
					<path class="guide" d={`M0 ${from.y}H1M0 ${to.y}H1`} />
					{playhead >= 0 && playhead <= 1 && <path class="now" d={`M${playhead} 0V1`} />}
					{!stepped && <path class="arm" d={`M${xy(from)}L${xy(first)}M${xy(to)}L${xy(second)}`} />}
					<path class="curve" d={path} />
				</svg>
				{!stepped && <span class="curve-handle" title="First handle" style={percentages(first)} />}
				{!stepped && <span class="curve-handle" title="Second handle" style={percentages(second)} />}
			</div>
			<KeyLabel seconds={end} value={curve.to} />
		</div>
	);
}

function KeyLabel({ seconds, value }: { readonly seconds: number; readonly value: number }): JSX.Element {
	return (
		<div class="curve-key">
			<div>{rounded(value, 3)}</div>
			<div class="muted">{rounded(seconds)} s</div>
		</div>
	);
}

function rangeOf({ from, to, handles: [, y1, , y2] }: ChannelCurve): { top: number; height: number } {
	const [least, most] = [Math.min(from, to, y1, y2), Math.max(from, to, y1, y2)];
	const room = most > least ? (most - least) * HEADROOM : Math.max(1, Math.abs(most) * HEADROOM);
	return { top: most + room, height: most - least + 2 * room };
}

function onStep(share: number): number {
	return Math.round(clamped(share, 0, 1) * STEPS) / STEPS;
}

function xy({ x, y }: Point): string {
	return `${x} ${y}`;
}

function percentages({ x, y }: Point): Record<"left" | "top", string> {
	return { left: `${x * 100}%`, top: `${y * 100}%` };
}
