import { type Point, screenPoints, type Viewport } from "../../state/viewport";
import type { Theme } from "../theme";

export interface Stroke {
	readonly color: string;
	readonly width?: number;
	readonly opacity?: number;
	readonly dash?: readonly number[];
	/** An edge in the background's colour, which keeps a line readable over any art. */
	readonly halo?: boolean;
}

/** Draws an overlay's shapes in screen points, so that lines and marks keep their size at any zoom. */
export class Pen {
	constructor(
		private readonly context: CanvasRenderingContext2D,
		readonly viewport: Viewport,
		readonly theme: Theme,
	) {}

	/** World x, y pairs as screen points. */
	project(pairs: ArrayLike<number>): Point[] {
		return screenPoints(this.viewport, pairs);
	}

	stroke(path: Path2D, { color, width = 1, opacity = 1, dash = [], halo = false }: Stroke): void {
		if (halo) this.stroke(path, { color: this.theme.halo, width: width + 2, opacity: opacity * 0.6, dash });
		const { context } = this;
		context.globalAlpha = opacity;
		context.strokeStyle = color;
		context.lineWidth = width;
		context.lineJoin = "round";
		context.setLineDash(dash);
		context.stroke(path);
	}

	fill(path: Path2D, color: string, opacity = 1): void {
		this.context.globalAlpha = opacity;
		this.context.fillStyle = color;
		this.context.fill(path);
	}

	/** A filled shape with an edge in the background's colour. */
	mark(path: Path2D, color: string): void {
		this.stroke(path, { color: this.theme.halo, width: 2 });
		this.fill(path, color);
	}

	/** Text whose bottom left corner is at the point. */
	label(text: string, { x, y }: Point, color = this.theme.ink): void {
		const { context } = this;
		context.globalAlpha = 1;
		context.font = this.theme.font;
		context.setLineDash([]);
		context.lineWidth = 3;
		context.strokeStyle = this.theme.halo;
		context.strokeText(text, x, y);
		context.fillStyle = color;
		context.fillText(text, x, y);
	}
}
