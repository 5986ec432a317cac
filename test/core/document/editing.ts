import { JsonDocument } from "../../../core/json/json-document";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";

export const told = (document) => checkRig(document).problems.map(({ code, pointer }) => `${code} ${pointer}`);

/** Call it before the edit is made. */
export function undoOf(edit, { source }) {
	return { ...edit, end: edit.start + edit.text.length, text: source.slice(edit.start, edit.end) };
}

/** Those with children, from the node down. */
export function containersIn(node) {
	return node.length === 0 || node.isNumberArray ? [] : [node, ...node.children(true).flatMap(containersIn)];
}

/** White space in some containers makes all that is around them long. */
export function withPaddingIn(text, lots, padding) {
	const deep = containersIn(new JsonDocument(text).root).filter(({ path }) => path.length > 3);
	const places = new Set(lots.map((lot) => deep[lot % deep.length].start + 1));
	return applyEdits(
		text,
		Array.from(places, (at) => ({ start: at, end: at, text: padding })),
	);
}
