import { expect, test } from "vitest";
import { MemoHolder, memoised, memoisedByName } from "../../../core/base/memoised";

test.each([Object, MemoHolder])("each function works out its own result once for each key: %o", (Key) => {
	const asked = [];
	const [one, other] = ["one", "other"].map((name) => memoised((_, at) => void asked.push(`${name} ${at}`)));
	const keys = [new Key(), new Key()];
	for (const at of [0, 1, 0, 1]) for (const ask of [one, other]) ask(keys[at], at);
	expect(asked).toEqual(["one 0", "other 0", "one 1", "other 1"]);
});

test("a copy of a holder has none of its results", () => {
	const lengthOf = memoised(({ text }) => text.length);
	const holder = Object.assign(new MemoHolder(), { text: "hip" });
	expect([lengthOf(holder), lengthOf({ ...holder, text: "head" })]).toEqual([3, 4]);
});

test("a result by name is worked out once for each key and name, even when there is none", () => {
	const asked = [];
	const find = memoisedByName((names, name) => asked.push(name) && names.find((it) => it === name));
	const [bones, slots] = [["hip"], ["head"]];
	const found = [find(bones, "hip"), find(bones, "head"), find(slots, "head"), find(bones, "head"), find(bones, "hip")];
	expect(found).toEqual(["hip", undefined, "head", undefined, "hip"]);
	expect(asked).toEqual(["hip", "head", "head"]);
});
