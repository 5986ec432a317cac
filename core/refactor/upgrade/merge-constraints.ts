import { renameMembers } from "../../convert/members";
import { CONSTRAINT } from "../../format/table/constraints";
import { SKELETON } from "../../format/table/skeleton";
import { CONSTRAINT_KINDS } from "../../format/types";
import { editedText } from "../../json/edited-text";
import { insertChildren, insertMember, removeChildren, renameMember, replaceValue } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import { orderOf } from "../../rig/constraint-order";
import type { Constraint, Rig } from "../../rig/rig";

/** Writes each constraint's kind into it, since the list that tells it is about to go. */
export function tagConstraints({ constraints }: Rig): TextEdit[] {
	return constraints.map(({ kind, node }) => {
		const tag = node.member("type");
		return tag ? replaceValue(tag, `"${kind}"`) : insertMember(node, "type", `"${kind}"`, 0);
	});
}

/** The first list of constraints becomes the only one, and holds them all in the order that they run. */
export function mergeConstraints({ json: { root }, constraints, version }: Rig): TextEdit[] {
	const names: readonly string[] = CONSTRAINT_KINDS.filter((kind) => SKELETON.fields[version].has(kind));
	const lists = root.members().filter(({ name }) => names.includes(name));
	const kept = lists.find((list) => list.length > 0);
	const removals = removeChildren(lists.filter((list) => list !== kept));
	if (!kept) return removals;
	const texts = constraints.toSorted((a, b) => orderOf(a) - orderOf(b)).map(textInOneList);
	const items = kept.items();
	return [
		renameMember(kept, "constraints"),
		...items.flatMap((item, index) => (item.text === texts[index] ? [] : [replaceValue(item, texts[index] ?? "")])),
		...(texts.length > items.length ? [insertChildren(kept, texts.slice(items.length))] : []),
		...removals,
	];
}

function textInOneList({ kind, node }: Constraint): string {
	const type = CONSTRAINT.variants.get(kind);
	const orders = node.children(true).filter(({ name }) => name === "order");
	return editedText(node, [...removeChildren(orders), ...(type ? renameMembers(node, type, "4.3") : [])]);
}
