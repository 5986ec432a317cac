import type { Changes } from "../patch-json";

/** The members of a deform key that give these displacements, with the zeros trimmed into `offset`. */
export function trimmedRun(displacements: readonly number[], vertexCount: number): Changes {
	const start = displacements.findIndex((value) => value !== 0);
	if (start < 0) return { offset: undefined, vertices: undefined };
	const end = displacements.findLastIndex((value) => value !== 0) + 1;
	// On a weighted mesh, just a pair for each vertex is a common slip that `check` points out. One more zero tells.
	const looksUnweighted = start === 0 && end === vertexCount * 2;
	return { offset: start || undefined, vertices: displacements.slice(start, looksUnweighted ? end + 1 : end) };
}
