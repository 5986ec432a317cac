import { memoised } from "../../base/memoised";
import { removeChildren } from "../../json/edits";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { type FormatVersion, OLD_VERSIONS, OLDEST_VERSION, type OldVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { Draft } from "../draft";
import { removalOf, stateVersion } from "./run-steps";
import type { OldStep } from "./step";
import { TO_3_7 } from "./to-3.7";
import { TO_3_8 } from "./to-3.8";

/** A rig in a format that the rules know, and the way there from the rig as it was written. */
export interface ReadableRig {
	readonly rig: Rig;
	readonly edits: readonly TextEdit[];
	/** For people: what was taken out on the way. No pose depended on it. */
	readonly removals: readonly string[];
}

/** A rig of an old version as one of the oldest format. Any other rig stays as it is. */
export const inKnownFormat = memoised((rig: Rig): ReadableRig | Refusal => {
	const { old } = rig.header;
	if (!old) return { rig, edits: [], removals: [] };
	// Read as old data, a newer file would lose its curves, and its scale keys would flatten their bones.
	if (rig.json.root.member("skins")?.items().length) {
		return {
			refusal: `The header says ${old}, but "skins" is an array, as it is only from ${OLDEST_VERSION} on. Correct the version in the header.`,
		};
	}
	const draft = new Draft(rig);
	const removals: string[] = [];
	for (const { dormant, passes } of stepsFrom(old)) {
		const members = dormant?.(draft.rig) ?? [];
		for (const member of members) removals.push(removalOf(member, old, OLDEST_VERSION));
		draft.apply(removeChildren(members));
		for (const pass of passes) draft.apply(pass(draft.rig));
	}
	draft.apply(stateVersion(draft.rig, OLDEST_VERSION));
	return { rig: draft.rig, edits: draft.edits, removals };
});

/** For people: where a rig that was of an old version may play differently. It is given what `inKnownFormat` made. */
export function oldCaveats(rig: Rig, old: OldVersion | undefined, to: FormatVersion): string[] {
	const caveats = old ? stepsFrom(old).flatMap((step) => step.caveats(rig, { old, from: rig.version, to })) : [];
	return [...new Set(caveats)];
}

/** By the version that each leads from. */
const OLD_STEPS: Record<OldVersion, OldStep> = {
	"3.5": {
		caveats: () => ["Spine 3.5 is read as 3.6. That is unproven, so compare the result with your game."],
		passes: [],
	},
	"3.6": TO_3_7,
	"3.7": TO_3_8,
};

function stepsFrom(version: OldVersion): OldStep[] {
	return OLD_VERSIONS.slice(OLD_VERSIONS.indexOf(version)).map((from) => OLD_STEPS[from]);
}
