import { mapped } from "../base/mapped";
import { memoised } from "../base/memoised";
import { lastWhere } from "../base/numbers";
import { escapeSegment } from "../base/pointer";
import type { Span } from "../protocol/problem";
import type { SourceText } from "../text/source-text";
import { focusOn, keptItems } from "./kept-items";
import { readLooseToken } from "./loose-tokens";
import type { Placement } from "./placement";
import type { PlainMembers } from "./plain-members";
import { ARRAY, BOOLEAN, DAMAGED, ESCAPED, LARGE, NUMBERS, OBJECT, REPLACED, SHADOWED } from "./tape-layout";
import { spanOfNumbers, unpackedNumbers } from "./unpacked-numbers";

/** "invalid" stands where a value belongs and the text is none. */
export type JsonKind = "object" | "array" | "string" | "number" | "boolean" | "null" | "invalid";

/**
 * A value in a JSON document. Nodes are made on demand, so compare them with `is`. An edit elsewhere in the document
 * leaves a node valid, with its span moved along.
 */
export class JsonNode implements Span {
	readonly kind: JsonKind;

	constructor(
		private readonly placement: Placement,
		private readonly entry: number,
		/** Its parent when it was made. */
		private readonly owner: JsonNode | undefined,
		/** Its name in an object, or its index in an array. */
		readonly key: string | number,
		private readonly entryInOwner: number,
	) {
		this.kind = KINDS[placement.tape.kind(entry)] ?? "invalid";
	}

	get parent(): JsonNode | undefined {
		return this.owner?.current;
	}

	/** The same value in its newest scan. A container that gets a `Listing` has a new node, but its children keep theirs. */
	get current(): JsonNode {
		const { placement, entry } = this;
		const now = placement.tape.has(entry, REPLACED) && placement.replacement(entry);
		return now ? new JsonNode(now.placement, now.entry, this.owner, this.key, this.entryInOwner).current : this;
	}

	get name(): string {
		return typeof this.key === "string" ? this.key : String(this.key);
	}

	get start(): number {
		return this.placement.toDocument(this.placement.tape.start(this.entry));
	}

	get end(): number {
		return this.placement.toDocument(this.placement.tape.end(this.entry));
	}

	/** A member's name, with its quotes. */
	get nameSpan(): Span | undefined {
		const { parent } = this;
		if (!parent || typeof this.key !== "string") return undefined;
		const { placement } = parent;
		const start = placement.tape.nameStart(this.entryIn(parent));
		const end = endOfName(placement.tape.text, start, this.key);
		return { start: placement.toDocument(start), end: placement.toDocument(end) };
	}

	/** From a member's name, or an item's value, to the end of the value. */
	get fullSpan(): Span {
		return { start: this.nameSpan?.start ?? this.start, end: this.end };
	}

	get source(): SourceText {
		return this.placement.source;
	}

	/** As written. */
	get text(): string {
		return this.source.slice(this.start, this.end);
	}

	/** The names and indices that lead here from the root. */
	get path(): (string | number)[] {
		return this.owner ? [...this.owner.path, this.key] : [];
	}

	get pointer(): string {
		return this.owner ? `${this.owner.pointer}/${escapeSegment(this.name)}` : "";
	}

	/** True when a syntax error lies directly in this value, so that it may not be what its author meant. */
	get damaged(): boolean {
		return this.placement.tape.has(this.entry, DAMAGED);
	}

	get string(): string | undefined {
		if (this.kind !== "string") return undefined;
		const { tape } = this.placement;
		const start = tape.start(this.entry);
		if (tape.has(this.entry, ESCAPED)) return readLooseToken(tape.text, start).value;
		return tape.text.slice(start + 1, tape.end(this.entry) - 1);
	}

	get number(): number | undefined {
		return this.kind === "number" ? this.placement.tape.number(this.entry) : undefined;
	}

	get boolean(): boolean | undefined {
		const { tape } = this.placement;
		return tape.kind(this.entry) === BOOLEAN ? tape.text[tape.start(this.entry)] === "t" : undefined;
	}

	/** How many members or items it has. */
	get length(): number {
		const { tape } = this.placement;
		return tape.kind(this.entry) === NUMBERS ? tape.numberCount(this.entry) : tape.childCount(this.entry);
	}

	/** True for an object with a member that a later one of the same name hides. */
	get hidesMembers(): boolean {
		return this.kind === "object" && this.children(true).length > this.length;
	}

