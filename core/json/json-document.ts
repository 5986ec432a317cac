import { pointerSegments } from "../base/pointer";
import type { Span, TextEdit } from "../protocol/problem";
import { SourceText } from "../text/source-text";
import { JsonNode } from "./json-node";
import { moveFocus } from "./kept-items";
import { PlacedScan } from "./placed-scan";
import type { Placement } from "./placement";
import { scanJson } from "./scanner";
import type { RepeatedMember, SyntaxFault } from "./syntax-fault";

/**
 * JSON text and its values, whatever state the text is in.
 *
 * An edit scans the section around it again, and nothing else. A section is mostly a container two levels down: an
 * animation, a skin, a bone. An edit between two of those, or in the name of one, scans their list or map without the others.
 */
export class JsonDocument {
	readonly source: SourceText;
	/** Dropped by an edit that no section contains, and made again when next read, so a burst of such edits costs one scan. */
	private whole: PlacedScan | undefined = undefined;
	private knownErrors: readonly SyntaxFault[] | undefined = undefined;

	constructor(text: string) {
		this.source = new SourceText(text);
	}

	get root(): JsonNode {
		return new JsonNode(this.scanned, 0, undefined, 0, 0).current;
	}

	/** Syntax errors, in the order of the text. */
	get errors(): readonly SyntaxFault[] {
		this.knownErrors ??= this.scanned
			.collect(
				(scan) => scan.faults,
				(fault) => fault.start,
				movedFault,
			)
			.sort((a, b) => a.start - b.start);
		return this.knownErrors;
	}

	/** True when a syntax error leaves it uncertain where some value starts or ends, or what it belongs to. */
	get structureInDoubt(): boolean {
		return this.errors.some(({ confined }) => !confined);
	}

	/** When false, some values may have been read as part of the wrong container. */
	get bracketsMatch(): boolean {
		return this.scanned.scan.bracketsMatch;
	}

	get repeatedMembers(): RepeatedMember[] {
		return this.scanned
			.collect(
				(scan) => scan.repeats,
				(repeat) => repeat.earlier.start,
				({ name, earlier, later }, place) => ({
					name,
					earlier: movedSpan(earlier, place),
					later: movedSpan(later, place),
				}),
			)
			.sort((a, b) => a.earlier.start - b.earlier.start);
	}

	/** The innermost value that `position` is in or touches. A member's name counts as part of it. */
	nodeAt(position: number): JsonNode {
		let node = this.root;
		for (let child = node.childAt(position); child; child = node.childAt(position)) node = child;
		return node;
	}

	resolve(pointer: string): JsonNode | undefined {
		let node: JsonNode | undefined = this.root;
		for (const segment of pointerSegments(pointer)) {
			node = node?.kind === "array" && /^\d+$/.test(segment) ? node.item(Number(segment)) : node?.member(segment);
		}
		return node;
	}

	/**
	 * Gives the one container that was scanned again; or nothing, when all nodes are stale. An old node inside it is still good
	 * if the node now at its pointer `is` it.
	 */
	edit(edit: TextEdit): JsonNode | undefined {
		this.source.replace(edit);
		this.knownErrors = undefined;
		const section = this.whole?.takeEdit(edit);
		if (!section) {
			this.whole = undefined;
			return undefined;
		}
		let node: JsonNode | undefined = this.root;
		let list: JsonNode | undefined;
		for (let depth = 0; depth < section.depth; depth++) {
			node = node?.childAt(section.start);
			if (node?.kind === "array") list ??= node;
		}
		moveFocus(this.source, list?.parent?.pointer ?? "");
		return node;
	}

	private get scanned(): PlacedScan {
		this.whole ??= new PlacedScan(scanJson(this.source.toString()), this.source);
		return this.whole;
	}
}

function movedSpan<T extends Span>(span: T, place: Placement["toDocument"]): T {
	return { ...span, start: place(span.start), end: place(span.end) };
}

function movedFault(fault: SyntaxFault, place: Placement["toDocument"]): SyntaxFault {
	const start = place(fault.start);
	const moved = { ...fault, start, end: start + fault.end - fault.start };
	return fault.repair ? { ...moved, repair: { ...fault.repair, edit: movedSpan(fault.repair.edit, place) } } : moved;
}
