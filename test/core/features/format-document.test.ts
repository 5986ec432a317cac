import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDocument } from "../../../core/features/format-document";
import { JsonDocument } from "../../../core/json/json-document";
import { printJson } from "../../../core/json/print-json";
import { layoutBeside } from "../../../core/json/print-layout";
import { applyEdits } from "../../../core/text/apply-edits";
import { KNIGHT } from "./marked-rig";

const format = (text, within?) => applyEdits(text, formatDocument(new JsonDocument(text), within));

test("any layout becomes the editor's, which needs no edit", () => {
	expect(formatDocument(new JsonDocument(KNIGHT))).toEqual([]);
	for (const indent of [0, 2]) expect(format(JSON.stringify(JSON.parse(KNIGHT), null, indent))).toBe(KNIGHT);
});

test("spellings, order, repeats, line ends and the text's ends are kept", () => {
	expect(format('\ufeff{"2":[1.0,\r\n1E3,-0],"1":"\\u0041","1":{ }}\r\n')).toBe(
		'\ufeff{\r\n"2": [ 1.0, 1E3, -0 ],\r\n"1": "\\u0041",\r\n"1": {}\r\n}\r\n',
	);
});

test("comments keep their places", () => {
	expect(format('{"a":{"x":1, // one\n   // two\n"y":/* why */2},"b":[1, // first\n2]}')).toBe(
		'{\n"a": {\n\t"x": 1, // one\n\t// two\n\t"y": /* why */ 2\n},\n"b": [ 1, // first\n\t2 ]\n}',
	);
});

test.each(['{"a":[1 2]}', '{"a":{"b":1,}}', '{"a":{', '{"a":"b}'])("%s is left alone", (text) => {
	expect(format(text)).toBe(text);
});

test("a large text is laid out alike, in one edit", () => {
	const keys = Array.from({ length: 4_000 }, (_, time) => time);
	const text = ` {"keys":[${keys.map((time) => `{"time":${time}}`)}]}\n`;
	expect(formatDocument(new JsonDocument(text))).toHaveLength(1);
	expect(format(text)).toBe(` {\n"keys": [\n${keys.map((time) => `\t{ "time": ${time} }`).join(",\n")}\n]\n}\n`);
});

test("a range is formatted alone", () => {
	expect(format('{"a":[1,2],"b":[3,4]}', { start: 5, end: 10 })).toBe('{"a":[ 1, 2 ],"b":[3,4]}');
});

test("only white space changes, and once is enough, whatever stands between the tokens", () => {
	const gap = fc.constantFrom("", " ", "\n", "\r\n\t", "/* a, b: */", "// c, /*\n");
	const tokensOf = (text) => text.match(/"(?:\\.|[^"\\])*"|\/\/.*|\/\*.*?\*\/|[\w.+-]+|\S/g);
	const property = fc.property(fc.json({ maxDepth: 3 }), fc.infiniteStream(gap), (json, gaps) => {
		const text = tokensOf(json).reduce((sum, token) => sum + gaps.next().value + token, "");
		const formatted = format(text);
		expect(tokensOf(formatted)).toEqual(tokensOf(text));
		expect(format(formatted)).toBe(formatted);
	});
	fc.assert(property, { seed: 4, numRuns: 300 });
});

test("a new value is printed as the formatter would leave it, in the white space of its neighbours", () => {
	const ik = JSON.parse(KNIGHT).ik[0];
	for (const text of [KNIGHT, KNIGHT.replaceAll("\t", "  ").replaceAll("\n", "\r\n"), JSON.stringify({ ik: [ik] })]) {
		const node = new JsonDocument(text).resolve("/ik/0");
		expect(printJson(ik, layoutBeside(node))).toBe(node.text);
	}
	expect(() => printJson([Number.NaN])).toThrow("NaN");
});