	/** True for an array with nothing but numbers in it, or nothing at all. */
	get isNumberArray(): boolean {
		const kind = this.placement.tape.kind(this.entry);
		return kind === NUMBERS || (kind === ARRAY && this.items().every((item) => item.kind === "number"));
	}

	/** False when neither this number nor any in this array reaches 1e9. It reads no digits. */
	get mayHoldLargeNumber(): boolean {
		const { tape } = this.placement;
		return tape.has(this.entry, LARGE) || tape.kind(this.entry) === ARRAY;
	}

	/** An array's items as numbers, with NaN for any that is none: all, or those from index `from` up to `to`. */
	numbers(from = 0, to = Number.POSITIVE_INFINITY): number[] {
		const { tape } = this.placement;
		if (tape.kind(this.entry) === NUMBERS) return tape.numbersOf(this.entry, from, to);
		return this.items()
			.slice(from, to)
			.map((item) => item.number ?? Number.NaN);
	}

	/** The first number of an array that is under `least` or over `most`. */
	itemOutside(least: number, most: number): JsonNode | undefined {
		const numbers = this.numbers();
		for (let index = 0; index < numbers.length; index++) {
			const value = numbers[index] ?? least;
			if (value < least || value > most) return this.item(index);
		}
		return undefined;
	}

	/** Of two members with one name the last counts, here and in `members`, as it does for `JSON.parse`. */
	member(name: string): JsonNode | undefined {
		const child = this.placement.tape.member(this.entry, name);
		return child < 0 ? undefined : this.child(child, name);
	}

	/** Whether it has such a member, without making a node for it. */
	has(name: string): boolean {
		return this.placement.tape.member(this.entry, name) >= 0;
	}

	/** A member's number, without making a node for it: `absent` when there is no such member, NaN when it is no number. */
	numberOr(name: string, absent: number): number {
		const { tape } = this.placement;
		const child = tape.member(this.entry, name);
		return child < 0 ? absent : tape.number(child);
	}

	/** None unless this is an object. */
	members(): JsonNode[] {
		return this.kind === "object" ? this.children() : [];
	}

	/** The members that are not plain. It makes no node for the others, which in a rig are nearly all. */
	membersOtherThan(plain: PlainMembers): readonly JsonNode[] {
		const { tape } = this.placement;
		if (this.kind !== "object") return NONE;
		let others: JsonNode[] | undefined;
		for (let child = this.entry + 1, end = tape.after(this.entry); child < end; child = tape.after(child)) {
			if (plain.includes(tape, child) || tape.has(child, SHADOWED)) continue;
			const member = this.child(child, tape.name(child));
			if (others) others.push(member);
			else others = [member];
		}
		return others ?? NONE;
	}

	/** The items, but for the objects with none but plain members. It makes no node for those. */
	itemsOtherThan(plain: PlainMembers): readonly JsonNode[] {
		const { tape } = this.placement;
		if (tape.kind(this.entry) !== ARRAY) return this.items();
		let others: JsonNode[] | undefined;
		for (let child = this.entry + 1, index = 0, end = tape.after(this.entry); child < end; index++) {
			if (!plain.fill(tape, child)) {
				others ??= [];
				others.push(this.child(child, index));
			}
			child = tape.after(child);
		}
		return others ?? NONE;
	}

	/** None unless this is an array. */
	items(): JsonNode[] {
		return this.kind === "object" ? [] : this.children();
	}

	/**
	 * As `items().map(read)`, for a `read` that looks at nothing but its item. In a long array that is being edited, the
	 * results for the items that no edit has touched are the same objects as last time.
	 */
	mapItems<Result>(read: (item: JsonNode, index: number) => Result): Result[] {
		const focus = focusOn(this.placement, this.entry, this.owner);
		if (!focus) return mapped(this.items(), read);
		return keptItems(focus, this.placement, this.entry, read, (entry, index) => read(this.child(entry, index), index));
	}

	/** Whether `mapItems` keeps its results. */
	get keepsItems(): boolean {
		return focusOn(this.placement, this.entry, this.owner) !== undefined;
	}

