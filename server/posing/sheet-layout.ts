import { InputError } from "./input-error";

export interface SheetOptions {
	/** The side of a picture, or of each cell of a contact sheet, in pixels. */
	readonly size: number;
	/** Asks for a contact sheet with this many cells. */
	readonly frames?: number;
	readonly columns?: number;
	readonly animation?: string;
}

const LARGEST_CELL = 4096;
const MOST_FRAMES = 400;
const LARGEST_SHEET = 8192;

/** Throws when the options make no sheet, or one past the limits. */
export function sheetLayout({ size, frames, columns, animation }: SheetOptions): { columns: number; rows: number } {
	if (size < 1 || size > LARGEST_CELL) throw new InputError(`--size must be from 1 to ${LARGEST_CELL} pixels`);
	if (frames === undefined) {
		if (columns !== undefined) throw new InputError("--columns needs --frames");
		return { columns: 1, rows: 1 };
	}
	if (animation === undefined) throw new InputError("--frames needs --animation");
	if (frames < 1 || frames > MOST_FRAMES) throw new InputError(`--frames must be from 1 to ${MOST_FRAMES}`);
	if (columns === 0) throw new InputError("--columns must be 1 or more");
	const across = Math.min(frames, columns ?? Math.ceil(Math.sqrt(frames)));
	const rows = Math.ceil(frames / across);
	if (across * rows * size ** 2 > LARGEST_SHEET ** 2) {
		throw new InputError(
			`the sheet would be ${across * size} × ${rows * size} pixels, and the limit is the area of ${LARGEST_SHEET} × ${LARGEST_SHEET}; lower --size or --frames`,
		);
	}
	return { columns: across, rows };
}
