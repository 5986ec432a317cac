import { isAtLeast } from "../../format/versions";
import type { Refusal } from "../../protocol/intents";
import type { FormatVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { BAKING_ADVICE, downgrade } from "../downgrade/downgrade";
import { Draft } from "../draft";
import type { Staged } from "../staged";
import { upgrade } from "../upgrade/upgrade";

export interface Converted {
	readonly rig: Rig;
	/** What has no exact counterpart in that version. */
	readonly losses: readonly string[];
}

/** A rig as another version of the format has it, in memory only. */
export function* inVersion(rig: Rig, to: FormatVersion): Staged<Converted | Refusal> {
	if (rig.header.basis === "stated" && rig.version === to) return { rig, losses: [] };
	const planned = (isAtLeast(to, rig.version) ? upgrade : downgrade).plan(rig, { to });
	const result = "next" in planned ? yield* planned : planned;
	if ("refusal" in result) return result;
	const draft = new Draft(rig);
	draft.apply(result.edits);
	return { rig: draft.rig, losses: result.sideEffects.filter((sentence) => sentence !== BAKING_ADVICE) };
}