	item(index: number): JsonNode | undefined {
		const { tape } = this.placement;
		if (tape.kind(this.entry) !== NUMBERS) {
			const end = tape.kind(this.entry) === ARRAY && Number.isInteger(index) && index >= 0 ? tape.after(this.entry) : 0;
			let child = this.entry + 1;
			for (let skipped = 0; skipped < index && child < end; skipped++) child = tape.after(child);
			return child < end ? this.child(child, index) : undefined;
		}
		return index >= 0 && index < this.length
			? new JsonNode(unpackedNumbers(this.placement, this.entry), index, this, index, index)
			: undefined;
	}

	/** As much of the items from `from` up to `to` as the array has. */
	spanOfItems(from: number, to: number): Span | undefined {
		const [first, last] = [Math.max(from, 0), Math.min(to, this.length) - 1];
		if (!Number.isInteger(first) || !Number.isInteger(last) || first > last) return undefined;
		if (this.placement.tape.kind(this.entry) === NUMBERS) return spanOfNumbers(this.placement, this.entry, first, last);
		const [head, tail] = [this.item(first), this.item(last)];
		return head && tail && { start: head.start, end: tail.end };
	}

	/** Members or items. With `all`, also the members that a later one of the same name hides. */
	children(all = false): JsonNode[] {
		const { tape } = this.placement;
		const kind = tape.kind(this.entry);
		if (kind === NUMBERS) {
			const unpacked = unpackedNumbers(this.placement, this.entry);
			return Array.from({ length: this.length }, (_, index) => new JsonNode(unpacked, index, this, index, index));
		}
		// An array that grows takes room for 17 items at once, and most containers have two or three.
		const children = new Array<JsonNode>(this.length);
		let index = 0;
		for (let child = this.entry + 1, end = tape.after(this.entry); child < end; child = tape.after(child)) {
			if (tape.has(child, SHADOWED) && !(all && tape.hasName(child))) continue;
			children[index] = this.child(child, kind === OBJECT ? tape.name(child) : index);
			index++;
		}
		return children;
	}

	/** The member or item that `position` is in or touches, a member's name included. */
	childAt(position: number): JsonNode | undefined {
		const packed = this.placement.tape.kind(this.entry) === NUMBERS;
		const placement = packed ? unpackedNumbers(this.placement, this.entry) : this.placement;
		const { tape } = placement;
		const entries = packed ? undefined : tape.childEntries(this.entry);
		const entryAt = (index: number): number => entries?.[index] ?? index;
		const startAt = (index: number): number => placement.toDocument(tape.fullStart(entryAt(index)));
		const index = lastWhere(entries?.length ?? tape.length, (at) => startAt(at) <= position);
		const found = entryAt(index);
		if (found < 0 || placement.toDocument(tape.end(found)) < position) return undefined;
		if (packed) return this.item(index);
		if (this.kind === "array") return this.child(found, index);
		return tape.hasName(found) ? this.child(found, tape.name(found)) : undefined;
	}

	/** The member or item after this one, hidden or not. */
	get next(): JsonNode | undefined {
		const { parent, key } = this;
		if (!parent) return undefined;
		if (typeof key === "number") return parent.item(key + 1);
		const { tape } = parent.placement;
		const entry = tape.after(this.entryIn(parent));
		return entry < tape.after(parent.entry) && tape.hasName(entry) ? parent.child(entry, tape.name(entry)) : undefined;
	}

	is(other: JsonNode | undefined): boolean {
		return other !== undefined && this.entry === other.entry && this.placement === other.placement;
	}

	/** Whether `other` is this node or lies inside it. */
	contains(other: JsonNode | undefined): boolean {
		return other !== undefined && (this.is(other) || this.contains(other.parent));
	}

	private child(entry: number, key: string | number): JsonNode {
		const child = new JsonNode(this.placement, entry, this, key, entry);
		return this.placement.tape.has(entry, REPLACED) ? child.current : child;
	}

	private entryIn(parent: JsonNode): number {
		return (parent === this.owner ? this : (parent.childAt(this.start) ?? this)).entryInOwner;
	}
}

/** For the nodes that last from one keystroke to the next, as a finding's does. */
export const pointerOf = memoised((node: JsonNode) => node.pointer);

const KINDS: readonly JsonKind[] = ["object", "array", "array", "string", "number", "boolean", "null", "invalid"];
const NONE: readonly never[] = [];

function endOfName(text: string, start: number, name: string): number {
	const end = start + name.length + 2;
	const isPlain = text[start] === '"' && text[end - 1] === '"' && text.startsWith(name, start + 1);
	return isPlain ? end : readLooseToken(text, start).end;
}
