import { expect } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { smallRigWith } from "../../support/small-rig";

export function problemsIn(text, options = {}) {
	return checkRig(new RigDocument(text), options).problems;
}

/** Each problem of the small rig with these changes, as "severity code underlined-text". Any fix is tried too. */
export function found(changes, version = "4.2") {
	const text = smallRigWith(changes, version);
	const problems = problemsIn(text);
	for (const problem of problems) if (problem.fix) expectFixToWork(text, problem, problems);
	return problems.map(
		({ severity, code, start, end }) => `${severity} ${code} ${text.slice(start, end).replace(/\s+/g, " ")}`,
	);
}

/** The value at `pointer` once the only problem's fix is applied. */
export function fixed(changes, pointer, version = "4.2") {
	const text = smallRigWith(changes, version);
	const [problem, ...others] = problemsIn(text);
	expect(others).toEqual([]);
	return new RigDocument(expectFixToWork(text, problem, [problem])).json.resolve(pointer).text;
}

/** A fix must remove its problem and add none. */
function expectFixToWork(text, problem, before) {
	const after = applyEdits(text, problem.fix.edits);
	const left = problemsIn(after);
	const count = (problems, code) => problems.filter((other) => other.code === code).length;
	expect(count(left, problem.code), problem.fix.title).toBeLessThan(count(before, problem.code));
	expect(left.filter(({ code }) => count(left, code) > count(before, code))).toEqual([]);
	return after;
}
