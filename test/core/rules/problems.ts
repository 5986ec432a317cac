import { expect } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { expectNoNewEngineFailure } from "../../support/engines";
import { smallRigWith } from "../../support/small-rig";

export function problemsIn(text, options = {}) {
	return withShortMessages(checkRig(new RigDocument(text), options).problems);
}

/** The Problems list shows one line, and the pointer comes last. Names do not count, in quotes or in a list of choices. */
export function withShortMessages(problems) {
	for (const { message } of problems) {
		expect(message.replace(/"(?:[^"\\]|\\.)*"/g, '""').replace(/(\w+, ){3,}/, "").length, message).toBeLessThanOrEqual(
			LONGEST_MESSAGE,
		);
	}
	return problems;
}

const LONGEST_MESSAGE = 130;

/** Each problem of the small rig with these changes, as "severity code underlined-text". Any fix is tried too. */
export function found(changes, version = "4.2") {
	const text = smallRigWith(changes, version);
	const problems = problemsIn(text);
	for (const problem of problems) for (const fix of problem.fixes) expectFixToWork(text, problem, fix, problems);
	return problems.map(
		({ severity, suspicion, code, start, end }) =>
			`${suspicion ? "suspicion" : severity} ${code} ${text.slice(start, end).replace(/\s+/g, " ")}`,
	);
}

/** The value at `pointer` once the only problem's fix is applied. */
export function fixed(changes, pointer, version = "4.2") {
	const text = smallRigWith(changes, version);
	const [problem, ...others] = problemsIn(text);
	expect(others).toEqual([]);
	return new RigDocument(expectFixToWork(text, problem, problem.fixes[0], [problem])).json.resolve(pointer).text;
}

/** A fix must remove its problem and add none. */
function expectFixToWork(text, problem, fix, before) {
	expectFixesToMoveWithTheText(text);
	const after = applyEdits(text, fix.edits);
	const left = problemsIn(after);
	const count = (problems, code) => problems.filter((other) => other.code === code).length;
	expect(count(left, problem.code), fix.title).toBeLessThan(count(before, problem.code));
	expect(left.filter(({ code }) => count(left, code) > count(before, code))).toEqual([]);
	expectNoNewEngineFailure(text, after);
	return after;
}

/** A finding may outlive an edit before it, so its fix must take its places when it is asked for. */
function expectFixesToMoveWithTheText(text) {
	// In a short text, any edit has all of it read again.
	const document = new RigDocument(text.replace(/\}\s*$/, `${" ".repeat(text.length * 3)}$&`));
	checkRig(document);
	const at = (document.rig.bones.all[0]?.node ?? document.json.root).start + 1;
	document.edit({ start: at, end: at, text: "  " });
	expect(checkRig(document)).toEqual(checkRig(new RigDocument(document.source.toString())));
}
