import type { Rgba } from "../../runtime";

/** In pixels. */
export const DEFAULT_SIZE = 512;

/** Reads rrggbb or rrggbbaa. */
export function parseColor(text: string): Rgba | undefined {
	const digits = /^#?((?:[\da-f]{2}){3,4})$/i.exec(text)?.[1]?.padEnd(8, "f");
	if (!digits) return undefined;
	const channel = (index: number): number => Number.parseInt(digits.slice(index * 2, index * 2 + 2), 16) / 255;
	return [channel(0), channel(1), channel(2), channel(3)];
}
