import { clamped } from "./numbers";

/** Red, green, blue and alpha from 0 to 1, for the forms that the runtimes read: RRGGBB or RRGGBBAA, with or without "#". */
export function parseColor(text: string): [number, number, number, number] | undefined {
	const digits = COLOR.exec(text)?.[1];
	if (digits === undefined) return undefined;
	const part = (index: number): number => Number.parseInt(digits.slice(index * 2, index * 2 + 2) || "ff", 16) / 255;
	return [part(0), part(1), part(2), part(3)];
}

export function isColor(text: string): boolean {
	return COLOR.test(text);
}

const COLOR = /^#?([0-9a-f]{6}(?:[0-9a-f]{2})?)$/i;

/** The two digits of a colour's part, which is kept within 0 to 1. */
export function hexByte(part: number): string {
	return Math.round(clamped(part, 0, 1) * 255)
		.toString(16)
		.padStart(2, "0");
}
