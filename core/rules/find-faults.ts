import type { Rig } from "../rig/rig";
import { acrossAnimations } from "./across-animations";
import { animationFindings, type OnRead } from "./animation-findings";
import { otherVersionCurve } from "./curves/other-version-curve";
import { countOf, type Finding, unfolded } from "./finding";
import { RigRunner } from "./rig-runner";
import type { CheckOptions } from "./rule";
import { setupFindings } from "./setup-findings";
import { otherVersionField } from "./version/other-version-field";

/** Runs the rules of the text. What they found in a part is kept until an edit could change it. */
export function findFaults(rig: Rig, options: CheckOptions): Finding[] {
	return unfolded(foldedFaults(rig, options));
}

/** The same with one finding for a mistake that is made in key after key, for what runs at each keystroke. */
export function foldedFaults(rig: Rig, options: CheckOptions, onRead?: OnRead): Finding[] {
	const findings = [...faultsOutsideAnimations(rig, options), ...faultsInAnimations(rig, onRead).findings];
	const summary = new RigRunner(rig);
	const misspelt = countOf(findings.filter(({ rule }) => rule === otherVersionField || rule === otherVersionCurve));
	if (misspelt > 0) summary.show("otherVersionFindings", misspelt);
	return [...findings, ...summary.findings];
}

const faultsInAnimations = acrossAnimations(animationFindings);

export function faultsOutsideAnimations(rig: Rig, options: CheckOptions): Finding[] {
	const file = new RigRunner(rig);
	file.show("file", options);
	return [...file.findings, ...setupFindings(rig.bones, rig)];
}
