import { printable } from "../../core/base/wording";

/** One line on a terminal that says how far a long run has come. A pipe, and a short run, never see it. */
export class ProgressLine {
	private nextDraw = Date.now() + QUIET_MILLISECONDS;
	private drawn = false;

	constructor(private readonly stream: Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">) {}

	show(text: string): void {
		if (!this.stream.isTTY || Date.now() < this.nextDraw) return;
		this.nextDraw = Date.now() + REDRAW_MILLISECONDS;
		this.drawn = true;
		this.stream.write(`${ERASE_LINE}${printable(text).slice(0, (this.stream.columns || 80) - 1)}`);
	}

	clear(): void {
		if (this.drawn) this.stream.write(ERASE_LINE);
	}
}

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 80;
const ERASE_LINE = "\r\x1b[K";
