import type { Vertices } from "./vertices";

/** The first influence whose bone index passes `test`, with the index in `vertices` of that number. */
export function findInfluence(
	{ weights }: Vertices,
	test: (bone: number) => boolean,
): { readonly vertex: number; readonly bone: number; readonly at: number } | undefined {
	for (let at = 0, vertex = 0; weights && at < weights.length; vertex++) {
		const end = at + 1 + (weights[at] ?? 0) * 4;
		for (at++; at < end; at += 4) {
			const bone = weights[at] ?? 0;
			if (test(bone)) return { vertex, bone, at };
		}
	}
	return undefined;
}
