/**
 * A `.skel` of each version: one bone, and two slots that show "plate". The animation "turn" rotates the bone, and has
 * a draw order key that lists the slots `reordered`.
 */
export function fixtureBinary(version: string, { reordered = [0], editor = `${version}.00` } = {}): Uint8Array {
	const since = (first, ...parts) => (version >= first ? parts : []);
	const white = [255, 255, 255, 255];
	const region =
		version >= "4.2"
			? [0, floats(5, 0, 1, 1, 20, 10)]
			: [0, 0, 0, floats(0, 5, 0, 1, 1, 20, 10), white, since("4.1", 0)];
	const offsets = reordered.map((slot) => [slot, slot === 0 ? 1 : 0]);
	const parts = [
		[Array(8).fill(7), text(editor), floats(0, 0, 0, 0), since("4.2", floats(100)), 0],
		[1, text("plate")],
		[1, text("root"), floats(0, 0, 0, 1, 1, 0, 0), version === "4.3" ? [0, floats(9)] : [floats(9), 0], 0],
		[2, ["back", "front"].map((name) => [text(name), 0, white, white, 1, 0])],
		version === "4.3" ? 0 : [0, 0, 0, since("4.2", 0)],
		[2, [0, 1].map((slot) => [slot, 1, 1, region])],
		[0, 0, 1, text("turn"), 2],
		[0, 1, 0, 1, 0, 2, 0, floats(0, 0, 0.7333, 90), 0],
		[0, 0, 0, since("4.2", 0), since("4.3", 0), 0],
		[1, floats(0.5), offsets.length, offsets, since("4.3", 0), 0],
	];
	return Uint8Array.from(parts.flat(Number.POSITIVE_INFINITY));
}

function text(ascii: string) {
	return [ascii.length + 1, ...Buffer.from(ascii)];
}

function floats(...values: number[]) {
	return [...Buffer.from(Float32Array.from(values).buffer).swap32()];
}
