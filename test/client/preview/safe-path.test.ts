import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { safePath } from "../../../client/preview/safe-path";

test.each([
	["hair/front", "hair/front"],
	["尾巴", "尾巴"],
	["../x", "._/x"],
	["C:\\x", "C_/x"],
	["/etc/x", "etc/x"],
	["nul", "nul_"],
	["", "_"],
])("%j is saved as %j", (name, path) => {
	expect(safePath(name).join("/")).toBe(path);
});

test("no name leads out of the folder", () => {
	const names = fc.string({ unit: fc.constantFrom("..", ".", "/", "\\", " ", "a", "C:", "\0") });
	fc.assert(
		fc.property(names, (name) => {
			expect(posix.resolve("/out", ...safePath(name))).toMatch(/^\/out\/./);
			expect(win32.resolve("D:\\out", ...safePath(name))).toMatch(/^D:\\out\\./);
		}),
		{ seed: 1 },
	);
});
