import { closeLoop } from "./animation/close-loop";
import { mirrorAnimation } from "./animation/mirror/mirror";
import { removeIdleKeys } from "./animation/remove-idle-keys";
import { reverseAnimation } from "./animation/reverse";
import { scaleStrength } from "./animation/scale-strength";
import { shiftAnimation } from "./animation/shift";
import { insertBone } from "./bones/insert-bone";
import { moveBone } from "./bones/move-bone";
import { copyDeform } from "./copy/copy-deform";
import { pasteAnimation } from "./copy/paste-animation";
import { deletePart } from "./delete/delete-part";
import { downgrade } from "./downgrade/downgrade";
import { addVertex } from "./mesh/add-vertex";
import { bindMesh } from "./mesh/bind/bind-mesh";
import { regionToMesh } from "./mesh/from-region/region-to-mesh";
import { removeVertex } from "./mesh/remove-vertex";
import { duplicatePart } from "./parts/duplicate-part";
import { renamePart } from "./parts/rename-part";
import { deleteKeys, moveKeys } from "./picture/arrange-keys";
import { dragBone } from "./picture/drag-bone";
import { dragVertices } from "./picture/drag-vertices";
import { setCurve } from "./picture/key-curves";
import { keyDrawOrder } from "./picture/key-draw-order";
import { bakeDeform, blendDeform } from "./picture/key-shape";
import type { Refactoring } from "./refactoring";
import { retime } from "./retime/retime";
import { insertSlot } from "./slots/insert-slot";
import { moveSlot } from "./slots/move-slot";
import { upgrade } from "./upgrade/upgrade";

/** In the order of their code actions. */
const ALL = [
	upgrade,
	downgrade,
	addVertex,
	removeVertex,
	regionToMesh,
	bindMesh,
	copyDeform,
	retime,
	reverseAnimation,
	mirrorAnimation,
	closeLoop,
	shiftAnimation,
	scaleStrength,
	removeIdleKeys,
	insertBone,
	moveBone,
	insertSlot,
	moveSlot,
	deletePart,
	renamePart,
	duplicatePart,
	pasteAnimation,
	dragVertices,
	bakeDeform,
	blendDeform,
	dragBone,
	moveKeys,
	deleteKeys,
	setCurve,
	keyDrawOrder,
] as const;

/** Each is only ever given fields that its own schema has passed, so their types may be forgotten. */
export const REFACTORINGS = ALL as unknown as readonly Refactoring[];
