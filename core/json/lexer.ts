import { BACKSLASH, CLOSE_CURLY, CLOSE_SQUARE, COLON, COMMA, LESS_THAN, QUOTE, SLASH, SPACE } from "./characters";
import { type LooseToken, mayStartTrivia, readLooseToken, readTrivia } from "./loose-tokens";
import type { NameTable } from "./name-table";
import { codeAt, END, isSpace, matchAt, skipSpaces } from "./read-characters";
import type { SyntaxFault } from "./syntax-fault";
import { BOOLEAN, DAMAGED, ESCAPED, INVALID, LARGE, NULL, NUMBER, STRING } from "./tape-layout";
import { notAValue, unquotedName } from "./word-faults";

/** Steps over the tokens of any text. Each method tries the plain form first. */
export class Lexer {
	at = 0;
	/** Whether the end of some token was a guess. */
	guessed = false;
	/** Whether some token might be read differently inside a longer text. */
	isOpenEnded = false;
	private inConflict = false;

	constructor(
		private readonly text: string,
		private readonly names: NameTable,
		private readonly report: (fault: SyntaxFault) => void,
	) {}

	/** Moves to the next token, and gives its first character. */
	peek(): number {
		for (;;) {
			this.at = skipSpaces(this.text, this.at);
			const code = codeAt(this.text, this.at);
			if (!mayStartTrivia(code) || !this.skipTrivia(code)) return code;
		}
	}

	/** Steps over a member's name, and gives its id. */
	name(): number {
		const { text, at: start } = this;
		if (this.takePlainString()) return this.names.idOf(text.slice(start + 1, this.at - 1));
		const { value, fault } = this.loose();
		if (!fault && codeAt(text, start) !== QUOTE) this.report(unquotedName(value, start));
		return this.names.idOf(value);
	}

	/** Steps over a value that is no container, and gives its kind and flags. */
	scalar(): number {
		const { text, at: start } = this;
		if (this.takePlainString()) return STRING;
		if (this.takeWord(SMALL_NUMBER)) return NUMBER;
		if (this.takeWord(ANY_NUMBER)) return NUMBER | LARGE;
		if (codeAt(text, start) === QUOTE) return STRING | ESCAPED | (this.loose().fault ? DAMAGED : 0);
		const { value, fault } = this.loose();
		if (fault) return STRING | ESCAPED | DAMAGED;
		if (matchAt(ANY_NUMBER, text, start)?.length === this.at - start) return NUMBER | LARGE;
		if (value === "true" || value === "false") return BOOLEAN;
		if (value === "null") return NULL;
		this.report(notAValue(value, text, start));
		return INVALID | DAMAGED;
	}

	/** A string with no escapes. */
	private takePlainString(): boolean {
		const { text } = this;
		if (codeAt(text, this.at) !== QUOTE) return false;
		let at = this.at + 1;
		let code = codeAt(text, at);
		while (code >= SPACE && code !== QUOTE && code !== BACKSLASH) code = codeAt(text, ++at);
		if (code !== QUOTE || !endsToken(codeAt(text, at + 1))) return false;
		this.at = at + 1;
		return true;
	}

	private takeWord(pattern: RegExp): boolean {
		pattern.lastIndex = this.at;
		if (!pattern.test(this.text)) return false;
		const next = codeAt(this.text, pattern.lastIndex);
		if (next !== END && !endsToken(next)) return false;
		this.at = pattern.lastIndex;
		return true;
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
		this.isOpenEnded = true;
		return true;
	}

	private loose(): LooseToken {
		const token = readLooseToken(this.text, this.at);
		if (token.fault) this.report(token.fault);
		if (token.guessed) this.guessed = true;
		if (token.isOpenEnded) this.isOpenEnded = true;
		this.at = token.end;
		return token;
	}
}

/** One that stays below 1e9. */
const SMALL_NUMBER = /-?(?:0|[1-9]\d{0,8})(?:\.\d+)?(?:[eE]-\d+)?/y;
const ANY_NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

function endsToken(code: number): boolean {
	return (
		code === COMMA || code === CLOSE_CURLY || code === COLON || isSpace(code) || code === CLOSE_SQUARE || code === SLASH
	);
}
