import { rounded } from "../../core/base/numbers";
import { labelOf } from "./diff-parts";
import type { Change, ChangeKind, Edit, PoseDiff } from "./rig-diff";

export interface Difference extends Omit<Change, "kind">, Pick<Edit, "timeline" | "status" | "keyTimes"> {
	readonly kind: ChangeKind | "move" | "edit";
}

/** For people: the largest move, the other changes, and the edits behind them, with any skin but the default one. */
export function listDifferences(diff: PoseDiff): Difference[] {
	const { maxDistance, time, slot, skin, attachment, cause, changes, edits = [] } = diff;
	const message = `slot "${slot}" moves by ${rounded(maxDistance, maxDistance < 0.1 ? 4 : 2)}`;
	const move: Difference = { kind: "move", time, slot, skin, attachment, cause, message };
	const edited = edits.map((edit): Difference => ({ ...edit, kind: "edit" }));
	return [...(slot === undefined ? [] : [move]), ...changes, ...edited].map((difference: Difference) => {
		const { skin = "default", part, time, cause } = difference;
		const inSkin = skin === "default" || part === "skin" ? "" : ` (skin "${skin}")`;
		// Nothing else in an animation's list would name a cause that lies in the setup pose.
		const since = cause && time !== undefined && !cause.timeline ? `, since ${labelOf(cause)} changed` : "";
		return { ...difference, message: difference.message + inSkin + since };
	});
}
