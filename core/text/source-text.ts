import { clamped, lastAtOrBefore } from "../base/numbers";
import type { TextEdit } from "../protocol/problem";
import type { Position } from "../protocol/requests";

/** A file's text, with its lines. It is held in chunks, so that an edit costs the same at any file size. */
export class SourceText {
	/** Another object after each edit, for keeping what holds only until the next. */
	revision: object = {};
	private chunks: Chunk[];
	private chunkStarts: number[];
	private whole: string | undefined;
	private breakTotals: number[] | undefined = undefined;

	constructor(text: string) {
		this.whole = text;
		this.chunks = splitIntoChunks(text);
		this.chunkStarts = runningTotals(this.chunks, lengthOf);
	}

	get length(): number {
		return this.chunkStart(this.chunks.length);
	}

	get lineCount(): number {
		return (this.breaksBefore().at(-1) ?? 0) + 1;
	}

	/** It shares the chunks, so it costs nothing. */
	copy(): SourceText {
		return Object.assign(new SourceText(""), this);
	}

	toString(): string {
		if (this.whole === undefined) {
			this.whole = this.chunks.map((chunk) => chunk.text).join("");
			// Slices of the new string let go of the old one.
			this.chunks = this.chunks.map((chunk, index) => ({
				...chunk,
				text: this.slice(this.chunkStart(index), this.chunkStart(index + 1)),
			}));
		}
		return this.whole;
	}

	slice(start: number, end: number): string {
		if (this.whole !== undefined) return this.whole.slice(Math.max(start, 0), end);
		let text = "";
		for (let index = this.chunkAt(start); index < this.chunks.length && this.chunkStart(index) < end; index++) {
			const base = this.chunkStart(index);
			text += this.chunks[index]?.text.slice(Math.max(start - base, 0), end - base);
		}
		return text;
	}

	replace({ start, end, text }: TextEdit): void {
		// One character more on each side keeps a new CRLF from straddling two chunks.
		const first = this.chunkAt(start - 1);
		const last = this.chunkAt(end + 1);
		const base = this.chunkStart(first);
		const old = this.joinChunks(first, last);
		const fresh = splitIntoChunks(old.slice(0, start - base) + text + old.slice(end - base));
		this.chunks = this.chunks.slice(0, first).concat(fresh, this.chunks.slice(last + 1));
		this.chunkStarts = splicedTotals(this.chunkStarts, first, last, runningTotals(fresh, lengthOf));
		this.breakTotals &&= splicedTotals(this.breakTotals, first, last, runningTotals(fresh, breaksIn));
		this.whole = undefined;
		this.revision = {};
	}

	positionAt(offset: number): Position {
		const inside = clamped(offset, 0, this.length);
		const index = this.chunkAt(inside);
		const starts = this.lineStartsIn(index);
		const inChunk = inside - this.chunkStart(index);
		const breaks = lastAtOrBefore(starts, inChunk) + 1;
		const line = (this.breaksBefore()[index] ?? 0) + breaks;
		return { line, character: breaks > 0 ? inChunk - (starts[breaks - 1] ?? 0) : inside - this.lineStart(line) };
	}

	/** A character past the end of its line means the line's end, as in LSP. */
	offsetAt({ line, character }: Position): number {
		return Math.min(this.lineStart(line) + Math.max(character, 0), this.lineEnd(line));
	}

	lineStart(line: number): number {
		if (line <= 0) return 0;
		if (line >= this.lineCount) return this.length;
		const breaksBefore = this.breaksBefore();
		const index = lastAtOrBefore(breaksBefore, line - 1);
		return this.chunkStart(index) + (this.lineStartsIn(index)[line - 1 - (breaksBefore[index] ?? 0)] ?? 0);
	}

	/** Where the line's break starts. */
	lineEnd(line: number): number {
		if (line < 0) return 0;
		if (line + 1 >= this.lineCount) return this.length;
		const next = this.lineStart(line + 1);
		return next - (this.slice(next - 2, next) === "\r\n" ? 2 : 1);
	}

	/** How many line breaks come before each chunk, and last the total. */
	private breaksBefore(): readonly number[] {
		this.breakTotals ??= runningTotals(this.chunks, breaksIn);
		return this.breakTotals;
	}

	private lineStartsIn(index: number): ArrayLike<number> {
		const chunk = this.chunks[index];
		return chunk ? lineStartsOf(chunk) : [];
	}

	private chunkAt(offset: number): number {
		return clamped(lastAtOrBefore(this.chunkStarts, offset), 0, this.chunks.length - 1);
	}

	private chunkStart(index: number): number {
		return this.chunkStarts[index] ?? 0;
	}

	private joinChunks(first: number, last: number): string {
		let text = "";
		for (let index = first; index <= last; index++) text += this.chunks[index]?.text ?? "";
		return text;
	}
}

const CHUNK_LENGTH = 32_768;

interface Chunk {
	readonly text: string;
	/** How many line breaks it has, and the place after each. Both are found on first use. */
	breaks?: number;
	lineStarts?: Int32Array;
}

function splitIntoChunks(text: string): Chunk[] {
	const chunks: Chunk[] = [];
	for (let start = 0; start < text.length; ) {
		// A short remainder joins the last chunk, or typing would leave a trail of tiny ones.
		let end = text.length - start < 2 * CHUNK_LENGTH ? text.length : start + CHUNK_LENGTH;
		if (text[end - 1] === "\r" && text[end] === "\n") end++;
		chunks.push({ text: text.slice(start, end) });
		start = end;
	}
	return chunks;
}

function lineStartsOf(chunk: Chunk): Int32Array {
	if (!chunk.lineStarts) {
		const starts = new Int32Array(breaksIn(chunk));
		const text = withLineFeeds(chunk.text);
		for (let line = 0, start = 0; line < starts.length; line++) {
			start = text.indexOf("\n", start) + 1;
			starts[line] = start;
		}
		chunk.lineStarts = starts;
	}
	return chunk.lineStarts;
}

/** Most chunks are only ever counted. */
function breaksIn(chunk: Chunk): number {
	if (chunk.breaks === undefined) {
		const text = withLineFeeds(chunk.text);
		chunk.breaks = 0;
		for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) chunk.breaks++;
	}
	return chunk.breaks;
}

/** A carriage return alone ends a line too. */
function withLineFeeds(text: string): string {
	return text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
}

const lengthOf = (chunk: Chunk): number => chunk.text.length;

/** The totals once the chunks from `first` to `last` have made way for others, whose own totals are `fresh`. */
function splicedTotals(totals: readonly number[], first: number, last: number, fresh: readonly number[]): number[] {
	const base = totals[Math.max(first, 0)] ?? 0;
	const growth = base + (fresh.at(-1) ?? 0) - (totals[last + 1] ?? 0);
	const [moved, after] = [fresh.map((total) => base + total), totals.slice(last + 2)];
	return totals.slice(0, Math.max(first, 0)).concat(moved, growth === 0 ? after : after.map((total) => total + growth));
}

function runningTotals(chunks: readonly Chunk[], measure: (chunk: Chunk) => number): number[] {
	let total = 0;
	const totals = [total];
	for (const chunk of chunks) {
		total += measure(chunk);
		totals.push(total);
	}
	return totals;
}
