import type { Picture } from "../../state/picture";
import type { RigSession } from "../../state/rig-session";
import { toScreen, toWorld } from "../../state/viewport";
import { multiples, roundStep } from "../ruler";
import type { Pen } from "./pen";
import { polygons } from "./shapes";

const MIN_CELL_PIXELS = 40;

export function drawGridAndAxes(pen: Pen, _: Picture, { options }: RigSession): void {
	if (options.shows("grid")) drawGrid(pen);
	if (!options.shows("axes")) return;
	const origin = toScreen(pen.viewport, { x: 0, y: 0 });
	pen.stroke(rules(pen, [origin.x], [origin.y]), { color: pen.theme.ink, opacity: 0.55 });
}

function drawGrid(pen: Pen): void {
	const { viewport } = pen;
	const step = roundStep(MIN_CELL_PIXELS / viewport.zoom);
	const low = toWorld(viewport, { x: 0, y: viewport.height });
	const high = toWorld(viewport, { x: viewport.width, y: 0 });
	const columns = multiples(step, low.x, high.x).map((x) => ({ x, at: toScreen(viewport, { x, y: 0 }).x }));
	const rows = multiples(step, low.y, high.y).map((y) => ({ y, at: toScreen(viewport, { x: 0, y }).y }));
	const [xs, ys] = [columns.map(({ at }) => at), rows.map(({ at }) => at)];
	pen.stroke(rules(pen, xs, ys), { color: pen.theme.ink, opacity: 0.14 });
	for (const { x, at } of columns) if (at > 30) pen.label(String(x), { x: at + 3, y: 12 });
	for (const { y, at } of rows) if (at > 30) pen.label(String(y), { x: 3, y: at - 3 });
}

/** Lines across the stage, each on the middle of a pixel so that it is sharp. */
function rules({ viewport: { width, height } }: Pen, xs: readonly number[], ys: readonly number[]): Path2D {
	const sharp = (at: number): number => Math.floor(at) + 0.5;
	return polygons([
		...xs.map((x) => [0, height].map((y) => ({ x: sharp(x), y }))),
		...ys.map((y) => [0, width].map((x) => ({ x, y: sharp(y) }))),
	]);
}
