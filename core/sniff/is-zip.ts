/** Whether a file starts as a zip does: with a file, with the end of an empty one, or as the first of several parts. */
export function isZip([p, k, kind = 0, next]: Uint8Array): boolean {
	return p === 0x50 && k === 0x4b && [3, 5, 7].includes(kind) && next === kind + 1;
}

export function isZipName(name: string): boolean {
	return /\.zip$/i.test(name);
}
