import { insertMember, removeChildren, replaceValue } from "../../json/edits";
import type { Run } from "../../motion/run";
import type { Fix } from "../../protocol/problem";
import { numberArrayText } from "../fixes";

/** Written as an export would write it: before the run, and not at all for 0. */
export function setOffset({ key: { node, offsetNode }, node: run }: Run, offset: number): Fix {
	const before = node.children(true).findIndex((member) => member.is(run));
	const edits = offsetNode
		? offset === 0
			? removeChildren([offsetNode])
			: [replaceValue(offsetNode, String(offset))]
		: [insertMember(node, "offset", String(offset), before)];
	return { title: `Start the run at index ${offset}`, safe: false, edits };
}

export function rewriteRun({ node }: Run, title: string, numbers: readonly number[]): Fix {
	return { title, safe: false, edits: [replaceValue(node, numberArrayText(node, numbers))] };
}
