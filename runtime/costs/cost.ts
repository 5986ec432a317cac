import type { Budget, Budgets, CostName } from "../../core/protocol/budgets";

export interface CostRequest {
	/** The defaults unless given. */
	readonly budgets?: Budgets;
	/** Skins to wear together. Unless given, each skin is tried by itself. */
	readonly skins?: readonly string[];
	/** The animations to look for the worst frame in, beside the setup pose. All unless given. */
	readonly animations?: readonly string[];
}

export interface Cost extends Budget {
	readonly name: CostName;
	readonly value: number;
	/** "fine" up to `fine`, "over" above `limit`, and "high" between. */
	readonly status: "fine" | "high" | "over";
	/** The first frame that costs `value`. Null for a cost that is the same in every frame by its nature. */
	readonly worst: WorstFrame | null;
}

export interface WorstFrame {
	/** Null for the setup pose. */
	readonly animation: string | null;
	readonly time: number;
	readonly skins: readonly string[];
}

/** For people, in the order in which costs are listed. */
export const COST_LABELS: Readonly<Record<CostName, string>> = {
	bones: "Bones",
	slots: "Slots",
	verticesDrawn: "Vertices drawn",
	triangles: "Triangles",
	vertices: "Vertices in all",
	meshes: "Meshes",
	weightInfluences: "Weight influences",
	clipping: "Clipping attachments",
	ik: "IK constraints",
	transform: "Transform constraints",
	path: "Path constraints",
	physics: "Physics constraints",
	pages: "Atlas pages",
	drawCalls: "Draw calls",
	animations: "Animations",
};
