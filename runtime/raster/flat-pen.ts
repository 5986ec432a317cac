import { type DrawnMesh, type Frame, type FrameSlot, type Rgba, VERTEX_SIZE } from "../frame";
import type { Raster } from "./raster";
import { Texture } from "./texture";

const WHITE = new Texture({ width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) }, false);
const QUAD = Uint16Array.of(0, 1, 2, 2, 3, 0);

/** Draws shapes of one colour into a raster. Places are world x, y pairs, and widths are pixels. */
export class FlatPen {
	constructor(
		private readonly raster: Raster,
		private readonly version: Frame["version"],
	) {}

	fill(pairs: readonly number[], triangles: DrawnMesh["triangles"], color: Rgba): void {
		const vertices = new Float32Array((pairs.length / 2) * VERTEX_SIZE);
		for (let vertex = 0; vertex < pairs.length / 2; vertex++) {
			vertices.set([...pairs.slice(vertex * 2, vertex * 2 + 2), ...color], vertex * VERTEX_SIZE);
		}
		this.raster.draw({ page: 0, blend: "normal", vertices, triangles }, WHITE, this.version);
	}

	/** `endWidth` lets the line taper. */
	line(from: Iterable<number>, to: Iterable<number>, color: Rgba, width: number, endWidth = width): void {
		const [[fromX = 0, fromY = 0], [toX = 0, toY = 0]] = [from, to];
		const scale = 1 / this.raster.view.zoom / 2 / Math.hypot(toX - fromX, toY - fromY);
		const [x, y] = [(fromY - toY) * scale, (toX - fromX) * scale];
		const start = [fromX - x * width, fromY - y * width, fromX + x * width, fromY + y * width];
		const end = [toX + x * endWidth, toY + y * endWidth, toX - x * endWidth, toY - y * endWidth];
		this.fill([...start, ...end], QUAD, color);
	}

	/** A square on its corner. */
	dot(x: number, y: number, color: Rgba, width: number): void {
		const reach = width / 2 / this.raster.view.zoom;
		this.fill([x - reach, y, x, y - reach, x + reach, y, x, y + reach], QUAD, color);
	}

	/** A line between two of a slot's vertices. */
	edge({ vertices }: FrameSlot, from: number, to: number, color: Rgba, width: number): void {
		this.line(vertices.subarray(from * 2), vertices.subarray(to * 2), color, width);
	}

	hull(slot: FrameSlot, color: Rgba, width: number): void {
		for (let vertex = 0; vertex < slot.hull; vertex++) this.edge(slot, vertex, (vertex + 1) % slot.hull, color, width);
	}
}
