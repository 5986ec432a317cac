import * as v from "valibot";
import { isAtLeast } from "../../format/versions";
import { type FieldsOf, field } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { Span, TextEdit } from "../../protocol/problem";
import { FORMAT_VERSIONS, OLD_VERSIONS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { type Finding, isBreaking, messageOf } from "../../rules/finding";
import { otherVersionField } from "../../rules/version/other-version-field";
import { growthBy } from "../../text/apply-edits";
import { errorIn, fixFirst, isError } from "../broken-at";
import { Draft } from "../draft";
import { defineRefactoring, type Offer } from "../refactoring";
import type { Staged } from "../staged";
import { inKnownFormat, oldCaveats } from "./old-versions";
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
	takesOldVersions: true,
	offersAt: (rig, { section }) => (section === "skeleton" ? upgradesOf(rig) : []),
	offersAnywhere(rig) {
		const offers = upgradesOf(rig);
		if (offers.length > 0) return offers;
		return rig.header.basis === "too-old"
			? { refusal: `Rigscope upgrades Spine ${OLD_VERSIONS[0]} and later, and this file is older.` }
			: { refusal: `Spine ${rig.version} is the newest version that Rigscope knows.` };
	},
	plan,
});

function upgradesOf({ version, header }: Rig): Offer<Fields>[] {
	if (header.basis === "too-old" && !header.old) return [];
	const later = header.old ? FORMAT_VERSIONS : FORMAT_VERSIONS.slice(FORMAT_VERSIONS.indexOf(version) + 1);
	return later.map((to) => ({ label: `Upgrade to Spine ${to}`, known: { to } }));
}

function* plan(rig: Rig, { to }: Fields): Staged<IntentResult> {
	if (!isAtLeast(to, rig.version) && !rig.header.formats.includes(to)) {
		return {
			refusal: `This is a Spine ${rig.version} file, and an upgrade does not downgrade. Use "downgrade" to reach ${to}.`,
		};
	}
	const known = inKnownFormat(rig);
	if ("refusal" in known) return known;
	const fault = errorIn(known.rig, [known.rig.json.root], hidesTheMeaning);
	if (fault) return fixFirst(rig, placeBefore(known.edits, fault.at), messageOf(fault));
	const { old } = rig.header;
	const draft = new Draft(rig);
	draft.apply(known.edits);
	const caveats = yield* runSteps(draft, to, old);
	const sideEffects = [...new Set([...known.removals, ...oldCaveats(known.rig, old, to), ...caveats])];
	return { title: `Upgrade to Spine ${to}`, edits: draft.edits, sideEffects };
}

/** Where a place was before some edits, which are in the order of the text. */
function placeBefore(edits: readonly TextEdit[], { start }: Span): Span {
	let at = start;
	for (const edit of edits) {
		if (edit.start >= at) break;
		at = Math.max(edit.start, at - growthBy(edit));
	}
	return { start: at, end: at };
}

/** Other mistakes carry over as they are. */
export function hidesTheMeaning(finding: Finding): boolean {
	return isError(finding) && (isBreaking(finding) || finding.rule === otherVersionField);
}
