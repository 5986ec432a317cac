import type { Mask } from "../../../atlas/region-image";
import type { Point } from "../plane";
import { simplifyOutline } from "./simplify-outline";

/**
 * One clockwise polygon around every pixel that shows in any of the masks, in a square of side 1. A mesh has one hull
 * and no holes, so islands are joined and holes are filled. Nothing when no pixel shows.
 */
export function traceOutline(masks: readonly Mask[]): Point[] | undefined {
	const { width = 1, height = 1 } = masks[0] ?? {};
	const scale = Math.min(1, MOST_CELLS / Math.max(width, height));
	const shown = new Board(Math.ceil(width * scale), Math.ceil(height * scale));
	for (const mask of masks) paintPixels(shown, mask);

	const covered = new Board(shown.columns, shown.rows);
	for (const [x, y] of shown.filled()) covered.fill(x - MARGIN, y - MARGIN, x + MARGIN, y + MARGIN);
	const [mainland, ...islands] = ringsOf(covered);
	if (!mainland) return undefined;
	for (const island of islands) paintBridge(covered, island, mainland);
	const [ring = mainland] = ringsOf(covered);
	const mustStayIn = shown.sides().map(([from]) => from);
	return simplifyOutline(ring, mustStayIn).map(([x, y]) => [x / shown.columns, y / shown.rows]);
}

/** Along the longer side. Tracing coarse cells bounds the work, whatever the image. */
const MOST_CELLS = 96;
/** In cells: the room that a straight side has for following a curve. */
const MARGIN = 3;

class Board {
	private readonly cells: Uint8Array;

	constructor(
		readonly columns: number,
		readonly rows: number,
	) {
		this.cells = new Uint8Array(columns * rows);
	}

	has(x: number, y: number): boolean {
		return x >= 0 && x < this.columns && this.cells[y * this.columns + x] === 1;
	}

	/** Every cell that a rectangle touches. */
	fill(left: number, top: number, right: number, bottom: number): void {
		const [start, end] = [Math.max(0, Math.floor(left)), Math.min(this.columns, Math.floor(right) + 1)];
		for (let y = Math.max(0, Math.floor(top)); y <= bottom && y < this.rows; y++) {
			this.cells.fill(1, y * this.columns + start, y * this.columns + end);
		}
	}

	filled(): Point[] {
		const all = Array.from(this.cells, (_, at): Point => [at % this.columns, Math.floor(at / this.columns)]);
		return all.filter(([x, y]) => this.has(x, y));
	}

	/** Between a filled cell and an empty one, clockwise around the filled. */
	sides(): (readonly [from: Point, to: Point])[] {
		return this.filled().flatMap(([x, y]) =>
			SIDES.flatMap(({ facing, from, to }) =>
				this.has(x + facing[0], y + facing[1])
					? []
					: [
							[
								[x + from[0], y + from[1]],
								[x + to[0], y + to[1]],
							] as const,
						],
			),
		);
	}
}

const SIDES = [
	{ facing: [0, -1], from: [0, 0], to: [1, 0] },
	{ facing: [1, 0], from: [1, 0], to: [1, 1] },
	{ facing: [0, 1], from: [1, 1], to: [0, 1] },
	{ facing: [-1, 0], from: [0, 1], to: [0, 0] },
] as const;

/** Filtering spreads a pixel half a pixel past its own square. */
function paintPixels(board: Board, { width, height, data }: Mask): void {
	const [across, down] = [board.columns / width, board.rows / height];
	for (let y = 0; y < height; y++) {
		for (let x = 0; x < width; x++) {
			const start = x;
			while (x < width && data[y * width + x]) x++;
			if (x > start) board.fill((start - 0.5) * across, (y - 0.5) * down, (x + 0.5) * across, (y + 1.5) * down);
		}
	}
}

/** The outer border of each group of cells, the largest first. Cells that meet only at a corner are joined first. */
function ringsOf(board: Board): Point[][] {
	const keyOf = ([x, y]: Point): number => y * (board.columns + 1) + x;
	const next = new Map<number, Point>();
	const pinches: Point[] = [];
	for (const [from, to] of board.sides()) {
		if (next.has(keyOf(from))) pinches.push(from);
		next.set(keyOf(from), to);
	}
	for (const [x, y] of pinches) board.fill(x - 1, y - 1, x, y);
	if (pinches.length > 0) return ringsOf(board);

	const rings: { ring: Point[]; area: number }[] = [];
	for (let [key, point] of next) {
		const ring: Point[] = [];
		let area = 0;
		while (next.delete(key)) {
			ring.push(point);
			key = keyOf(point);
			const after = next.get(key) ?? ring[0] ?? point;
			area += point[0] * after[1] - after[0] * point[1];
			point = after;
		}
		// A hole's border runs the other way.
		if (area > 0) rings.push({ ring, area });
	}
	return rings.sort((one, other) => other.area - one.area).map(({ ring }) => ring);
}

function paintBridge(board: Board, island: readonly Point[], mainland: readonly Point[]): void {
	let best = { x: 0, y: 0, toX: 0, toY: 0, length: Number.POSITIVE_INFINITY };
	for (const [x, y] of island) {
		for (const [toX, toY] of mainland) {
			const length = Math.hypot(toX - x, toY - y);
			if (length < best.length) best = { x, y, toX, toY, length };
		}
	}
	for (let step = 0; step < best.length + 1; step++) {
		const share = Math.min(1, step / best.length);
		const [x, y] = [best.x + (best.toX - best.x) * share, best.y + (best.toY - best.y) * share];
		board.fill(x - MARGIN, y - MARGIN, x + MARGIN, y + MARGIN);
	}
}
