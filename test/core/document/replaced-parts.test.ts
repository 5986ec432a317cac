import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { insertChildren } from "../../../core/json/edits";
import { JsonDocument } from "../../../core/json/json-document";
import { LARGE_SECTION } from "../../../core/json/placed-scan";
import { checkRig } from "../../../core/rules/check-rig";
import { SAIL_DEFORM } from "../../../core/rules/example-places";
import { RULES } from "../../../core/rules/registry";
import { applyEdits } from "../../../core/text/apply-edits";
import { collectGarbage } from "../../support/collect-garbage";
import { showing, smallRigWith } from "../../support/small-rig";

/** A rig with a rule's bad example in two skins or two animations, which white space makes as long as asked. */
function withExampleTwice({ at, bad, version }, length) {
	const text = smallRigWith({ ...(at.startsWith(SAIL_DEFORM) && showing("sail")), [at]: bad }, version);
	const json = new JsonDocument(text);
	const [skin, animation] = [json.resolve("/skins/0"), json.resolve("/animations/wave")];
	const padding = " ".repeat(length);
	const padded = (node) => node.text.replace("{", `{${padding}`);
	return applyEdits(text, [
		...[skin, animation].map((node) => ({ start: node.start + 1, end: node.start + 1, text: padding })),
		insertChildren(skin.parent, [padded(skin).replace('"default"', '"twin"')]),
		insertChildren(animation.parent, [`"twin": ${padded(animation)}`]),
	]);
}

/** Types a space in a bone, and in each attachment and animation, with a check after each. */
function typeEverywhere(document) {
	const places = ({ bones, skins, animations }) => [
		...skins.all.flatMap(({ attachmentList }) => attachmentList),
		...animations.all.flatMap((animation) => [animation, bones.all[0]]),
	];
	for (const index of places(document.rig).keys()) {
		const at = places(document.rig)[index].node.start + 1;
		document.edit({ start: at, end: at, text: " " });
		checkRig(document, { fixes: false });
	}
}

test("no rule's findings keep alive the parts that edits have long since replaced", async () => {
	const rules = RULES.filter(({ example }) => /^\/(skins\/0\/attachments|animations\/wave)\//.test(example.at));
	const sessions = rules.flatMap(({ code, example }) =>
		[0, LARGE_SECTION].map((length) => {
			const document = new RigDocument(withExampleTwice(example, length));
			typeEverywhere(document);
			const { bones, skins, animations } = document.rig;
			const replaced = [bones, skins.get("twin"), animations.get("twin")].map((part) => new WeakRef(part));
			for (let round = 0; round < 2; round++) typeEverywhere(document);
			return { name: `${code} ${length}`, document, replaced };
		}),
	);
	await collectGarbage();
	const keepsOldParts = ({ replaced }) => replaced.some((part) => part.deref());
	expect(sessions.filter(keepsOldParts).map(({ name }) => name)).toEqual([]);
});
