import { CLOSE_CURLY, CLOSE_SQUARE, COLON, COMMA, OPEN_CURLY, OPEN_SQUARE, QUOTE } from "./characters";
import { mayStartTrivia, readLooseToken, readTrivia } from "./loose-tokens";
import { codeAt, END, skipSpaces } from "./read-characters";
import { ARRAY, OBJECT } from "./tape-layout";

/** A container that the scanner is inside. */
export interface OpenContainer {
	readonly kind: number;
	readonly start: number;
	/** The kind of the container around it, or -1 for the root. */
	readonly outerKind: number;
}

/**
 * Tells the scanner where a bracket is missing or spare, in text whose brackets do not match. Counting them says
 * which kind is at fault, and indentation says where. Without this, one lost brace would move the rest of the rig.
 */
export class BracketGuide {
	/** Openers less closers, by kind of container. Each repair brings one of them closer to 0. */
	private readonly surplus = [0, 0];

	constructor(private readonly text: string) {
		for (let at = skipPlainTokens(text, 0); at < text.length; at = skipPlainTokens(text, at)) {
			const code = text.charCodeAt(at);
			if (code === OPEN_CURLY || code === CLOSE_CURLY) this.add(OBJECT, code === OPEN_CURLY ? 1 : -1);
			else if (code === OPEN_SQUARE || code === CLOSE_SQUARE) this.add(ARRAY, code === OPEN_SQUARE ? 1 : -1);
			else if (code !== COMMA && code !== COLON) {
				at = ((mayStartTrivia(code) ? readTrivia(text, at) : undefined) ?? readLooseToken(text, at)).end;
				continue;
			}
			at++;
		}
	}

	/** True once every bracket that was missing or spare has been found. */
	get isSettled(): boolean {
		return this.surplusOf(OBJECT) === 0 && this.surplusOf(ARRAY) === 0;
	}

	/** Whether `container` should have ended before the token at `at`. */
	takeMissingCloser(container: OpenContainer, at: number): boolean {
		if (this.surplusOf(container.kind) <= 0 || container.outerKind < 0) return false;
		const code = codeAt(this.text, at);
		const own = code === (container.kind === OBJECT ? CLOSE_CURLY : CLOSE_SQUARE);
		const other = !own && (code === CLOSE_CURLY || code === CLOSE_SQUARE);
		if (other && this.surplusOf(otherKind(container.kind)) < 0) return false;
		const belongsOutside =
			container.kind === OBJECT
				? container.outerKind === ARRAY && (code === OPEN_CURLY || code === OPEN_SQUARE)
				: container.outerKind === OBJECT && this.isName(at);
		return (other || belongsOutside || this.isOutdented(container, at, own)) && this.add(container.kind, -1);
	}

	/** Whether the closer of the wrong kind at hand was typed in place of `container`'s own. */
	takeWrongCloser(container: OpenContainer): boolean {
		const other = otherKind(container.kind);
		if (this.surplusOf(container.kind) <= 0 || this.surplusOf(other) >= 0) return false;
		return this.add(container.kind, -1) && this.add(other, 1);
	}

	/** Whether the closer at `at`, which would end a container of `kind`, is one too many. */
	takeSpareCloser(container: OpenContainer, kind: number, at: number): boolean {
		if (this.surplusOf(kind) >= 0) return false;
		return (kind !== container.kind || this.continuesAfter(container, at)) && this.add(kind, 1);
	}

	/** Whether the member that stands at `at`, where a value belongs, lost the brace before it. */
	takeMissingOpener(at: number): boolean {
		return this.surplusOf(OBJECT) < 0 && this.isName(at) && this.add(OBJECT, 1);
	}

	/** Whether the text's first token, at `at`, is from the middle of a document. */
	startsMidway(at: number): boolean {
		const code = codeAt(this.text, at);
		return code !== OPEN_CURLY && code !== OPEN_SQUARE && !this.isName(at);
	}

	private surplusOf(kind: number): number {
		return this.surplus[kind] ?? 0;
	}

	private add(kind: number, change: number): true {
		this.surplus[kind] = this.surplusOf(kind) + change;
		return true;
	}

	private isName(at: number): boolean {
		const { text } = this;
		return codeAt(text, at) === QUOTE && codeAt(text, skipSpaces(text, readLooseToken(text, at).end)) === COLON;
	}

	private isOutdented(container: OpenContainer, at: number, isOwnCloser: boolean): boolean {
		const indent = this.indentIfFirstOnLine(at);
		if (indent < 0) return false;
		const outer = this.indentOfLineAt(container.start);
		if (isOwnCloser ? indent >= outer : indent > outer) return false;
		// Indentation says nothing in a container whose first element is not indented either.
		const first = this.indentIfFirstOnLine(skipSpaces(this.text, container.start + 1));
		return outer >= 0 && (first < 0 || first > outer);
	}

	private continuesAfter(container: OpenContainer, closer: number): boolean {
		let next = skipSpaces(this.text, closer + 1);
		if (container.outerKind < 0) return codeAt(this.text, next) !== END;
		if (codeAt(this.text, next) === COMMA) next = skipSpaces(this.text, next + 1);
		const outer = this.indentOfLineAt(container.start);
		const indent = this.indentIfFirstOnLine(next);
		if (outer < 0 || indent < 0) return false;
		// In a list, a name after a closer that stands where it should has lost the brace before it.
		if (container.outerKind === ARRAY && this.isName(next) && this.linesUp(container, closer)) return false;
		const nextIsCloser = codeAt(this.text, next) === CLOSE_CURLY || codeAt(this.text, next) === CLOSE_SQUARE;
		// The editor does not indent the root's members, so at the margin a closer may be the root's.
		return indent > outer || (nextIsCloser && indent === outer && outer > 0);
	}

	/** Whether a closer is on the line of its opener, or starts a line with the same indentation. */
	private linesUp({ start }: OpenContainer, closer: number): boolean {
		const isOneLine = closer - start < LONGEST_LEAD && !this.text.slice(start, closer).includes("\n");
		return isOneLine || this.indentIfFirstOnLine(closer) === this.indentOfLineAt(start);
	}

	/** -1 when something else comes before it on its line. */
	private indentIfFirstOnLine(at: number): number {
		let start = at;
		while (this.text[start - 1] === " " || this.text[start - 1] === "\t") start--;
		return start === 0 || this.text[start - 1] === "\n" ? at - start : -1;
	}

	/** -1 when the line is too long to have been laid out for reading. */
	private indentOfLineAt(at: number): number {
		for (let start = at; at - start < LONGEST_LEAD; start--) {
			if (start === 0 || this.text[start - 1] === "\n") return skipSpaces(this.text, start) - start;
		}
		return -1;
	}
}

/** To the next bracket, or the next token that is not as a program writes it. A long run takes several calls. */
function skipPlainTokens(text: string, from: number): number {
	PLAIN_TOKENS.lastIndex = from;
	return skipSpaces(text, PLAIN_TOKENS.test(text) ? PLAIN_TOKENS.lastIndex : from);
}

const PLAIN_TOKENS = /(?:[ \t\r\n,:]+|(?:"[^"\\\r\n]*"|[-+.\deE]+)(?=[ \t\r\n,:\]}])){1,1000}/y;

const LONGEST_LEAD = 400;

function otherKind(kind: number): number {
	return kind === OBJECT ? ARRAY : OBJECT;
}
