import { pointerSegments } from "../base/pointer";
import type { Span, TextEdit } from "../protocol/problem";
import { SourceText } from "../text/source-text";
import { JsonNode, type Placement } from "./json-node";
import { type Scan, scanJson, scanSection } from "./scanner";
import type { RepeatedMember, SyntaxFault } from "./syntax-fault";
import { ARRAY, REPLACED } from "./tape";

/**
 * JSON text and its values, whatever state the text is in.
 *
 * A section is a container two levels down: an animation, a skin, a bone. An edit inside one scans that section again
 * and nothing else. The first scan stays as it is, and its positions are shifted when they are read.
 */
export class JsonDocument {
	readonly source: SourceText;
	/** Dropped by an edit that no section contains, and made again when next read, so a burst of such edits costs one scan. */
	private whole: { readonly scan: Scan; readonly placement: Placement } | undefined;
	/** By the entry of the first scan that each replaces. */
	private readonly sections = new Map<number, Section>();
	private knownErrors: readonly SyntaxFault[] | undefined;

	constructor(text: string) {
		this.source = new SourceText(text);
	}

	get root(): JsonNode {
		return new JsonNode(this.placement, 0, undefined, 0, 0);
	}

	/** Syntax errors, in the order of the text. */
	get errors(): readonly SyntaxFault[] {
		this.knownErrors ??= this.collect(
			(scan) => scan.faults,
			(fault) => fault.start,
			movedFault,
		).sort((a, b) => a.start - b.start);
		return this.knownErrors;
	}

	/** True when a syntax error leaves it uncertain where some value starts or ends, or what it belongs to. */
	get structureInDoubt(): boolean {
		return this.errors.some(({ confined }) => !confined);
	}

	/** When false, some values may have been read as part of the wrong container. */
	get bracketsMatch(): boolean {
		return this.scan.bracketsMatch;
	}

	get repeatedMembers(): RepeatedMember[] {
		return this.collect(
			(scan) => scan.repeats,
			(repeat) => repeat.earlier.start,
			({ name, earlier, later }, place) => ({
				name,
				earlier: movedSpan(earlier, place),
				later: movedSpan(later, place),
			}),
		).sort((a, b) => a.earlier.start - b.earlier.start);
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

	/** Gives the one section that changed, whose old nodes are now stale; or nothing, when all nodes are. */
	edit(edit: TextEdit): JsonNode | undefined {
		const section = this.whole?.scan.guessed === false ? this.sectionAround(edit) : undefined;
		const span = section && this.spanOf(section.entry);
		this.source.replace(edit);
		this.knownErrors = undefined;
		if (section && span && (this.sections.size < MOST_SECTIONS || this.sections.has(section.entry))) {
			const end = span.end + edit.text.length - (edit.end - edit.start);
			const scan = scanSection(this.source.slice(span.start, end), section.depth);
			if (scan) {
				this.replaceSection(section.entry, scan);
				let node: JsonNode | undefined = this.root;
				for (let depth = 0; depth < section.depth; depth++) node = node?.childAt(span.start);
				return node;
			}
		}
		this.sections.clear();
		this.whole = undefined;
		return undefined;
	}

	private get scan(): Scan {
		return this.scanned().scan;
	}

	private get placement(): Placement {
		return this.scanned().placement;
	}

	private scanned(): NonNullable<JsonDocument["whole"]> {
		if (this.whole) return this.whole;
		const scan = scanJson(this.source.toString());
		const placement: Placement = {
			tape: scan.tape,
			source: this.source,
			toDocument: (position) => this.shifted(position),
			replacement: (entry) => this.sections.get(entry)?.placement,
		};
		this.whole = { scan, placement };
		return this.whole;
	}

	private replaceSection(entry: number, scan: Scan): void {
		const { tape } = this.scan;
		const original = { start: tape.start(entry), end: tape.end(entry) };
		const placement: Placement = {
			tape: scan.tape,
			source: this.source,
			toDocument: (position) => this.shifted(original.start) + position,
			replacement: () => undefined,
		};
		const growth = scan.tape.text.length - (original.end - original.start);
		for (const inner of this.sections.keys())
			if (inner > entry && inner < tape.after(entry)) this.sections.delete(inner);
		tape.mark(entry, REPLACED);
		this.sections.set(entry, { original, growth, scan, placement });
	}

	/** Where a position of the first scan is now. */
	private shifted(position: number): number {
		let shifted = position;
		if (this.sections.size === 0) return shifted;
		for (const { original, growth } of this.sections.values()) if (original.end <= position) shifted += growth;
		return shifted;
	}

	private spanOf(entry: number): Span {
		return { start: this.shifted(this.scan.tape.start(entry)), end: this.shifted(this.scan.tape.end(entry)) };
	}

	/** The section that has the whole edit between its brackets. */
	private sectionAround(edit: TextEdit): { readonly entry: number; readonly depth: number } | undefined {
		const { tape } = this.scan;
		let section: { entry: number; depth: number } | undefined;
		for (let entry = 0, depth = 1; ; depth++) {
			const end = tape.after(entry);
			for (entry++; entry < end && this.shifted(tape.end(entry)) <= edit.end; ) entry = tape.after(entry);
			if (entry >= end || tape.kind(entry) > ARRAY || this.shifted(tape.start(entry)) >= edit.start) return section;
			if (depth < SECTION_DEPTH) continue;
			section = { entry, depth };
			if (tape.has(entry, REPLACED) || tape.end(entry) - tape.start(entry) <= LARGE_SECTION) return section;
		}
	}

	/** Gathers something that each scan lists, leaving out what the first scan found in sections since replaced. */
	private collect<T>(
		listOf: (scan: Scan) => readonly T[],
		positionOf: (item: T) => number,
		moved: (item: T, place: Placement["toDocument"]) => T,
	): T[] {
		const sections = [...this.sections.values()];
		const isCurrent = (position: number): boolean =>
			sections.every(({ original }) => position <= original.start || position >= original.end);
		return [
			...listOf(this.scan)
				.filter((item) => isCurrent(positionOf(item)))
				.map((item) => moved(item, this.placement.toDocument)),
			...sections.flatMap(({ scan, placement }) => listOf(scan).map((item) => moved(item, placement.toDocument))),
		];
	}
}

const SECTION_DEPTH = 2;
/** In a section longer than this, the containers inside it are sections too. */
export const LARGE_SECTION = 100_000;
/** Reading a position costs a step for each replaced section, so past this many the whole text is scanned again. */
const MOST_SECTIONS = 64;

interface Section {
	/** In the first scan. */
	readonly original: Span;
	readonly growth: number;
	readonly scan: Scan;
	readonly placement: Placement;
}

function movedSpan<T extends Span>(span: T, place: Placement["toDocument"]): T {
	return { ...span, start: place(span.start), end: place(span.end) };
}

function movedFault(fault: SyntaxFault, place: Placement["toDocument"]): SyntaxFault {
	const start = place(fault.start);
	const moved = { ...fault, start, end: start + fault.end - fault.start };
	return fault.repair ? { ...moved, repair: { ...fault.repair, edit: movedSpan(fault.repair.edit, place) } } : moved;
}
