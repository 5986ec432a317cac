/** Twice a triangle's area. Its sign tells which side shows. */
export function signedArea(points: ArrayLike<number>, triangles: ArrayLike<number>, triangle: number): number {
	const p = (triangles[triangle * 3] ?? 0) * 2;
	const q = (triangles[triangle * 3 + 1] ?? 0) * 2;
	const r = (triangles[triangle * 3 + 2] ?? 0) * 2;
	const x = points[p] ?? 0;
	const y = points[p + 1] ?? 0;
	return ((points[q] ?? 0) - x) * ((points[r + 1] ?? 0) - y) - ((points[r] ?? 0) - x) * ((points[q + 1] ?? 0) - y);
}
