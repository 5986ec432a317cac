import { expect, test } from "vitest";
import { fixAll } from "../../../core/rules/fix-all";
import { problemsIn } from "../../core/rules/problems";

/** Safely turns each a into b and each b into c, and would turn x into y. */
function check(text) {
	return [...text.matchAll(/[abx]/g)].map(({ 0: letter, index }) => ({
		fixes: [
			{ safe: letter !== "x", edits: [{ start: index, end: index + 1, text: { a: "b", b: "c", x: "y" }[letter] }] },
		],
	}));
}

test("fixes that collide or uncover others settle, and touch nothing else", () => {
	expect(fixAll("aa-x-b", check)).toEqual({
		text: "cc-x-c",
		count: 5,
		edits: [
			{ start: 0, end: 2, text: "cc" },
			{ start: 5, end: 6, text: "c" },
		],
	});
});

const rigWith = (members) => `{"skeleton":{"hash":"","spine":"4.2.00"},${members}}`;

test("a member that is written twice is made one before it is renamed", () => {
	const bone = (fields) => rigWith(`"bones":[{"name":"root",${fields}}]`);
	expect(fixAll(bone('"transform":"noScale","transform":"noScale"'), problemsIn).text).toBe(
		bone('"inherit":"noScale"'),
	);
});

test("skins that are named twice are not turned into broken JSON", () => {
	const skins = (json) => rigWith(`"bones":[{"name":"root"}],"skins":${json}`);
	expect(JSON.parse(fixAll(skins('{"default":{},"default":{}}'), problemsIn).text).skins).toEqual([
		{ name: "default", attachments: {} },
	]);
	const differing = skins('{"default":{"a":{}},"default":{}}');
	expect(fixAll(differing, problemsIn).text).toBe(differing);
});
