import { editedText, isWithin } from "../json/edited-text";
import { JsonDocument } from "../json/json-document";
import type { TextEdit } from "../protocol/problem";
import type { Rig } from "../rig/rig";
import { withEditedAnimation } from "../rig/update-rig";

/**
 * The rig that edits within one animation would leave, at the cost of that animation alone. Nothing for other edits, or
 * when the animation would not be clean JSON.
 *
 * It is for checking and showing, not for editing: that animation is read from a text of its own, while `json` and all
 * other parts are the original's, along with what is cached on them.
 */
export function withEditsInAnimation(rig: Rig, edits: readonly TextEdit[]): Rig | undefined {
	const animation = edits.length > 0 && rig.animations.all.find(({ node }) => edits.every((it) => isWithin(it, node)));
	if (!animation) return undefined;
	const json = new JsonDocument(
		`{"animations":{${JSON.stringify(animation.name)}:${editedText(animation.node, edits)}}}`,
	);
	const [node, ...others] = json.root.members().flatMap((section) => section.members());
	const isClean = json.errors.length === 0 && json.repeatedMembers.length === 0 && others.length === 0;
	return node && isClean ? withEditedAnimation(rig, node) : undefined;
}
