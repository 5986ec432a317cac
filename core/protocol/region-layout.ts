/** Where an atlas region lies on its page, and how it was packed. In pixels. */
export interface RegionLayout {
	readonly x: number;
	readonly y: number;
	/** The size before it was turned by `degrees`. */
	readonly width: number;
	readonly height: number;
	readonly degrees: number;
	/** What was trimmed from the left and from the bottom. */
	readonly offsetX: number;
	readonly offsetY: number;
	/** The size before it was trimmed. */
	readonly originalWidth: number;
	readonly originalHeight: number;
}

type Packing = Pick<RegionLayout, "width" | "height" | "degrees">;

/** The rectangle that a region takes on its page. */
export function packedSize({ width, height, degrees }: Packing): { width: number; height: number } {
	return degrees === 90 || degrees === 270 ? { width: height, height: width } : { width, height };
}

/** Where a pixel of the upright region lies in that rectangle. A packer turns a region counter-clockwise. */
export function packedPlace({ width, height, degrees }: Packing, x: number, y: number): [number, number] {
	if (degrees === 90) return [y, width - 1 - x];
	if (degrees === 180) return [width - 1 - x, height - 1 - y];
	if (degrees === 270) return [height - 1 - y, x];
	return [x, y];
}
