import { expect } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import { ENGINES } from "../../core/protocol/engine";
import { findFaults } from "../../core/rules/find-faults";
import { levelOf } from "../../core/rules/finding";
import { levelUnder, messageUnder } from "../../core/rules/under-engines";

export const EVERY_ENGINE = { engines: { named: ENGINES } };

/** The message of each error that a rig has only because spine-csharp or spine-cpp fails on it. */
export function engineFailuresIn(text) {
	return findFaults(new RigDocument(text).rig, {})
		.filter((finding) => finding.report.engines && levelOf(finding) !== "error")
		.filter((finding) => levelUnder(finding, EVERY_ENGINE.engines) === "error")
		.map((finding) => messageUnder(finding, EVERY_ENGINE.engines));
}

/** What we write must load wherever the text that it was made from did. */
export function expectNoNewEngineFailure(before, after) {
	const failures = engineFailuresIn(after);
	if (failures.length > 0)
		expect(failures.length, failures.join("\n")).toBeLessThanOrEqual(engineFailuresIn(before).length);
}
