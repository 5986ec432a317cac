import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JsonDocument } from "../../../core/json/json-document";
import { plainValue } from "../../../core/json/plain-value";
import { applyEdits } from "../../../core/text/apply-edits";

const runs = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };
const scrap = fc.constantFrom(..."{}[],:\"\\'/*-+.e0179 \n\tua\u0000\ufeff", "true", "null", "//", "", '"a":', "[1]");
const slips = fc.array(fc.tuple(fc.nat(), fc.nat(2), scrap), { maxLength: 3 });
const json = fc.tuple(fc.jsonValue({ maxDepth: 4 }), fc.nat(2)).map(([value, gap]) => JSON.stringify(value, null, gap));

function editOf(text, [at, length, inserted]) {
	const start = at % (text.length + 1);
	return { start, end: Math.min(start + length, text.length), text: inserted };
}

function parsed(text) {
	try {
		return { value: JSON.parse(text) };
	} catch {
		return undefined;
	}
}

test("accepts exactly what JSON.parse accepts, with the same values", () => {
	fc.assert(
		fc.property(json, slips, (valid, changes) => {
			const text = changes.reduce((current, slip) => applyEdits(current, [editOf(current, slip)]), valid);
			const document = new JsonDocument(text);
			const expected = parsed(text);
			expect(document.errors.length === 0).toBe(expected !== undefined);
			const value = plainValue(document.root);
			if (expected) expect(value).toEqual(expected.value);
		}),
		runs,
	);
}, 3_600_000);

test("reads every number exactly as JSON.parse does", () => {
	const number = fc.oneof(
		fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,17})?([eE][+-]?\d{1,3})?$/),
		// Those that can be packed, and those just too long.
		fc.stringMatching(/^-?(0|[1-9]\d{0,3})(\.\d{1,6})?([eE]-1?\d)?$/),
		fc.constantFrom("67108863", "6710886.4", "-0", "-0.0", "1e-14", "1e-15", "1.5e1", "4294967297", "0.000000001"),
	);
	fc.assert(
		fc.property(fc.array(number), (numbers) => {
			const text = `[ ${numbers.join(" , ")} ]`;
			const { root } = new JsonDocument(text);
			expect(root.numbers()).toEqual(JSON.parse(text));
			// One that is too long sends its whole array to `JSON.parse`.
			for (const alone of numbers) expect(new JsonDocument(`[${alone}]`).root.numbers()).toEqual([Number(alone)]);
			// Beside a string, each is scanned by itself.
			expect(new JsonDocument(`["",${text.slice(1)}`).root.numbers().slice(1)).toEqual(JSON.parse(text));
			expect(root.items().map((item) => item.text)).toEqual(numbers);
		}),
		{ seed: 1, numRuns: 500 },
	);
});

function outline(node) {
	return [node.pointer, node.kind, node.start, node.end, node.nameSpan, node.damaged, node.children(true).map(outline)];
}

const RIG = `{
"bones": [
	{ "name": "root" },
	{ "name": "hip", "parent": "root" }
],
"animations": {
	"walk": {
		"bones": {
			"hip": {
				"rotate": [
					{ "value": 1, "curve": [ 0.1, 2, 0.3, 4 ] },
					{ "time": 1 }
				]
			}
		}
	},
	"run": { "events": [ { "name": "step" } ] },
	"idle": {}
}
}`;

test("a document that was edited equals one scanned afresh", () => {
	// On one line, a guess at where a string ends may look past its section.
	const rigs = fc.constantFrom(RIG, JSON.stringify(JSON.parse(RIG)));
	const typed = fc.oneof(scrap, scrap, fc.constantFrom('"', '"', "\u201c", "\u201d", "<<<<<<<\n", "=======\n"));
	fc.assert(
		fc.property(rigs, fc.array(fc.tuple(fc.nat(), fc.nat(2), typed), { maxLength: 6 }), (first, changes) => {
			const document = new JsonDocument(first);
			let text = first;
			expect(document.errors).toEqual([]);
			for (const slip of changes) {
				const edit = editOf(text, slip);
				document.edit(edit);
				text = applyEdits(text, [edit]);
				const fresh = new JsonDocument(text);
				const [found, expected] = [document, fresh].map((it) => [outline(it.root), it.errors, it.repeatedMembers]);
				expect(JSON.stringify(found)).toBe(JSON.stringify(expected));
			}
		}),
		runs,
	);
}, 3_600_000);

