import { expect, test } from "vitest";
import { MemoHolder, memoised } from "../../../core/base/memoised";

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
