import { memoised } from "../base/memoised";
import type { RigDocument } from "../document/rig-document";
import { JsonNode } from "../json/json-node";
import { isUnsupported } from "../rig/header";
import type { Rig } from "../rig/rig";
import { withRiskyFixesUnsafe } from "./file/risky-fixes";
import { faultsOutsideAnimations, foldedFaults } from "./find-faults";
import { findSlips, judgeAtOnce } from "./find-slips";
import { type Finding, isInDamage } from "./finding";
import { playedFindings } from "./judge-played";
import { workOutFixes } from "./problem-of";
import { forgetUnread } from "./repeats";
import type { CheckOptions } from "./rule";
import { type CheckResult, toProblems } from "./to-problems";
import { runtimeMismatch } from "./version/runtime-mismatch";
import { unsupportedVersion } from "./version/unsupported-version";

export function checkRig({ rig }: RigDocument, options: CheckOptions = {}): CheckResult {
	// Held against another format, each key would have findings, none of which is worth telling.
	const faults = isUnsupported(rig.header)
		? faultsOutsideAnimations(rig, options)
		: foldedFaults(rig, options, options.motion === "judged" ? undefined : judgeAtOnce);
	const read = faults.concat(findSlips(rig, faults, options));
	const worthTelling = read.concat(playedFindings(rig, read, options)).filter((it) => isWorthTelling(it, rig));
	const result = toProblems(worthTelling, options, rig.json, fixesUnder(rig));
	forgetUnread(faults);
	return { ...result, problems: withRiskyFixesUnsafe(result.problems, rig.json) };
}

/** An editor asks for them at each move of the cursor. Every edit makes a new rig. */
const fixesUnder = memoised((_: Rig) => memoised(workOutFixes));

export function isWorthTelling({ rule, verdict: { at, followsOn } }: Finding, { header }: Rig): boolean {
	if (!(at instanceof JsonNode)) return !followsOn;
	if (isUnsupported(header)) return rule === unsupportedVersion || rule === runtimeMismatch;
	return !followsOn && !isInDamage(at);
}
