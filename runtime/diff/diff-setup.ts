import type { AttachmentAddress } from "../../core/protocol/subject";
import type { RigDescription } from "../description";
import { type DiffSide, type Pair, poseBoth } from "./diff-side";
import type { FrameComparer } from "./frame-comparer";
import { sharedSkins } from "./outfits";
import type { Change, PoseDiff } from "./rig-diff";
import { Tally } from "./tally";
import type { WrittenAlike } from "./written-alike";

/** Compares the setup pose in each skin, and every attachment, also those that only an animation or a game shows. */
export async function diffSetup(
	sides: Pair<DiffSide>,
	rigs: Pair<RigDescription>,
	comparer: FrameComparer,
	alike: WrittenAlike,
): Promise<PoseDiff> {
	const tally = new Tally(comparer.tolerance);
	const [before, after] = rigs;
	for (const change of [...partsOnlyIn(after, before, "added"), ...partsOnlyIn(before, after, "removed")]) {
		tally.addChange(change);
	}
	const known = new Set(before.attachments.map(idOf));
	const shared = after.attachments.filter((attachment) => known.has(idOf(attachment)));
	for (const skin of ["default", ...sharedSkins(rigs)]) {
		const skins = skin === "default" ? [] : [skin];
		if (alike.outfit(skins)) continue;
		for (const forced of [[], ...oneInEachSlot(shared.filter((attachment) => attachment.skin === skin))]) {
			const frames = await poseBoth(sides, { time: 0, skins, forced, physics: false });
			tally.addSample(comparer.compare(frames), skins);
		}
	}
	return tally.result();
}

function* partsOnlyIn(rig: RigDescription, other: RigDescription, kind: "added" | "removed"): Generator<Change> {
	const [slots, skins] = [new Set(other.slots), new Set(["default", ...other.skins])];
	const [bones, attachments] = [new Set(other.bones), new Set(other.attachments.map(idOf))];
	const change = (part: NonNullable<Change["part"]>, name: string): Change => ({
		kind,
		part,
		name,
		message: `${part} "${name}" was ${kind}`,
	});
	for (const name of rig.bones) if (!bones.has(name)) yield change("bone", name);
	for (const slot of rig.slots) if (!slots.has(slot)) yield { ...change("slot", slot), slot };
	for (const skin of rig.skins) if (!skins.has(skin)) yield { ...change("skin", skin), skin };
	for (const attachment of rig.attachments) {
		const { skin, slot, key } = attachment;
		// What came or went with its skin or its slot goes without saying.
		if (attachments.has(idOf(attachment)) || !skins.has(skin) || !slots.has(slot)) continue;
		const message = `attachment "${key}" of slot "${slot}" was ${kind}`;
		yield { ...change("attachment", key), slot, skin, attachment: key, message };
	}
}

/** As few sets as will hold all the attachments, with no two of a set in one slot. */
function oneInEachSlot(attachments: readonly AttachmentAddress[]): AttachmentAddress[][] {
	const sets: AttachmentAddress[][] = [];
	const counts = new Map<string, number>();
	for (const { skin, slot, key } of attachments) {
		const count = counts.get(slot) ?? 0;
		counts.set(slot, count + 1);
		sets[count] ??= [];
		sets[count].push({ skin, slot, key });
	}
	return sets;
}

function idOf({ skin, slot, key }: AttachmentAddress): string {
	return JSON.stringify([skin, slot, key]);
}