test("an edit inside an animation scans only that, and moves the nodes after it", () => {
	const document = new JsonDocument(RIG);
	const later = document.resolve("/animations/run/events/0/name");
	const start = RIG.indexOf('"value"');
	expect(document.edit({ start, end: start, text: '"time": 0, ' })?.pointer).toBe("/animations/walk");
	expect(later.text).toBe('"step"');
	expect(document.nodeAt(start + 8).pointer).toBe("/animations/walk/bones/hip/rotate/0/time");
});

test("so do the edits while a quote in it is open, and the one that closes it", () => {
	const document = new JsonDocument(RIG);
	const start = document.resolve("/animations/walk/bones/hip/rotate/1/time").nameSpan.end - 1;
	const turns = [
		[{ start, end: start + 1, text: "" }, ["This string has no closing quote."]],
		[{ start, end: start, text: "s" }, ["This string has no closing quote."]],
		[{ start, end: start + 1, text: '"' }, []],
	];
	for (const [edit, messages] of turns) {
		expect(document.edit(edit)?.pointer).toBe("/animations/walk");
		expect(document.errors.map(({ message }) => message)).toEqual(messages);
	}
});

test.each([
	["a quote that nothing in its section closes", '{"a":{"b":{"c":"x}},"d":"y"}', '"x', "x"],
	["a curly quote that a later section closes", '{"a":{"b":{"c":\u201cx"}},"d":"y\u201d"}', "\u201c", '"'],
	["an apostrophe that a later section closes", `{"a":{"b":{"c":'x}},"d":"y'"}`, "'", ""],
])("%s has the whole text scanned again", (_, text, typed, before) => {
	const start = text.indexOf(typed);
	const document = new JsonDocument(text.replace(typed, before));
	expect(document.resolve("/a/b/c")).toBeDefined();
	expect(document.edit({ start, end: start + before.length, text: typed })).toBeUndefined();
	expect(outline(document.root)).toEqual(outline(new JsonDocument(text).root));
});

describe("one slip gives one error, and its repair restores the values", () => {
	test.each([
		["a missing comma", '"root" },', '"root" }'],
		["a trailing comma", '"time": 1 }', '"time": 1, }'],
		["a comment", '"run":', '// later\n\t"run":'],
		["a missing colon", '"value": 1', '"value" 1'],
		["a missing closing quote", '"hip", "parent"', '"hip, "parent"'],
		["a missing closing quote at the end of a line", '"name": "root" }', '"name": "root }'],
		["a name's missing closing quote", '"time": 1', '"time: 1'],
		["a name's missing closing quote before brackets", '"events": [ { "name"', '"events:[{"name"'],
		["a missing opening quote", '"hip", "parent"', 'hip", "parent"'],
		["single quotes", '"step"', "'step'"],
		["a name with no quotes", '"value"', "value"],
		["a number as C writes it", "0.3", ".3f"],
		["a missing brace in an array", '"root" },', '"root",'],
		["a missing brace in an object", "\t\t\t}\n", ""],
		["a missing square bracket", "4 ] }", "4 }"],
		["a missing square bracket before a member", "],\n", ",\n"],
		["a missing opening brace", '{ "time"', '"time"'],
		["a wrong bracket", "4 ] }", "4 } }"],
		["a spare brace in an array", '"time": 1 }', '"time": 1 }}'],
		["a spare brace in an object", '] },\n\t"idle', '] }},\n\t"idle'],
		["a byte order mark", "{", "\ufeff{"],
	])("%s", (_, right, wrong) => {
		const text = RIG.replace(right, wrong);
		const { errors, root } = new JsonDocument(text);
		expect(errors).toHaveLength(1);
		expect(
			root
				.member("animations")
				.members()
				.map((member) => member.name),
		).toEqual(["walk", "run", "idle"]);
		expect(JSON.parse(applyEdits(text, [errors[0].repair.edit]))).toEqual(JSON.parse(RIG));
	});
});

