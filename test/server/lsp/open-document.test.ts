import fc from "fast-check";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { DOCUMENT } from "../../../core/facade/rig-analysis";
import { nodeFileSystem } from "../../../server/files/node-file-system";
import { OpenDocument } from "../../../server/lsp/open-document";
import { smallRigWith } from "../../support/small-rig";

const open = (text, languageId = "spine-json") =>
	new OpenDocument({ uri: "untitled:rig", languageId, version: 1, text }, nodeFileSystem);

test("any number of changes at once give the text that LSP's own document has", () => {
	const position = fc.record({ line: fc.nat(4), character: fc.nat(6) });
	const text = fc.constantFrom("", "1", "{", '"a"', "\n", "x\ny");
	const change = fc.oneof(
		{ weight: 20, arbitrary: fc.record({ range: fc.record({ start: position, end: position }), text }) },
		{ weight: 1, arbitrary: fc.record({ text }) },
	);
	fc.assert(
		fc.property(fc.array(change, { maxLength: 20, size: "max" }), (changes) => {
			const first = '{\n"bones": [],\n"slots": []\n}';
			const document = open(first);
			expect(document.rig).toBeDefined();
			document.change(changes, 2);
			// One at a time, since it loses count of its lines after a range that lies past the end.
			const applied = (before, one) => TextDocument.update(TextDocument.create("", "", 1, before), [one], 2).getText();
			expect(document.source.toString()).toBe(changes.reduce(applied, first));
		}),
		{ seed: 1, numRuns: 300 },
	);
});

test("many changes in one animation leave the rest of the rig as it was read", () => {
	const keys = Array.from({ length: 30 }, (_, time) => ({ time, value: 1 }));
	const document = open(smallRigWith({ "/animations/wave/bones": { pole: { rotate: keys } } }), "json");
	const { rig, json, source } = document.rig[DOCUMENT];
	const values = () =>
		json
			.resolve("/animations/wave/bones/pole/rotate")
			.items()
			.map((key) => key.member("value"));
	const changes = values()
		.reverse()
		.map(({ start, end }) => ({ range: { start: source.positionAt(start), end: source.positionAt(end) }, text: "25" }));
	document.change(changes, 2);
	expect(values().map(({ number }) => number)).toEqual(Array(30).fill(25));
	expect(document.rig[DOCUMENT].rig.bones).toBe(rig.bones);
});
