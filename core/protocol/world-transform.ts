/** A bone's axes in the world: its vector (u, v) is (a·u + b·v, c·u + d·v). */
export interface Axes {
	readonly a: number;
	readonly b: number;
	readonly c: number;
	readonly d: number;
}

/** A bone's axes, and where its origin is. */
export interface WorldTransform extends Axes {
	readonly x: number;
	readonly y: number;
}
