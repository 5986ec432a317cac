import { expect, test } from "vitest";
import { SideTable } from "../../../core/base/side-table";

test("each table has its own value for each key", () => {
	const [one, other] = [new SideTable(), new SideTable()];
	const [key, equalKey] = [{}, {}];
	one.set(key, undefined);
	other.set(key, 2);
	expect([one.has(key), one.get(key), other.get(key)]).toEqual([true, undefined, 2]);
	expect(one.has(equalKey)).toBe(false);
});

test("an entry does not show on its key, or pass to a copy of it", () => {
	const table = new SideTable();
	const key = { name: "hip" };
	table.set(key, 1);
	expect(Reflect.ownKeys(key)).toEqual(["name"]);
	expect([{ ...key }, structuredClone(key), Object.create(key)].some((copy) => table.has(copy))).toBe(false);
});
