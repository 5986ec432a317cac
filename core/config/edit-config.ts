import { indentAt, insertChildren, memberText, removeChildren, setMember } from "../json/edits";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import type { ConfigChange, RequiredNames } from "../protocol/config";
import type { Refusal } from "../protocol/intents";
import type { TextEdit } from "../protocol/problem";

/** The edits that change one setting of a config, and leave the rest of its text as it is. */
export function editConfig(text: string, change: ConfigChange): { edits: TextEdit[] } | Refusal {
	const { root, errors } = new JsonDocument(text);
	if (root.kind !== "object" || errors.length > 0) return { refusal: "The config is not valid JSON. Fix it first." };
	const old = root.member(change.setting);
	if (change.value === null) return { edits: removeChildren(old ? [old] : []) };
	if (change.setting !== "ignore" && change.setting !== "require") {
		return { edits: [setMember(root, change.setting, inline(change.value))] };
	}
	if (old && old.kind !== (change.setting === "ignore" ? "array" : "object")) {
		return { refusal: `"${change.setting}" in the config has a mistake. Fix it first.` };
	}
	const block = blockPrinter(root);
	const required = change.setting === "require" ? old?.member(change.glob) : undefined;
	if (change.setting === "require" && required) return { edits: addNames(required, change.value) };
	const lists = Object.entries(change.value).map(([kind, names]) => memberText(root, kind, inline(names)));
	const child =
		change.setting === "ignore" ? inline(change.value) : memberText(root, change.glob, block("{}", lists, 2));
	if (old?.length) return { edits: [insertChildren(old, [child])] };
	const setting = block(change.setting === "ignore" ? "[]" : "{}", [child], 1);
	if (root.length > 0) return { edits: [setMember(root, change.setting, setting)] };
	return { edits: [{ ...root.fullSpan, text: block("{}", [memberText(root, change.setting, setting)], 0) }] };
}

/** A name that is required stays so, even when the rig has lost it: that is the fault that `require` is there to show. */
function addNames(required: JsonNode, names: RequiredNames): TextEdit[] {
	const newLists: string[] = [];
	const edits = Object.entries(names).flatMap(([kind, wanted]) => {
		const list = required.member(kind);
		if (!list) newLists.push(memberText(required, kind, inline(wanted)));
		const listed = new Set(list?.items().map(({ string }) => string));
		const added = wanted.filter((name) => !listed.has(name));
		return list?.kind === "array" && added.length > 0 ? [insertChildren(list, added.map(inline))] : [];
	});
	return newLists.length > 0 && required.kind === "object" ? [...edits, insertChildren(required, newLists)] : edits;
}

function inline(value: unknown): string {
	return JSON.stringify(value, null, 1)
		.replace(/\[\n */g, "[")
		.replace(/\n *\]/g, "]")
		.replace(/\n */g, " ");
}

/** Prints children a line each, with the config's own indent and line ends, unless the config is on one line. */
function blockPrinter(root: JsonNode): (brackets: "[]" | "{}", children: readonly string[], depth: number) => string {
	const [first] = root.members();
	const indent = first ? indentAt(root.source, first.fullSpan.start) : "\t";
	const lineEnd = /\r?\n/.exec(root.text)?.[0] ?? (first ? undefined : "\n");
	const gap = (depth: number): string => (lineEnd ? lineEnd + indent.repeat(depth) : " ");
	return ([open, close], children, depth) =>
		open + gap(depth + 1) + children.join(`,${gap(depth + 1)}`) + gap(depth) + close;
}
