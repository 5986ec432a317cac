import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { foldersUpFrom, keyOf, pathWithin, resolvePath } from "../../../server/files/paths";

test("two spellings of a Windows path are one", () => {
	expect(keyOf("file:///C:/My Rigs/é.json")).toBe(keyOf("file:///c%3A/My%20Rigs/%C3%A9.json"));
	expect(pathWithin(URI.parse("file:///C:/rigs/"), URI.parse("file:///c%3A/rigs/a b/100%25.png"))).toBe("a b/100%.png");
});

test("a neighbour with a longer name is not inside", () => {
	expect(pathWithin(URI.parse("file:///rigs"), URI.parse("file:///rigs-old/a.png"))).toBeUndefined();
	expect(pathWithin(URI.parse("file:///rigs"), URI.parse("git:/rigs/a.png"))).toBeUndefined();
	expect(pathWithin(URI.parse("file:///rigs"), URI.parse("file:///rigs"))).toBe("");
});

test.each([
	["..\\images\\", "/d:/game/images"],
	["C:\\art\\images", "/C:/art/images"],
	["./images/", "/d:/game/rigs/images"],
])("follows %s", (written, path) => {
	expect(resolvePath(URI.parse("file:///d:/game/rigs"), written).path).toBe(path);
});

test("going up ends, on any scheme", () => {
	expect([...foldersUpFrom(URI.parse("vfs://host/a/b"))].map(({ path }) => path)).toEqual(["/a/b", "/a", "/"]);
	expect([...foldersUpFrom(URI.parse("untitled:Untitled-1"))].length).toBeLessThan(3);
});
