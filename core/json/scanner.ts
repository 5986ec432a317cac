import { BracketGuide, type OpenContainer } from "./bracket-guide";
import { BYTE_ORDER_MARK, CLOSE_CURLY, CLOSE_SQUARE, COLON, COMMA, MINUS, OPEN_CURLY, OPEN_SQUARE } from "./characters";
import { keepShapeOf } from "./keep-shape-of";
import { Lexer } from "./lexer";
import { NameTable } from "./name-table";
import { PlainScanner } from "./plain-scanner";
import * as fault from "./punctuation-faults";
import { END, isDigit } from "./read-characters";
import { RepeatFinder } from "./repeat-finder";
import type { RepeatedMember, SyntaxFault } from "./syntax-fault";
import { Tape } from "./tape";
import { ARRAY, DAMAGED, INVALID, MAX_DEPTH, NAME_SHIFT, NO_NAME, OBJECT, SHADOWED } from "./tape-layout";
import { decimalComma } from "./word-faults";

export interface Scan {
	readonly tape: Tape;
	readonly faults: readonly SyntaxFault[];
	readonly repeats: readonly RepeatedMember[];
	/** True when recovery had to guess at brackets or quotes, so that no part can be trusted to scan the same alone. */
	readonly guessed: boolean;
	/** True when it might be read differently inside a longer text. */
	readonly isOpenEnded: boolean;
	/** When false, some values may have been read as part of the wrong container. */
	readonly bracketsMatch: boolean;
}

/** Scans any text at all. The tape always holds a root value. */
export function scanJson(text: string): Scan {
	const scan = new Scanner(text, 0).scan();
	return scan.bracketsMatch ? scan : new Scanner(text, 0, new BracketGuide(text)).scan();
}

/** Scans a container cut out of a document at `depth`, unless it might scan differently in its place. */
export function scanSection(text: string, depth: number): Scan | undefined {
	const scan = new Scanner(text, depth).scan();
	return !scan.isOpenEnded && scan.tape.end(0) === text.length ? scan : undefined;
}

/** Past this, the text is not JSON with mistakes in it. */
const MAX_FAULTS = 200_000;
const NO_COMMA = -1;

/**
 * Steps through the containers that have a fault in them, and leaves the others to the `PlainScanner`. It is not
 * recursive, so that no nesting can overflow the stack. With no guide, it stops at the first unmatched bracket.
 */
class Scanner {
	private readonly lexer: Lexer;
	private readonly tape: Tape;
	private readonly plain: PlainScanner;
	private readonly repeats: RepeatFinder;
	/** The entries of the containers that are open, outermost first. */
	private readonly open: number[] = [];
	/** Whether a comma or a closer must come next. */
	private afterValue = false;
	private lastEnd = 0;
	private bracketsMatch = true;
	private readonly faults: SyntaxFault[] = [];
	private stopped = false;
	/** The comma since the last value. */
	private comma = NO_COMMA;

	constructor(
		private readonly text: string,
		private readonly baseDepth: number,
		private readonly guide?: BracketGuide,
	) {
		const names = new NameTable();
		this.lexer = new Lexer(text, names, (found) => this.report(found));
		this.tape = new Tape(text, names.names);
		this.plain = new PlainScanner(this.tape, names);
		this.repeats = new RepeatFinder(this.tape);
	}

	scan(): Scan {
		const { lexer } = this;
		if (this.text.charCodeAt(0) === BYTE_ORDER_MARK) {
			this.report(fault.byteOrderMark());
			lexer.at = 1;
		}
		const isSurrounded = this.guide !== undefined && this.skipLeadingText();
		if (this.guide?.startsMidway(this.nextToken)) this.lostBeginning();
		else this.value(NO_NAME);
		while (this.depth > 0 && !this.stopped) this.step();
		if (!this.stopped && lexer.peek() !== END) {
			this.report(
				isSurrounded && !this.text.includes('"', lexer.at)
					? fault.surroundingText(lexer.at, this.text.length)
					: fault.malformed(lexer.at, "Expected the end of the file: the root value has ended."),
			);
			this.bracketsMatch = false;
		}
		while (this.depth > 0) this.abandon(this.text.length);
		const guessed = this.stopped || lexer.guessed || this.guide !== undefined;
		return {
			tape: this.tape,
			faults: this.faults,
			repeats: this.repeats.found,
			guessed,
			isOpenEnded: this.stopped || lexer.isOpenEnded,
			bracketsMatch: this.bracketsMatch && !this.guide,
		};
	}

