import { expect, test } from "vitest";
import { insertMember } from "../../../core/json/edits";
import { JsonDocument } from "../../../core/json/json-document";
import { LARGE_SECTION } from "../../../core/json/placed-scan";

const GAP = " ".repeat(99);

/** Types at the caret in the members of a map. Gives the document, and the members as they were. */
function typed(members, text) {
	const marked = `{ "animations": {${members}} }`;
	const document = new JsonDocument(marked.replace("^", ""));
	const before = document.root.member("animations").members();
	document.edit({ start: marked.indexOf("^"), end: marked.indexOf("^"), text });
	return { document, before };
}

function placesIn({ errors, root }) {
	const inside = (node) => node.children(true).flatMap((it) => [[it.pointer, it.fullSpan], ...inside(it)]);
	return [errors, inside(root)];
}

test.each([
	["a comment that takes only the opening bracket of a value", `"a": {${GAP}},\n^"b": {\n"c": {${GAP}} }\n`, "//"],
	["a comma that was missing", `"a": {${GAP}}^"b": {${GAP}}`, ","],
	["a name that makes a value of the next one", `"a": {${GAP}}, ^"b": {${GAP}}`, '"new": '],
	["a name that hides another", `"a": {${GAP}}, "b": {${GAP}}^`, ', "a": 1'],
])("%s is read as in a fresh scan", (_, members, text) => {
	const { document } = typed(members, text);
	expect(placesIn(document)).toEqual(placesIn(new JsonDocument(`${document.source.copy()}`)));
});

test.each([
	["a new member", '"new": 1, ', [true, true]],
	["a letter that joins a name without quotes", "x", [false, false]],
])("after %s, a node is kept only if it still has its pointer", (_, text, kept) => {
	const { document, before } = typed(`"a": {${GAP}}, ^b: {${GAP}}`, text);
	const now = document.root.member("animations").members();
	expect(before.map((old) => now.some((node) => node.is(old)))).toEqual(kept);
});

test("an item that is kept is read again for an edit in a value that its listing has a stub for", () => {
	const keys = [`{ "offsets": [ {}${" ".repeat(LARGE_SECTION)}] }`, ...Array(1000).fill("{}")];
	const document = new JsonDocument(`{ "animations": { "a": { "drawOrder": [${keys}] } } }`);
	const at = (pointer) => document.resolve(`/animations/a/drawOrder${pointer}`);
	const squeezed = ({ text }) => text.replaceAll(" ", "");
	document.edit(insertMember(at("/0"), "time", "1", 0));
	expect(at("").keepsItems).toBe(true);
	at("").mapItems(squeezed);
	const start = at("/0/offsets/0").start + 1;
	document.edit({ start, end: start, text: '"slot": "b"' });
	expect(at("").mapItems(squeezed)[0]).toBe('{"time":1,"offsets":[{"slot":"b"}]}');
});
