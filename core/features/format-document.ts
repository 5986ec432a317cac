import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { EDITOR_LAYOUT, layoutBeside, staysOnOneLine } from "../json/print-layout";
import type { Refusal } from "../protocol/intents";
import type { Span, TextEdit } from "../protocol/problem";
import { fixFirst } from "../refactor/broken-at";
import { applyEdits } from "../text/apply-edits";

/**
 * The edits that give a text, or a stretch of it, the Spine editor's layout. They change nothing but the white space
 * between tokens, and there are none for a text with syntax errors, whose tokens are a guess.
 */
export function formatDocument(json: JsonDocument, within: Span = { start: 0, end: json.source.length }): TextEdit[] {
	if (json.errors.some(hidesTokens)) return [];
	const text = json.source.toString();
	const formatter = new Formatter(text, layoutBeside(json.root).lineBreak, within);
	formatter.value(json.root, "");
	return formatter.finish();
}

/** A whole text in that layout, or the syntax error that stands in the way. */
export function formatText(text: string): { readonly text: string } | Refusal {
	const json = new JsonDocument(text);
	const fault = json.errors.find(hidesTokens);
	return fault ? fixFirst({ json }, fault, fault.message) : { text: applyEdits(text, formatDocument(json)) };
}

function hidesTokens({ kind }: JsonDocument["errors"][number]): boolean {
	return kind !== "comment" && kind !== "byte-order-mark";
}

/** Editors take seconds over very many small edits, and no time over one large one. */
const MOST_EDITS = 5_000;
const COMMENT_OR_MARK = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|[,:]/g;

class Formatter {
	private edits: TextEdit[] = [];
	/** The new text up to `copied`. The edits of a large file would take twenty times its size, so they are applied early. */
	private readonly laidOut: string[] = [];
	private copied = 0;

	constructor(
		private readonly text: string,
		private readonly lineBreak: string,
		private readonly within: Span,
	) {}

	value(node: JsonNode, indent: string): void {
		const { kind, start, end } = node;
		if ((kind !== "object" && kind !== "array") || end < this.within.start || start > this.within.end) return;
		const numbers = node.isNumberArray ? this.text.slice(start + 1, end - 1).trim() : "";
		if (numbers !== "" && !numbers.includes("/")) this.put(start, end, `[ ${numbers.replace(/\s*,\s*/g, ", ")} ]`);
		else this.container(node, kind, indent);
	}

	finish(): TextEdit[] {
		if (this.laidOut.length === 0) return this.edits;
		this.applyUpTo(this.text.length);
		return [{ start: 0, end: this.text.length, text: this.laidOut.join("") }];
	}

	private container(node: JsonNode, kind: "object" | "array", indent: string): void {
		const children = node.children(true);
		const names = children.map((child) => child.nameSpan);
		// The gap before each child, and last the one before the closing bracket.
		const gaps = [...children, undefined].map((child, index) => ({
			start: children[index - 1]?.end ?? node.start + 1,
			end: names[index]?.start ?? child?.start ?? node.end - 1,
		}));
		const hasComment = gaps.some(({ start, end }) => this.text.slice(start, end).includes("/"));
		const holdsContainer = children.some((child) => child.kind === "object" || child.kind === "array");
		const onOneLine = staysOnOneLine(kind, children.length, holdsContainer) && !(hasComment && kind === "object");
		// The editor does not indent the members of the root.
		const inner = node.parent ? indent + EDITOR_LAYOUT.step : indent;
		const padding = children.length > 0 ? " " : "";

		for (const [index, gap] of gaps.entries()) {
			const [child, name] = [children[index], names[index]];
			const space = onOneLine ? padding : this.lineBreak + (child ? inner : indent);
			this.gap(gap, child && index > 0 ? "," : "", space, inner);
			if (child && name) this.gap({ start: name.end, end: child.start }, ":", " ", inner);
			if (child) this.value(child, inner);
		}
	}

	/** Makes a gap its `mark` and then `space`. A comment in it stays at the end of its line, or on a line of its own. */
	private gap({ start, end }: Span, mark: string, space: string, indent: string): void {
		const old = this.text.slice(start, end);
		if (!old.includes("/")) {
			this.put(start, end, mark + space);
			return;
		}
		let laidOut = "";
		let copied = 0;
		const breaksLine = (until: number): boolean => /[\r\n]/.test(old.slice(copied, until));
		for (const { 0: token, index } of old.matchAll(COMMENT_OR_MARK)) {
			if (breaksLine(index)) laidOut += this.lineBreak + indent;
			else if (token !== mark) laidOut += " ";
			laidOut += token;
			copied = index + token.length;
		}
		const needsBreak = breaksLine(old.length) && !space.startsWith(this.lineBreak);
		this.put(start, end, laidOut + (needsBreak ? this.lineBreak + indent : space));
	}

	private put(start: number, end: number, text: string): void {
		const isAskedFor = start >= this.within.start && end <= this.within.end;
		if (isAskedFor && this.text.slice(start, end) !== text) this.edits.push({ start, end, text });
		if (this.edits.length > MOST_EDITS) this.applyUpTo(end);
	}

	private applyUpTo(end: number): void {
		this.laidOut.push(applyEdits(this.text.slice(this.copied, end), this.edits, this.copied));
		this.edits = [];
		this.copied = end;
	}
}
