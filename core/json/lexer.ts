import { asciiView, skipSpaceBytes } from "./ascii-view";
import {
	BACKSLASH,
	CLOSE_CURLY,
	CLOSE_SQUARE,
	COLON,
	COMMA,
	END,
	isSpace,
	LESS_THAN,
	NOT_ASCII,
	PAST_END,
	QUOTE,
	SLASH,
	SPACE,
} from "./characters";
import { type LooseToken, mayStartTrivia, readLooseToken, readTrivia } from "./loose-tokens";
import { NameTable } from "./name-table";
import { NumberScanner } from "./number-scanner";
import type { SyntaxFault } from "./syntax-fault";
import { Tape } from "./tape";
import { BOOLEAN, DAMAGED, ESCAPED, INVALID, LARGE, NULL, NUMBER, NUMBERS, STRING } from "./tape-layout";
import { notAValue, unquotedName } from "./word-faults";

/** Steps over the tokens of JSON text. Each method tries the plain form first, and allocates nothing for it. */
export class Lexer {
	at = 0;
	/** Whether the end of some token was a guess. */
	guessed = false;
	/** For the tape, of the last plain value: a number's digits, or where an array's numbers are. */
	extent = 0;
	readonly tape: Tape;
	readonly bytes: Uint8Array;
	private readonly names = new NameTable();
	private readonly numbers: NumberScanner;
	private inConflict = false;

	constructor(
		private readonly text: string,
		private readonly report: (fault: SyntaxFault) => void,
	) {
		this.bytes = asciiView(text);
		this.tape = new Tape(text, this.names.names);
		this.numbers = new NumberScanner(this.bytes, this.tape);
	}

	/** Moves to the next token, and gives its first character. */
	peek(): number {
		for (;;) {
			this.at = skipSpaceBytes(this.bytes, this.at);
			const code = this.bytes[this.at] ?? PAST_END;
			if (!mayStartTrivia(code)) return code === PAST_END && this.at >= this.text.length ? END : code;
			if (!this.skipTrivia(code)) return code;
		}
	}

	/** Steps over a member's name, and gives its id. */
	name(): number {
		const { bytes, at: start } = this;
		const id = this.plainName(start);
		if (id >= 0 && endsToken(bytes[this.at] ?? PAST_END)) return id;
		this.at = start;
		const { value, fault } = this.loose();
		if (!fault && bytes[start] !== QUOTE) this.report(unquotedName(value, start));
		return this.names.idOf(value);
	}

	/** The same for a name at `start` that is ASCII between two quotes; otherwise -1. */
	plainName(start: number): number {
		const { bytes } = this;
		if (bytes[start] !== QUOTE) return -1;
		let hash = 0;
		let at = start + 1;
		let code = bytes[at] ?? PAST_END;
		for (; code >= SPACE && code !== QUOTE && code !== BACKSLASH && code !== NOT_ASCII; code = bytes[++at] ?? PAST_END)
			hash = (hash * 31 + code) & 0xfffff;
		if (code !== QUOTE) return -1;
		this.at = at + 1;
		return this.names.idAt(this.text, bytes, start + 1, at, hash);
	}

	/** Steps over a value that is no container, and gives its kind and flags. */
	scalar(): number {
		const { bytes, at: start, numbers } = this;
		const plain = this.plainScalar(start);
		if (plain >= 0) return plain;
		if (bytes[start] === QUOTE) return STRING | ESCAPED | (this.loose().fault ? DAMAGED : 0);
		const { value, fault } = this.loose();
		if (fault) return STRING | ESCAPED | DAMAGED;
		if (this.at === numbers.number(start)) return NUMBER | LARGE;
		if (value === "true" || value === "false") return BOOLEAN;
		if (value === "null") return NULL;
		this.report(notAValue(value, this.text, start));
		return INVALID | DAMAGED;
	}

	/** The same for a number at `start`, or a string with no escapes; otherwise -1. */
	plainScalar(start: number): number {
		const { bytes, numbers } = this;
		if (bytes[start] === QUOTE) {
			let at = start + 1;
			let code = bytes[at] ?? PAST_END;
			while (code >= SPACE && code !== QUOTE && code !== BACKSLASH) code = bytes[++at] ?? PAST_END;
			if (code !== QUOTE || !endsToken(bytes[at + 1] ?? PAST_END)) return -1;
			this.at = at + 1;
			this.extent = 0;
			return STRING;
		}
		numbers.large = false;
		const end = numbers.number(start);
		if (end < 0 || (!endsToken(bytes[end] ?? PAST_END) && end !== this.text.length)) return -1;
		this.at = end;
		this.extent = numbers.packed;
		return numbers.large ? NUMBER | LARGE : NUMBER;
	}

	/** Steps over the array at `start` if it holds only numbers, and gives its kind and flags; otherwise -1. */
	numberArray(start: number): number {
		const { numbers } = this;
		numbers.large = false;
		const end = numbers.array(start);
		if (end < 0) return -1;
		this.at = end;
		this.extent = numbers.packed;
		return numbers.large ? NUMBERS | LARGE : NUMBERS;
	}

	private skipTrivia(code: number): boolean {
		const trivia = readTrivia(this.text, this.at);
		if (!trivia) return false;
		this.at = trivia.end;
		// The marks that end a merge conflict are part of the fault at its start.
		if (code === SLASH || code === LESS_THAN || !this.inConflict) this.report(trivia);
		if (code === SLASH) return true;
		this.inConflict = code === LESS_THAN;
		this.guessed = true;
		return true;
	}

	private loose(): LooseToken {
		const token = readLooseToken(this.text, this.at);
		if (token.fault) this.report(token.fault);
		if (token.guessed) this.guessed = true;
		this.at = token.end;
		return token;
	}
}

function endsToken(code: number): boolean {
	return (
		code === COMMA || code === CLOSE_CURLY || code === COLON || isSpace(code) || code === CLOSE_SQUARE || code === SLASH
	);
}
