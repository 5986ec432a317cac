import type { Page } from "playwright-core";
import { expect } from "vitest";
import { COLORS, type ColorName } from "./block-rig";
import type { PanelHost } from "./panel-host";

export const patiently = { timeout: 20_000, interval: 20 };

/** The marks that keep their colour in every theme. */
const MARKS = { moved: [255, 176, 0], cursor: [255, 61, 154] };

interface Area {
	left: number;
	right: number;
	bottom: number;
	top: number;
}

/**
 * The panel as a user has it. Places on the stage are pixels right of and above its middle, which are world units
 * until a test moves the camera.
 */
export class PanelDriver {
	constructor(
		readonly page: Page,
		readonly host: PanelHost,
	) {}

	control(name: string) {
		return this.page.getByLabel(name, { exact: true });
	}

	/** Waits until the picture and the layout have caught up with all that the page has been told. */
	settled() {
		return this.page.evaluate(async () => {
			const isBusy = () => document.querySelector(".stage")?.ariaBusy !== "false";
			for (let wasBusy = true; wasBusy || isBusy(); ) {
				wasBusy = isBusy();
				// Sizes are observed after a frame's callbacks.
				await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
			}
		});
	}

	/** Has the page hand over its view now, as it does when another rig opens. */
	async leave() {
		await this.host.post({ type: "open", uri: "another", view: {} });
		await this.page.evaluate("toHost({})");
	}

	/** As when its tab is covered and shown again. */
	async reload() {
		await this.leave();
		await this.page.reload();
		await this.settled();
	}

	async press(key: string) {
		await this.control("Stage").press(key);
	}

	async hover(x: number, y: number) {
		const box = await this.control("Stage").boundingBox();
		if (!box) throw new Error("The stage is not on show.");
		await this.page.mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2 - y, { steps: 2 });
	}

	async drag(from: [number, number], to: [number, number]) {
		await this.settled();
		await this.hover(...from);
		await this.page.mouse.down();
		await this.hover(...to);
		await this.page.mouse.up();
	}

	click(x: number, y: number) {
		return this.drag([x, y], [x, y]);
	}

	/** The art's pixel, as RGBA. */
	artAt(x: number, y: number) {
		return this.pixels(".art-canvas", { left: x, right: x + 1, bottom: y - 1, top: y });
	}

	async colorAt(x: number, y: number) {
		const pixel = await this.artAt(x, y);
		return nameOf(pixel, { ...COLORS, backdrop: [31, 31, 31] });
	}

	/** The middle of all the pixels of a colour. */
	centerOf(color: ColorName) {
		return this.page.locator(".art-canvas").evaluate((canvas: HTMLCanvasElement, wanted) => {
			const { width, height } = canvas;
			const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
			copy?.drawImage(canvas, 0, 0);
			const data = copy?.getImageData(0, 0, width, height).data ?? [];
			let [x, y, count] = [0, 0, 0];
			for (let pixel = 0; pixel < width * height; pixel++) {
				if (wanted.some((value, channel) => value !== data[pixel * 4 + channel])) continue;
				[x, y, count] = [x + (pixel % width) + 0.5, y + Math.floor(pixel / width) + 0.5, count + 1];
			}
			return { x: x / count - width / 2, y: height / 2 - y / count };
		}, COLORS[color]);
	}

	/** To within a pixel. */
	expectCenter(color: ColorName, { x, y }: { x: number; y: number }) {
		const near = (value: number) => expect.closeTo(value, -Math.log10(2));
		return expect.poll(() => this.centerOf(color), patiently).toEqual({ x: near(x), y: near(y) });
	}

	expectCursorBefore(text: string) {
		return expect.poll(() => this.host.afterCursor.slice(0, text.length), patiently).toBe(text);
	}

	async markAt(x: number, y: number) {
		return nameOf(await this.pixels(".overlay-canvas", { left: x, right: x + 1, bottom: y - 1, top: y }), MARKS);
	}

	async isMarked(area: Area) {
		return (await this.pixels(".overlay-canvas", area)).some((value, index) => index % 4 === 3 && value > 30);
	}

	expectColor(x: number, y: number, color: ColorName | "backdrop") {
		return expect.poll(() => this.colorAt(x, y), patiently).toBe(color);
	}

	expectTime(seconds: string) {
		return expect.poll(() => this.control("Time").inputValue(), patiently).toBe(seconds);
	}

	expectText(name: string, text: RegExp) {
		return expect.poll(() => this.control(name).innerText(), patiently).toMatch(text);
	}

	expectNotice(text: RegExp) {
		return expect.poll(() => this.page.getByRole("status").innerText(), patiently).toMatch(text);
	}

	private pixels(selector: string, area: Area) {
		return this.page.evaluate(
			async ({ selector, left, right, bottom, top }) => {
				// Overlays are drawn in the frame after a change.
				if (selector === ".overlay-canvas") await new Promise(requestAnimationFrame);
				const canvas = document.querySelector<HTMLCanvasElement>(selector);
				const copy = new OffscreenCanvas(right - left, top - bottom).getContext("2d", { willReadFrequently: true });
				copy?.drawImage(canvas, -Math.floor(canvas.width / 2 + left), -Math.floor(canvas.height / 2 - top));
				return [...(copy?.getImageData(0, 0, right - left, top - bottom).data ?? [])];
			},
			{ selector, ...area },
		);
	}
}

function nameOf(pixel: number[], colors: Record<string, readonly number[]>): string {
	const isNear = (color: readonly number[]) => color.every((value, index) => Math.abs(value - pixel[index]) < 4);
	return Object.entries(colors).find(([, color]) => isNear(color))?.[0] ?? `rgba(${pixel})`;
}
