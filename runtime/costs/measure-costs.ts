import { type CostName, DEFAULT_BUDGETS } from "../../core/protocol/budgets";
import type { Attachment } from "../adapters/spine-objects";
import type { AttachmentKind, ConstraintKind } from "../frame";
import { influenceCount } from "../inspect/influences";
import type { RuntimeRig } from "../runtime-rig";
import { COST_LABELS, type Cost, type CostRequest } from "./cost";
import { type FrameCostName, worstFrames } from "./worst-frames";

export function measureCosts(rig: RuntimeRig, request: CostRequest): Cost[] {
	const figures = { ...countParts(rig), ...worstFrames(rig, request) };
	return (Object.keys(COST_LABELS) as CostName[]).map((name) => {
		const figure = figures[name];
		const { value, worst } = typeof figure === "number" ? { value: figure, worst: null } : figure;
		const { fine, limit } = (request.budgets ?? DEFAULT_BUDGETS)[name];
		return { name, value, fine, limit, status: value > limit ? "over" : value > fine ? "high" : "fine", worst };
	});
}

function countParts(rig: RuntimeRig): Record<Exclude<CostName, FrameCostName>, number> {
	const all = Array.from(rig.attachments(), ({ attachment }) => attachment);
	const attachments = (kind: AttachmentKind): Attachment[] => all.filter((each) => rig.kindOf(each) === kind);
	const constraints = (kind: ConstraintKind): number => rig.constraints.filter((each) => each.kind === kind).length;
	const meshes = attachments("mesh");
	return {
		bones: rig.data.bones.length,
		slots: rig.data.slots.length,
		vertices: meshes.reduce((sum, mesh) => sum + (mesh.worldVerticesLength ?? 0) / 2, attachments("region").length * 4),
		meshes: meshes.length,
		weightInfluences: all.reduce((sum, attachment) => sum + influenceCount(attachment), 0),
		clipping: attachments("clipping").length,
		ik: constraints("ik"),
		transform: constraints("transform"),
		path: constraints("path"),
		physics: constraints("physics"),
		pages: rig.regions.atlas.pages.length,
		animations: rig.animations().length,
	};
}
