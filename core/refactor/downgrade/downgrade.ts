import * as v from "valibot";
import { isAtLeast } from "../../format/versions";
import { type FieldsOf, field } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import { FORMAT_VERSIONS, type FormatVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { brokenAt } from "../broken-at";
import { Draft } from "../draft";
import { defineRefactoring, type Offer } from "../refactoring";
import type { Staged } from "../staged";
import { hidesTheMeaning } from "../upgrade/upgrade";
import { runStepsDown } from "./run-steps-down";
import type { Loss } from "./step-down";

const SCHEMA = v.object({
	to: field(v.picklist(FORMAT_VERSIONS), "The older version to reach."),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const downgrade = defineRefactoring({
	kind: "downgrade",
	title: "Downgrade Spine Version",
	alsoCalled: "Convert",
	command: "downgradeVersion",
	summary: "Rewrites the rig for an older version of Spine, and lists what is lost.",
	schema: SCHEMA,
	offersAt: (rig, { section }) => (section === "skeleton" ? downgradesOf(rig) : []),
	offersAnywhere(rig) {
		const offers = downgradesOf(rig);
		return offers.length > 0 ? offers : { refusal: `Spine ${rig.version} is the oldest version that Rigscope writes.` };
	},
	plan,
});

function downgradesOf({ version }: Rig): Offer<Fields>[] {
	const older = FORMAT_VERSIONS.slice(0, FORMAT_VERSIONS.indexOf(version)).reverse();
	return older.map((to) => ({ label: `Downgrade to Spine ${to}`, known: { to } }));
}

function* plan(rig: Rig, { to }: Fields): Staged<IntentResult> {
	const result = yield* downgradedDraft(rig, to);
	if ("refusal" in result) return result;
	const { draft, losses } = result;
	const advice = losses.some(({ bakeable }) => bakeable) ? [BAKING_ADVICE] : [];
	const sideEffects = [...losses.map(({ message }) => message), ...advice];
	return { title: `Downgrade to Spine ${to}`, edits: draft.edits, sideEffects };
}

export function* downgradedDraft(rig: Rig, to: FormatVersion): Staged<{ draft: Draft; losses: Loss[] } | Refusal> {
	if (!isAtLeast(rig.version, to)) return { refusal: `This is a Spine ${rig.version} file, so ${to} is an upgrade.` };
	const broken = brokenAt(rig, [rig.json.root], hidesTheMeaning);
	if (broken) return broken;
	const draft = new Draft(rig);
	const losses = yield* runStepsDown(draft, to);
	return "refusal" in losses ? losses : { draft, losses };
}

export const BAKING_ADVICE = '"rigscope convert --bake" can keep lost motion as keys.';
