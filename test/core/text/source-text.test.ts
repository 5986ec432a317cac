import fc from "fast-check";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { applyEdits } from "../../../core/text/apply-edits";
import { SourceText } from "../../../core/text/source-text";

const piece = fc
	.tuple(fc.constantFrom("a", "\n", "\r", "\r\n", "ab\r\n", "é\n"), fc.constantFrom(0, 1, 2, 20_000))
	.map(([text, times]) => text.repeat(times));
const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
const fraction = fc.double({ min: 0, max: 1, noNaN: true });

test("after any edits, text and lines are those of LSP's own document", () => {
	fc.assert(
		fc.property(text, fc.array(fc.tuple(fraction, fraction, text), { maxLength: 4 }), (first, edits) => {
			const source = new SourceText(first);
			let expected = first;
			for (const [a, b, inserted] of edits) {
				const [start, end] = [Math.min(a, b), Math.max(a, b)].map((part) => Math.round(part * expected.length));
				const edit = { start, end, text: inserted };
				source.replace(edit);
				expected = applyEdits(expected, [edit]);
				const reference = TextDocument.create("", "", 0, expected);
				expect(source.lineCount).toBe(reference.lineCount);
				expect(source.slice(start >> 1, end) === expected.slice(start >> 1, end)).toBe(true);
				for (const offset of [0, start, end, expected.length >> 1, expected.length]) {
					if (expected.slice(offset - 1, offset + 1) === "\r\n") continue;
					const position = reference.positionAt(offset);
					expect(source.positionAt(offset)).toEqual(position);
					const pastEnd = { line: position.line, character: 1e9 };
					expect(source.offsetAt(pastEnd)).toBe(reference.offsetAt(pastEnd));
				}
			}
			expect(source.toString() === expected).toBe(true);
		}),
		{ seed: 1, numRuns: 80 },
	);
});

test("edits that overlap are refused", () => {
	const edits = [0, 1].map((start) => ({ start, end: start + 2, text: "" }));
	expect(() => applyEdits("abcd", edits)).toThrow("overlap");
});