test("a merge conflict is named as such, and its first side is read", () => {
	const { errors, root } = new JsonDocument('{\n<<<<<<< HEAD\n"a": [\n=======\n"b": [\n>>>>>>> other\n1 ] }');
	expect(errors.map(({ message }) => /merge conflict/.test(message))).toEqual([true]);
	expect(plainValue(root)).toEqual({ a: [1] });
});

test("a million brackets give one error", () => {
	expect(new JsonDocument("[".repeat(1e6)).errors.map((error) => error.kind)).toEqual(["too-deep"]);
});

test("past 200,000 errors, the last says that the rest is not read", () => {
	const { errors } = new JsonDocument(`[${"0 ".repeat(200_010)}]`);
	expect(errors.at(-1).message).toContain("rest of the file is not read");
});

test("of two members with one name the last counts, and both are found", () => {
	const document = new JsonDocument('{ "__proto__": { "__proto__": 1 }, "__proto__": 2 }');
	expect(document.root.member("__proto__").number).toBe(2);
	expect(document.repeatedMembers).toMatchObject([{ name: "__proto__", earlier: { start: 2 }, later: { start: 35 } }]);
});

test("a member of a wide object is found as in a narrow one, also after it is renamed", () => {
	const members = Array.from({ length: 1000 }, (_, index) => `"a${index % 900}": { "at": ${index} }`);
	const document = new JsonDocument(`{ "animations": { ${members} } }`);
	const found = (name) => document.root.member("animations").member(name)?.member("at").number;
	expect(["a0", "a100", "a899", "a900"].map(found)).toEqual([900, 100, 899, undefined]);

	const text = `{ "animations": { ${members.slice(0, 900).map((it) => it.replace("}", `${" ".repeat(20)}}`))} } }`;
	const unique = new JsonDocument(text);
	const has = (name) => unique.root.member("animations").has(name);
	expect(["a899", "ba899"].map(has)).toEqual([true, false]);
	const start = text.indexOf("a899");
	expect(unique.edit({ start, end: start, text: "b" })?.name).toBe("animations");
	expect(["a899", "ba899"].map(has)).toEqual([false, true]);
});

test("each value of a wide object, a long array or a list of numbers is found at its place, also after an edit", () => {
	const many = (make) => Array.from({ length: 300 }, (_, at) => make(at));
	const rig = { wide: Object.fromEntries(many((at) => [`n${at}`, { at }])), long: many(String), numbers: many(Number) };
	const document = new JsonDocument(JSON.stringify(rig, null, " "));
	for (const digits of ["", "000"]) {
		const { end } = document.resolve("/wide/n7/at");
		document.edit({ start: end, end, text: digits });
		for (const { fullSpan, pointer, parent } of document.root.members().flatMap((it) => it.children())) {
			const found = [fullSpan.start - 1, fullSpan.start, fullSpan.end].map((at) => document.nodeAt(at).pointer);
			expect(found).toEqual([parent.pointer, pointer, pointer]);
		}
	}
});

test.each(["[1, 2.5, 3, 4]", "[1, 2.5, 3e0, 4]", '[1, 2.5, 3, 4, "five"]'])("a stretch of %s is read alone", (text) => {
	const { root } = new JsonDocument(text);
	expect([root.numbers(1, 3), root.numbers(0, 1), root.numbers(3, 2), root.numbers(7, 9)]).toEqual([
		[2.5, 3],
		[1],
		[],
		[],
	]);
});

test.each(["[ 1, 2.5,3 ]", "[ 1, 2.5,3 /* no longer packed */ ]"])("items of %s have a span together", (array) => {
	const text = `{ "a": ${array} }`;
	const textOf = (from, to) => {
		const span = new JsonDocument(text).root.member("a").spanOfItems(from, to);
		return span && text.slice(span.start, span.end);
	};
	expect([textOf(1, 2), textOf(-2, 2), textOf(1, 9)]).toEqual(["2.5", "1, 2.5", "2.5,3"]);
	expect([textOf(-2, 0), textOf(3, 5), textOf(0.5, 2.5)]).toEqual([undefined, undefined, undefined]);
});
