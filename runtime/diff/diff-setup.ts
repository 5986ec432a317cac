import { groupBy } from "../../core/base/group-by";
import type { RigDescription } from "../description";
import { attachmentPart, idOf } from "../parts";
import type { DiffPlan } from "./diff-animation";
import { type Pair, poseBoth } from "./diff-side";
import { oneInEachSlot, sharedSkins } from "./outfits";
import type { PoseDiff } from "./rig-diff";
import { Tally } from "./tally";

/** Compares the setup pose in each skin, and every attachment, also those that only an animation or a game shows. */
export async function diffSetup(rigs: Pair<RigDescription>, plan: DiffPlan): Promise<PoseDiff> {
	const { sides, comparer, alike, parts } = plan;
	const tally = new Tally(comparer.tolerance);
	const shared = rigs[1].attachments.filter((address) => !parts.unshared.has(idOf(attachmentPart(address))));
	const bySkin = groupBy(shared, ({ skin }) => skin);
	const allSkins = sharedSkins(rigs);
	for (const skin of ["default", ...allSkins]) {
		const outfit = skin === "default" ? [] : [skin];
		if (alike.outfit(outfit)) continue;
		for (const forced of [[], ...oneInEachSlot(bySkin.get(skin) ?? [])]) {
			const frames = await poseBoth(sides, { time: 0, skins: outfit, forced, physics: false });
			tally.addSample(comparer.compare(frames), outfit);

			// An attachment may hang on a bone that only another skin turns on.
			const shown = new Set(frames.flatMap(({ slots }) => slots.map(({ name }) => name)));
			const solo = forced.flatMap(({ slot }) => (shown.has(slot) ? [] : slot));
			if (solo.length === 0) continue;
			const dressed = await poseBoth(sides, { time: 0, skins: allSkins, forced, solo, physics: false });
			tally.addSample({ ...comparer.compare(dressed), boneMove: undefined }, outfit);
		}
	}
	tally.addDeclared(parts.changes);
	return tally.result(parts.edits);
}
