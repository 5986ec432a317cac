import { rounded } from "../../base/numbers";
import type { Handles } from "../../rig/curves";

type Point = readonly [x: number, y: number];

/** A Markdown image of a Bézier with one of its handles marked. None when a number is missing. */
export function plotCurve(from: Point, [x1, y1, x2, y2]: Handles, to: Point, marked: number): string[] {
	const points: Point[] = [from, [x1, y1], [x2, y2], to];
	if (!points.flat().every(Number.isFinite)) return [];
	const xs = fitted(points, 0, MARGIN, WIDTH - MARGIN);
	const ys = fitted(points, 1, HEIGHT - MARGIN, MARGIN);
	const [start, first, second, end] = points.map((_, index) => `${xs[index]} ${ys[index]}`);
	const dot = (index: number, radius: number, color: string): string =>
		`<circle cx="${xs[index]}" cy="${ys[index]}" r="${radius}" fill="${color}"/>`;
	const svg = [
		`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">`,
		`<rect width="${WIDTH}" height="${HEIGHT}" rx="4" fill="${GREY}" fill-opacity="0.12"/>`,
		`<path d="M${start}L${first}M${end}L${second}" stroke="${GREY}"/>`,
		`<path d="M${start}C${first} ${second} ${end}" fill="none" stroke="${BLUE}" stroke-width="2"/>`,
		dot(0, 3, BLUE) + dot(3, 3, BLUE) + dot(2 - marked, 3, GREY) + dot(1 + marked, 4.5, ORANGE),
		"</svg>",
	];
	return [`![The curve](data:image/svg+xml,${encodeURIComponent(svg.join(""))})`];
}

const WIDTH = 180;
const HEIGHT = 100;
const MARGIN = 10;

// An image cannot follow the theme, so these show on dark and light alike.
const GREY = "#888888";
const BLUE = "#3794ff";
const ORANGE = "#e8833a";

/** One coordinate of each point, with the least at `low` and the greatest at `high`. */
function fitted(points: readonly Point[], axis: 0 | 1, low: number, high: number): number[] {
	const values = points.map((point) => point[axis]);
	const [least, greatest] = [Math.min(...values), Math.max(...values)];
	const fraction = (value: number): number => (greatest > least ? (value - least) / (greatest - least) : 0.5);
	return values.map((value) => rounded(low + (high - low) * fraction(value), 1));
}
