/** A cost is fine up to `fine`, and too much above `limit`. */
export interface Budget {
	readonly fine: number;
	readonly limit: number;
}

/** By the names that the config file uses. */
export const DEFAULT_BUDGETS = {
	bones: { fine: 60, limit: 100 },
	slots: { fine: 60, limit: 100 },
	verticesDrawn: { fine: 800, limit: 1500 },
	triangles: { fine: 600, limit: 1200 },
	vertices: { fine: 3000, limit: 6000 },
	meshes: { fine: 20, limit: 40 },
	weightInfluences: { fine: 2000, limit: 4000 },
	clipping: { fine: 0, limit: 2 },
	ik: { fine: 8, limit: 16 },
	transform: { fine: 8, limit: 16 },
	path: { fine: 2, limit: 5 },
	physics: { fine: 4, limit: 10 },
	pages: { fine: 1, limit: 3 },
	drawCalls: { fine: 3, limit: 6 },
	animations: { fine: 40, limit: 80 },
} satisfies Record<string, Budget>;

export type CostName = keyof typeof DEFAULT_BUDGETS;

export type Budgets = Readonly<Record<CostName, Budget>>;
