const kept: object[] = [];

/**
 * Keeps a specimen of a short-lived class for good. When a full collection finds no instance of a class, V8 discards all
 * the code that it optimised for it, and the next analysis takes several times as long.
 */
export function keepShapeOf(specimen: object): void {
	kept.push(specimen);
}