	/** Steps over what a log, a chat or a script left before the first brace. */
	private skipLeadingText(): boolean {
		const start = this.nextToken;
		const end = this.text.indexOf("{", start);
		const text = this.text.slice(start, end);
		// A brace inside a document follows a name or an open list, and does not start a line at the margin.
		const followsName = text.endsWith("\n") ? /"\s*:$/.test(text.trimEnd()) : /"\s*:|:[ \t]*$/.test(text);
		if (end <= start || followsName || text.lastIndexOf("[") > text.lastIndexOf("]")) return false;
		this.report(fault.surroundingText(start, end));
		this.lexer.at = end;
		return true;
	}

	private lostBeginning(): void {
		const { at } = this.lexer;
		this.report(fault.malformed(at, 'The file does not start with "{". Its beginning may be lost, so it is not read.'));
		this.tape.push(INVALID | DAMAGED, at, this.text.length);
		this.stopped = true;
	}

	/** Takes the next comma, closer or element of the innermost container. */
	private step(): void {
		const { lexer } = this;
		const code = lexer.peek();
		if (code === COMMA) {
			if (!this.afterValue) this.damage(fault.spareComma(lexer.at));
			this.afterValue = false;
			this.comma = lexer.at++;
		} else if (code === END) this.endOfText();
		else if (this.guide?.takeMissingCloser(this.innermost(), lexer.at)) this.supplyCloser();
		else if (code === CLOSE_CURLY) this.closer(OBJECT);
		else if (code === CLOSE_SQUARE) this.closer(ARRAY);
		else if (code === COLON) this.damage(fault.malformed(lexer.at++, "This colon follows no name."));
		else {
			if (this.afterValue && !this.tape.has(this.top, DAMAGED)) this.report(fault.missingComma(lexer.at, this.lastEnd));
			if (this.tape.kind(this.top) === OBJECT) this.member(code);
			else this.value(NO_NAME);
		}
	}

	private member(code: number): void {
		const { lexer } = this;
		const start = lexer.at;
		if (code === OPEN_CURLY || code === OPEN_SQUARE || code === MINUS || isDigit(code)) {
			this.namelessValue();
			return;
		}
		const head = lexer.name() << NAME_SHIFT;
		this.lastEnd = lexer.at;
		if (lexer.peek() === COLON) this.lastEnd = ++lexer.at;
		else this.damage(fault.missingColon(this.lastEnd));
		const entry = this.tape.length;
		this.value(head);
		this.tape.placeName(entry, start);
	}

	private namelessValue(): void {
		const { lexer } = this;
		const fraction = decimalComma(this.text, lexer.at);
		if (!fraction) {
			this.damage(fault.malformed(lexer.at, "Expected a member's name in double quotes before this value."));
			this.value(SHADOWED);
			return;
		}
		this.report(fraction);
		this.tape.mark(this.top, DAMAGED);
		lexer.at = fraction.end;
		this.lastEnd = fraction.end;
		this.comma = NO_COMMA;
		this.afterValue = true;
	}

