import { listed } from "../../base/wording";
import { isAtLeast } from "../../format/versions";
import type { IntentResult, UpgradeIntent } from "../../protocol/intents";
import { FORMAT_VERSIONS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { type Finding, isBreaking } from "../../rules/finding";
import { otherVersionField } from "../../rules/version/other-version-field";
import { brokenAt, isError } from "../broken-at";
import { Draft } from "../draft";
import type { Staged } from "../staged";
import { runSteps } from "./run-steps";

export function* upgrade(rig: Rig, { to }: UpgradeIntent): Staged<IntentResult> {
	if (!FORMAT_VERSIONS.includes(to)) return { refusal: `The version must be ${listed(FORMAT_VERSIONS, "or")}.` };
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
