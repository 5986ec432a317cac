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
	/** True for a text that is all on one line, with or without spaces. */
	readonly oneLine: boolean;
	/** How a container is written that the Spine editor would keep on one line. */
	readonly small: Readonly<Record<"object" | "array", Spacing>>;
}

/** `[ 1, 2 ]`, `[1, 2]`, or a line for each child, as `JSON.stringify` indents. */
export type Spacing = "padded" | "tight" | "broken";

export const EDITOR_LAYOUT: Layout = {
	indent: "",
	step: "\t",
	lineBreak: "\n",
	compact: false,
	oneLine: false,
	small: { object: "padded", array: "padded" },
};

/** The layout for a value that goes in the place of `node` or beside it, copied from the text around it. */
export function layoutBeside(node: JsonNode): Layout {
	const { source } = node;
	const { start } = node.fullSpan;
	// The node's own text is searched first: what comes before it may be another section, in another style.
	const nearby = `${source.slice(start, start + NEAR)}[]${source.slice(Math.max(start - NEAR, 0), start)}`;
	const object = spacingOf(SMALL_OBJECT, nearby) ?? EDITOR_LAYOUT.small.object;
	return {
		indent: indentAt(source, start),
		step: stepAbove(node),
		lineBreak: source.slice(source.lineEnd(0), source.lineStart(1)) || "\n",
		compact: isCompact(node),
		oneLine: isOnOneLine(node),
		small: { object, array: spacingOf(NUMBER_ARRAY, nearby) ?? object },
	};
}

/** The Spine editor keeps a container on one line when none is inside it, up to six members but any number of items. */
export function staysOnOneLine(kind: "object" | "array", length: number, holdsContainer: boolean): boolean {
	return !holdsContainer && (kind === "array" || length <= MOST_MEMBERS_ON_A_LINE);
}

const MOST_MEMBERS_ON_A_LINE = 6;

/** How far to look for a container to take after. */
const NEAR = 2_000;
// Each captures the white space after the opening bracket.
const SMALL_OBJECT = new RegExp(`\\{(\\s*)"(?:[^{}[\\],]*,){0,${MOST_MEMBERS_ON_A_LINE - 1}}[^{}[\\],]*\\}`);
const NUMBER_ARRAY = /:\s*\[(\s*)-?\d/;

function spacingOf(container: RegExp, text: string): Spacing | undefined {
	const gap = container.exec(text)?.[1];
	if (gap === undefined) return undefined;
	if (gap === "") return "tight";
	return /[\r\n]/.test(gap) ? "broken" : "padded";
}

function isOnOneLine(node: JsonNode): boolean {
	if (node.parent) return isOnOneLine(node.parent);
	return node.source.positionAt(node.start).line === node.source.positionAt(node.end).line;
}

function stepAbove(node: JsonNode): string {
	if (!node.parent) return EDITOR_LAYOUT.step;
	const [inner, outer] = [indentAt(node.source, node.fullSpan.start), indentAt(node.source, node.parent.start)];
	return inner.slice(outer.length) || stepAbove(node.parent);
}
