import { rounded } from "../../core/base/numbers";
import type { Change, ChangeKind, PoseDiff } from "./rig-diff";

export interface Difference extends Omit<Change, "kind"> {
	readonly kind: ChangeKind | "move";
}

/** For people: the largest move and then the other changes, each with its skin unless that is the default one. */
export function listDifferences({ maxDistance, time, slot, skin, attachment, changes }: PoseDiff): Difference[] {
	const message = `slot "${slot}" moves by ${rounded(maxDistance, maxDistance < 0.1 ? 4 : 2)}`;
	const move: Difference[] = slot === undefined ? [] : [{ kind: "move", time, slot, skin, attachment, message }];
	return [...move, ...changes].map((difference) => {
		const { skin = "default", part } = difference;
		if (skin === "default" || part === "skin") return difference;
		return { ...difference, message: `${difference.message} (skin "${skin}")` };
	});
}