	private value(head: number): void {
		const { lexer, tape } = this;
		const code = lexer.peek();
		const start = lexer.at;
		this.comma = NO_COMMA;
		this.afterValue = true;
		if (code === OPEN_CURLY || code === OPEN_SQUARE) {
			// While a bracket is missing or spare, a container may only seem to end where it does.
			const depth = this.guide?.isSettled === false ? MAX_DEPTH : this.baseDepth + this.depth;
			const end = this.plain.takeContainer(head, start, depth);
			if (end) lexer.at = end;
			else this.opener(head | (code === OPEN_CURLY ? OBJECT : ARRAY), start + 1);
		} else if (code === COMMA || code === CLOSE_CURLY || code === CLOSE_SQUARE || code === END) {
			this.damage(fault.malformed(Math.max(this.lastEnd - 1, 0), "Expected a value."));
			tape.push(head | INVALID | DAMAGED, this.lastEnd, this.lastEnd);
			return;
		} else if (this.guide?.takeMissingOpener(start)) {
			this.report(fault.missingOpener(start));
			this.opener(head | OBJECT, start);
		} else {
			const kind = lexer.scalar();
			tape.push(head | kind, start, lexer.at);
		}
		this.lastEnd = lexer.at;
	}

	private opener(head: number, end: number): void {
		const start = this.lexer.at;
		if (this.baseDepth + this.depth === MAX_DEPTH) {
			this.report(fault.tooDeep(start));
			this.stopped = true;
			return;
		}
		this.open.push(this.tape.push(head, start, end));
		this.lexer.at = end;
		this.afterValue = false;
	}

	private closer(kind: number): void {
		const { lexer, guide } = this;
		const at = lexer.at++;
		const expected = this.tape.kind(this.top);
		if (kind !== expected && !guide) {
			this.bracketsMatch = false;
			this.stopped = true;
			return;
		}
		if (kind !== expected && guide?.takeWrongCloser(this.innermost())) this.report(fault.wrongCloser(expected, at));
		else if (guide?.takeSpareCloser(this.innermost(), kind, at) || kind !== expected) {
			this.damage(fault.spareCloser(at));
			return;
		}
		if (this.comma !== NO_COMMA && !this.tape.has(this.top, DAMAGED)) this.report(fault.trailingComma(this.comma));
		this.close(at + 1);
		this.lastEnd = at + 1;
		this.afterValue = true;
		this.comma = NO_COMMA;
	}

	/** Ends the innermost container after its last value. A comma since then is left for the container around it. */
	private supplyCloser(): void {
		const { kind, start } = this.innermost();
		this.damage(fault.missingCloser(kind, start, this.lastEnd));
		this.close(this.lastEnd);
		this.afterValue = this.comma === NO_COMMA;
	}

	private endOfText(): void {
		const { kind, start } = this.innermost();
		const unclosed = fault.missingCloser(kind, start, this.lastEnd);
		// With several open, the file was cut short, and the place to look is its end.
		if (this.depth === 1) this.damage(unclosed);
		else this.damage(fault.malformed(this.lastEnd - 1, `The file ends with ${this.depth} brackets still open.`));
		this.bracketsMatch = false;
		this.stopped = true;
	}

	private abandon(end: number): void {
		this.tape.mark(this.top, DAMAGED);
		this.close(end);
	}

	private close(end: number): void {
		const entry = this.open.pop() ?? 0;
		this.tape.close(entry, end);
		if (this.tape.kind(entry) === OBJECT) this.repeats.shadowIn(entry);
	}

	private get depth(): number {
		return this.open.length;
	}

	private get top(): number {
		return this.open[this.depth - 1] ?? 0;
	}

	private get nextToken(): number {
		this.lexer.peek();
		return this.lexer.at;
	}

	private innermost(): OpenContainer {
		const outer = this.open[this.depth - 2];
		const outerKind = outer === undefined ? -1 : this.tape.kind(outer);
		return { kind: this.tape.kind(this.top), start: this.tape.start(this.top), outerKind };
	}

	/** Reports a fault that leaves the innermost container in doubt. What follows from it there goes unsaid. */
	private damage(found: SyntaxFault): void {
		if (this.depth > 0 && this.tape.has(this.top, DAMAGED)) return;
		if (this.depth > 0) this.tape.mark(this.top, DAMAGED);
		this.report(found);
	}

	private report(found: SyntaxFault): void {
		if (this.faults.length < MAX_FAULTS) this.faults.push(found);
		else if (!this.stopped) {
			this.faults.push(fault.tooManyFaults(found.start));
			this.stopped = true;
		}
	}
}

keepShapeOf(new Scanner("", 0));
