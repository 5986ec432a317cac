/**
 * The bytes of a binary, going either way. A writer writes the value that it is given, and a reader ignores it. Both
 * return the value that the bytes hold, so that one description of the layout serves both.
 */
export interface Wire {
	/** Where the next value goes, or comes from. */
	readonly position: number;
	byte(value: number): number;
	short(value: number): number;
	int(value: number): number;
	/** Seven bits a byte. A negative number takes five bytes. */
	varint(value: number): number;
	/** How many things follow, each of at least `size` bytes. */
	count(value: number, size?: number): number;
	/** Checks that `count` things of `size` bytes can follow. */
	expect(count: number, size: number): void;
	/** A count of what `body` goes on to move, and returns. It only tells a runtime how much room to make. */
	total(body: () => number): void;
	float(value: number): number;
	string(value: string | null): string | null;
	/** A byte whose parts are moved later, by `bits`. Returns its position. */
	flags(): number;
	/** The part of a byte of flags that `mask` covers, counted from the mask's lowest bit. */
	bits(flags: number, mask: number, value: number): number;
}

/** Ends a decoding or an encoding. Its message is a clause: "the file ends there". */
export class Misfit extends Error {}

export const MOST_BYTES = 64 * 2 ** 20;

export function lowestBit(mask: number): number {
	return 31 - Math.clz32(mask & -mask);
}
