import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { insertMember, renameMember, replaceValue } from "../../../core/json/edits";
import { plainValue } from "../../../core/json/plain-value";
import { Draft } from "../../../core/refactor/draft";
import { applyEdits } from "../../../core/text/apply-edits";
import { smallRigWith } from "../../support/small-rig";

const PASSES = [
	({ bones }) => bones.all.map(({ node }) => insertMember(node, "icon", '"a"')),
	// Two insertions at one place, and two that leave the JSON broken between them.
	({ bones: { all } }) => [insertMember(all[0].node, "a", "1"), insertMember(all[0].node, "b", "2")],
	({ slots }) =>
		slots.all
			.map(({ node }) => node.member("name"))
			.flatMap(({ start, end }) => [
				{ start, end: start, text: "[" },
				{ start: end, end, text: "]" },
			]),
	({ json: { root }, bones }) => [
		renameMember(root.member("slots"), "stols"),
		replaceValue(bones.all[0].node.member("b"), "3"),
	],
];

test("amending a draft gives what applying does, and leaves the original alone", () => {
	const text = smallRigWith({});
	const document = new RigDocument(text);
	const [amended, applied] = [new Draft(document.rig), new Draft(document.rig)];
	for (const pass of PASSES) {
		amended.amend(pass(amended.rig));
		applied.apply(pass(applied.rig));
		expect(plainValue(amended.rig.json.root)).toEqual(plainValue(applied.rig.json.root));
	}
	expect(applyEdits(text, amended.edits)).toBe(applied.rig.json.source.toString());
	expect(document.source.toString()).toBe(text);
});
