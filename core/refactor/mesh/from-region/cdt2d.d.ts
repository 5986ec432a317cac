declare module "cdt2d" {
	/** A Delaunay triangulation that keeps `edges`. Without `exterior`, only what they enclose. */
	export default function triangulate(
		points: readonly (readonly number[])[],
		edges: readonly (readonly number[])[],
		options: { readonly exterior: boolean },
	): number[][];
}
