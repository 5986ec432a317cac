import type { Span } from "../protocol/problem";
import { skipSpaceBytes } from "./ascii-view";
import { CLOSE_CURLY, CLOSE_SQUARE, COLON, COMMA, OPEN_CURLY, OPEN_SQUARE } from "./characters";
import { Lexer } from "./lexer";
import { MAX_DEPTH } from "./punctuation-faults";
import type { RepeatedMember, SyntaxFault } from "./syntax-fault";
import type { Tape } from "./tape";
import { ARRAY, NAME_SHIFT, OBJECT, SHADOWED } from "./tape-layout";

export const NO_NAME = -1;

/** The part of the scanner that reads JSON as programs write it, and so has no faults to look for. */
export abstract class PlainScanner {
	protected readonly lexer: Lexer;
	protected readonly tape: Tape;
	protected readonly repeats: RepeatedMember[] = [];
	/** The entries of the containers that are open, outermost first. */
	protected readonly open = new Int32Array(MAX_DEPTH);
	protected depth = 0;
	/** Whether a comma or a closer must come next. */
	protected afterValue = false;
	protected lastEnd = 0;
	/** By name id, the member with that name that was met last on closing an object, and that object. */
	private readonly lastWithName: number[] = [];
	private readonly lastOwner: number[] = [];

	constructor(
		protected readonly text: string,
		protected readonly baseDepth: number,
	) {
		this.lexer = new Lexer(text, (found) => this.report(found));
		this.tape = this.lexer.tape;
	}

	protected abstract report(found: SyntaxFault): void;

	/** Takes closers, and elements with the comma before them, up to the first that is out of the ordinary. */
	protected takeWhatIsPlain(): void {
		const { lexer, tape } = this;
		const { bytes } = lexer;
		const start = lexer.at;
		let taken = start;
		let { afterValue } = this;
		let inObject = tape.kind(this.top) === OBJECT;
		for (;;) {
			let at = skipSpaceBytes(bytes, taken);
			if (bytes[at] === (inObject ? CLOSE_CURLY : CLOSE_SQUARE)) {
				taken = at + 1;
				afterValue = true;
				this.close(taken);
				if (this.depth === 0) break;
				inObject = tape.kind(this.top) === OBJECT;
				continue;
			}
			if (afterValue) {
				if (bytes[at] !== COMMA) break;
				at = skipSpaceBytes(bytes, at + 1);
			}
			let head = 0;
			let nameStart = NO_NAME;
			if (inObject) {
				const id = lexer.plainName(at);
				if (id < 0 || bytes[lexer.at] !== COLON) break;
				head = id << NAME_SHIFT;
				nameStart = at;
				at = skipSpaceBytes(bytes, lexer.at + 1);
			}
			const code = bytes[at];
			const kind = code === OPEN_CURLY ? -1 : code === OPEN_SQUARE ? lexer.numberArray(at) : lexer.plainScalar(at);
			if (kind >= 0) {
				taken = lexer.at;
				afterValue = true;
				tape.push(head | kind, nameStart, at, taken, lexer.extent);
			} else if ((code === OPEN_CURLY || code === OPEN_SQUARE) && this.baseDepth + this.depth < MAX_DEPTH) {
				taken = at + 1;
				afterValue = false;
				inObject = code === OPEN_CURLY;
				this.open[this.depth++] = tape.push(head | (inObject ? OBJECT : ARRAY), nameStart, at, taken, 0);
			} else break;
		}
		lexer.at = taken;
		this.afterValue = afterValue;
		if (taken > start) this.lastEnd = taken;
	}

	protected get top(): number {
		return this.open[this.depth - 1] ?? 0;
	}

	protected close(end: number): void {
		const entry = this.open[--this.depth] ?? 0;
		this.tape.close(entry, end);
		if (this.tape.mayRepeatNames(entry)) this.shadowRepeatedMembers(entry);
	}

	/** `JSON.parse` keeps the last of two members with one name. */
	private shadowRepeatedMembers(object: number): void {
		const { tape, lastOwner, lastWithName } = this;
		while (lastOwner.length < tape.names.length) {
			lastOwner.push(-1);
			lastWithName.push(-1);
		}
		for (let member = object + 1; member < tape.length; member = tape.after(member)) {
			if (tape.has(member, SHADOWED)) continue;
			const id = tape.nameId(member);
			if (lastOwner[id] === object) {
				const earlier = lastWithName[id] ?? member;
				tape.mark(earlier, SHADOWED);
				const spanOf = (entry: number): Span => ({ start: tape.nameStart(entry), end: tape.end(entry) });
				this.repeats.push({ name: tape.name(member), earlier: spanOf(earlier), later: spanOf(member) });
			}
			lastOwner[id] = object;
			lastWithName[id] = member;
		}
	}
}
