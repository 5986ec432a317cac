import { groupBy } from "../../base/group-by";
import { counted, quote, withArticle } from "../../base/wording";
import { fieldMeantBy } from "../../format/fields";
import { SKELETON } from "../../format/table/skeleton";
import { isAtLeast } from "../../format/versions";
import { type FormatEvents, walkFormat } from "../../format/walk-format";
import { removeChildren, renameMember } from "../../json/edits";
import { plainValue } from "../../json/plain-value";
import { isContainer } from "../../json/print-json";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { FORMAT_VERSIONS, type FormatVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import type { Draft } from "../draft";
import type { Staged } from "../staged";
import { dormantMembers } from "../upgrade/foreign-members";
import { removalOf, stateVersion } from "../upgrade/run-steps";
import { DOWN_TO_3_8 } from "./down-to-3.8";
import { DOWN_TO_4_0 } from "./down-to-4.0";
import { DOWN_TO_4_1 } from "./down-to-4.1";
import { DOWN_TO_4_2 } from "./down-to-4.2";
import { durationsOf, keepDurations } from "./keep-durations";
import type { Loss, StepDown } from "./step-down";

/** Takes a draft through each version down to `target`. Gives what was lost on the way. */
export function* runStepsDown(draft: Draft, target: FormatVersion): Staged<Loss[] | Refusal> {
	const losses: Loss[] = [];
	const { version: original, header } = draft.rig;
	const route = { from: original, to: target };
	const durations = durationsOf(draft.rig);
	// Half-way through a step, the content would no longer tell the version.
	if (header.basis !== "stated") draft.apply(stateVersion(draft.rig, original));
	for (const version of FORMAT_VERSIONS.filter((it) => isAtLeast(it, target) && !isAtLeast(it, original)).reverse()) {
		yield;
		const step = STEPS[version];
		const refusal = step.refusal?.(draft.rig);
		if (refusal) return refusal;
		const dormant = dormantMembers(draft.rig, version);
		for (const member of dormant) losses.push({ message: removalOf(member, draft.rig.version, version) });
		draft.apply(removeChildren(dormant));
		for (const caveat of step.caveats?.(draft.rig, route) ?? []) losses.push(caveat);
		for (const pass of step.passes) {
			draft.apply(pass(draft.rig, losses, route));
			yield;
		}
		draft.apply([...keepOnlyFieldsOf(version, draft.rig, losses), ...stateVersion(draft.rig, version)]);
		for (const caveat of step.laterCaveats?.(draft.rig) ?? []) losses.push(caveat);
	}
	yield;
	draft.apply(keepDurations(draft.rig, durations));
	return [...new Map(losses.map((loss) => [loss.message, loss])).values()];
}

/** By the version that each leads to. */
const STEPS: Record<FormatVersion, StepDown> = {
	"3.8": DOWN_TO_3_8,
	"4.0": DOWN_TO_4_0,
	"4.1": DOWN_TO_4_1,
	"4.2": DOWN_TO_4_2,
	"4.3": { passes: [] },
};

type ForeignMember = FormatEvents["foreignMember"];

/** Gives each field the name that `version` has for it, and removes those that it has none for. */
function keepOnlyFieldsOf(version: FormatVersion, { json }: Rig, losses: Loss[]): TextEdit[] {
	const renames: TextEdit[] = [];
	const removed: ForeignMember[] = [];
	walkFormat(json.root, SKELETON, version, {
		foreignMember(member): void {
			const name = fieldMeantBy(member.type, member.node.name, version)?.name;
			if (name === undefined) removed.push(member);
			else renames.push(renameMember(member.node, name));
		},
	});
	const describe = ({ node, type }: ForeignMember): string => `${quote(node.name)} on ${withArticle(type.noun)}`;
	for (const [what, { length }] of groupBy(removed.filter(isUntoldLoss), describe)) {
		losses.push({ message: `${version} has no ${what}, so it is removed in ${counted(length, "place")}.` });
	}
	return [...renames, ...removeChildren(removed.map(({ node }) => node))];
}

/** Where the older version has something else in a field's place, the step has written that, or told the loss. */
function isUntoldLoss({ node, field }: ForeignMember): boolean {
	if (field.elsewhere !== undefined) return false;
	const value = plainValue(node);
	return isContainer(value) ? node.length > 0 : value !== null && value !== field.default;
}
