import { memoised } from "../base/memoised";
import type { RigDocument } from "../document/rig-document";
import { JsonNode, pointerOf } from "../json/json-node";
import { isUnsupported } from "../rig/header";
import type { Rig } from "../rig/rig";
import { withRiskyFixesUnsafe } from "./file/risky-fixes";
import { faultsOutsideAnimations, findFaults } from "./find-faults";
import { findSlips, judgeAtOnce } from "./find-slips";
import type { Finding } from "./finding";
import { playedFindings } from "./judge-played";
import type { CheckOptions } from "./rule";
import { type CheckResult, toProblems, workOutFixes } from "./to-problems";
import { underEngines } from "./under-engines";
import { runtimeMismatch } from "./version/runtime-mismatch";
import { unsupportedVersion } from "./version/unsupported-version";

export function checkRig({ rig }: RigDocument, options: CheckOptions = {}): CheckResult {
	// Held against another format, each key would have findings, none of which is worth telling.
	const faults = isUnsupported(rig.header)
		? faultsOutsideAnimations(rig, options)
		: findFaults(rig, options, options.motion === "judged" ? undefined : judgeAtOnce);
	const read = [...faults, ...findSlips(rig, faults, options)];
	const result = toProblems(
		[...read, ...playedFindings(rig, read, options)]
			.filter((finding) => isWorthTelling(finding, rig))
			.map((finding) => underEngines(finding, options.engines)),
		options,
		(at) => (at instanceof JsonNode ? pointerOf(at) : rig.json.nodeAt(at.start).pointer),
		fixesUnder(rig),
	);
	return { ...result, problems: withRiskyFixesUnsafe(result.problems, rig.json) };
}

/** An editor asks for them at each move of the cursor. Every edit makes a new rig. */
const fixesUnder = memoised((_: Rig) => memoised(workOutFixes));

export function isWorthTelling({ rule, report: { at, followsOn } }: Finding, { header }: Rig): boolean {
	if (!(at instanceof JsonNode)) return !followsOn;
	if (isUnsupported(header)) return rule === unsupportedVersion || rule === runtimeMismatch;
	return !followsOn && !at.damaged && !at.parent?.damaged;
}
