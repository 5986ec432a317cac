/** In pixels from the picture's top left corner. */
export interface Point {
	readonly x: number;
	readonly y: number;
}

export type Triangle = readonly [Point, Point, Point];

/** Where in a pixel coverage is tested: the pattern of a GPU's four-sample antialiasing. */
const SAMPLES: readonly Point[] = [
	{ x: 0.375, y: 0.875 },
	{ x: 0.875, y: 0.625 },
	{ x: 0.125, y: 0.375 },
	{ x: 0.625, y: 0.125 },
];

export const SAMPLES_A_PIXEL = SAMPLES.length;

/**
 * Visits each pixel that a triangle touches, with a bit for each sample that it covers. A sample on an edge that two
 * triangles share goes to just one of them, so a mesh has no seams.
 */
export function coverTriangle(
	corners: Triangle,
	{ width, height }: { readonly width: number; readonly height: number },
	visit: (x: number, y: number, coverage: number) => void,
): void {
	const [top, middle, bottom] = corners.toSorted((one, other) => one.y - other.y) as unknown as Triangle;
	const starts = new Float64Array(SAMPLES_A_PIXEL);
	const ends = new Float64Array(SAMPLES_A_PIXEL);
	for (let y = Math.max(0, Math.floor(top.y)); y < Math.min(height, bottom.y); y++) {
		let first = width;
		let last = 0;
		SAMPLES.forEach((sample, index) => {
			const line = y + sample.y;
			starts[index] = ends[index] = 0;
			if (line < top.y || line >= bottom.y) return;
			const long = crossing(top, bottom, line);
			const short = line < middle.y ? crossing(top, middle, line) : crossing(middle, bottom, line);
			starts[index] = Math.ceil(Math.min(long, short) - sample.x);
			ends[index] = Math.ceil(Math.max(long, short) - sample.x);
			first = Math.min(first, starts[index]);
			last = Math.max(last, ends[index]);
		});
		for (let x = Math.max(0, first); x < Math.min(width, last); x++) {
			let coverage = 0;
			for (let index = 0; index < SAMPLES_A_PIXEL; index++) {
				if (x >= (starts[index] ?? 0) && x < (ends[index] ?? 0)) coverage |= 1 << index;
			}
			if (coverage !== 0) visit(x, y, coverage);
		}
	}
}

/** Always from the upper end, so that both triangles of an edge get the very same number. */
function crossing(upper: Point, lower: Point, y: number): number {
	return upper.x + ((lower.x - upper.x) * (y - upper.y)) / (lower.y - upper.y);
}
