import * as v from "valibot";
import { isAtLeast } from "../../format/versions";
import { type FieldsOf, field } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { FORMAT_VERSIONS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { type Finding, isBreaking } from "../../rules/finding";
import { otherVersionField } from "../../rules/version/other-version-field";
import { brokenAt, isError } from "../broken-at";
import { Draft } from "../draft";
import { defineRefactoring, type Offer } from "../refactoring";
import type { Staged } from "../staged";
import { runSteps } from "./run-steps";

const SCHEMA = v.object({
	to: field(v.picklist(FORMAT_VERSIONS), "The version to reach."),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const upgrade = defineRefactoring({
	kind: "upgrade",
	title: "Upgrade Spine Version",
	alsoCalled: "Convert",
	command: "upgradeVersion",
	summary: "Rewrites the rig for a later version of Spine, and lists what has no exact counterpart there.",
	schema: SCHEMA,
	offersAt: (rig, { section }) => (section === "skeleton" ? upgradesOf(rig) : []),
	offersAnywhere(rig) {
		const offers = upgradesOf(rig);
		return offers.length > 0 ? offers : { refusal: `Spine ${rig.version} is the newest version that Rigscope knows.` };
	},
	plan,
});

function upgradesOf({ version }: Rig): Offer<Fields>[] {
	const later = FORMAT_VERSIONS.slice(FORMAT_VERSIONS.indexOf(version) + 1);
	return later.map((to) => ({ label: `Upgrade to Spine ${to}`, known: { to } }));
}

function* plan(rig: Rig, { to }: Fields): Staged<IntentResult> {
	if (!isAtLeast(to, rig.version) && !rig.header.formats.includes(to)) {
		return {
			refusal: `This is a Spine ${rig.version} file, and Rigscope does not downgrade. Export it for ${to} from the Spine editor.`,
		};
	}
	const broken = brokenAt(rig, [rig.json.root], hidesTheMeaning);
	if (broken) return broken;
	const draft = new Draft(rig);
	const sideEffects = yield* runSteps(draft, to);
	return { title: `Upgrade to Spine ${to}`, edits: draft.edits, sideEffects };
}

/** Other mistakes carry over as they are. */
function hidesTheMeaning(finding: Finding): boolean {
	return isError(finding) && (isBreaking(finding) || finding.rule === otherVersionField);
}
