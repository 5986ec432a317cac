import { indentAt, isCompact } from "./edits";
import type { JsonNode } from "./json-node";

/** The white space that printed JSON is made with. */
export interface Layout {
	/** What starts the line that the value starts on. */
	readonly indent: string;
	/** One level of indentation. */
	readonly step: string;
	readonly lineBreak: string;
	/** True for no white space at all. */
	readonly compact: boolean;
}

export const EDITOR_LAYOUT: Layout = { indent: "", step: "\t", lineBreak: "\n", compact: false };

/** The layout for a value that goes in the place of `node` or beside it, copied from the text around it. */
export function layoutBeside(node: JsonNode): Layout {
	const { source } = node;
	return {
		indent: indentAt(source, node.fullSpan.start),
		step: stepAbove(node),
		lineBreak: source.slice(source.lineEnd(0), source.lineStart(1)) || "\n",
		compact: isCompact(node),
	};
}

/** The Spine editor keeps a container on one line when none is inside it, up to six members but any number of items. */
export function staysOnOneLine(kind: "object" | "array", length: number, holdsContainer: boolean): boolean {
	return !holdsContainer && (kind === "array" || length <= MOST_MEMBERS_ON_A_LINE);
}

const MOST_MEMBERS_ON_A_LINE = 6;

function stepAbove(node: JsonNode): string {
	if (!node.parent) return EDITOR_LAYOUT.step;
	const [inner, outer] = [indentAt(node.source, node.fullSpan.start), indentAt(node.source, node.parent.start)];
	return inner.slice(outer.length) || stepAbove(node.parent);
}
