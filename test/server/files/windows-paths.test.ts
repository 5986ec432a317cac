import { win32 } from "node:path";
import { expect, test } from "vitest";
import { Utils } from "vscode-uri";
import { reportPath, splitGlob, uriOfPath } from "../../../server/cli/report-path";
import { diskPath, foldersUpFrom, pathWithin, resolvePath } from "../../../server/files/paths";
import { pageUri } from "../../../server/project/read-atlas";

// Paths are written with forward slashes here, and are given to the code with backslashes.
const backward = (path) => path.replaceAll("/", "\\");
const windowsAt = (cwd) => ({ ...win32, resolve: (path) => win32.resolve(backward(cwd), path) });
const uri = (path) => uriOfPath(backward(path), windowsAt("C:/elsewhere"));
/** What Windows opens for a URI, while the working folder is some other. */
const opened = (uri) => win32.resolve("C:\\elsewhere", diskPath(uri)).replaceAll("\\", "/");

test.each([
	["C:/game/rigs", ["c:/game/rigs", "c:/game", "c:/"]],
	["C:/", ["c:/"]],
	["//nas/art/rigs", ["//nas/art/rigs", "//nas/art/"]],
	["//nas/art", ["//nas/art/"]],
	["//?/C:/game", ["c:/game", "c:/"]],
	["//?/UNC/nas/art/rigs", ["//nas/art/rigs", "//nas/art/"]],
])("the search for a config from %s ends at the drive or share", (folder, searched) => {
	expect([...foldersUpFrom(uri(folder))].map(opened)).toEqual(searched);
});

test("a rig at the top of a drive has its art looked for there", () => {
	expect(opened(Utils.dirname(uri("C:/rig.json")))).toBe("c:/");
	expect(opened(pageUri(uri("D:/rig.atlas"), "..\\..\\rig.png"))).toBe("d:/rig.png");
});

test.each([
	["d:/game/rigs", "../../../art"],
	["d:/game/rigs", "/art"],
	["d:/game/rigs", "e:/art/../images/"],
	["d:/", "."],
	["//nas/art/rigs", "../../images"],
	["//nas/art/rigs", "/images"],
	["//nas/art/rigs", "c:/images"],
	["//nas/art/rigs", "//nas/other/images"],
	["//nas/art/rigs", "//nas/other"],
])("from %s, %s leads where Windows would go", (folder, written) => {
	const expected = win32.resolve(folder, written).replaceAll("\\", "/");
	expect(opened(resolvePath(uri(folder), backward(written)))).toBe(expected);
});

test("a file cannot send Windows to another server", () => {
	expect(resolvePath(uri("C:/rigs"), backward("//other/art")).authority).toBe("");
	expect(resolvePath(uri("//nas/art"), backward("//other/art")).authority).toBe("nas");
});

test.each([
	["C:/Game", "c:/game/Rigs/a.json", "Rigs/a.json"],
	["C:/", "c:/a.json", "a.json"],
	["//NAS/Art", "//nas/art/a.json", "a.json"],
	["C:/game", "D:/game/a.json", undefined],
	["//nas/art", "//other/art/a.json", undefined],
])("below %s, %s is %s", (folder, file, path) => {
	expect(pathWithin(uri(folder), uri(file))).toBe(path);
});

test.each([
	["C:/Game", "c:/game/rigs/a.json", "rigs/a.json"],
	["C:/game", "../a.json", "../a.json"],
	["C:/game", "C:/", ".."],
	["C:/game", "D:/a.json", "d:/a.json"],
	["C:/game", "//?/C:/game/a.json", "a.json"],
	["C:/game", "//nas/art/a.json", "//nas/art/a.json"],
	["//nas/art", "rigs/a.json", "rigs/a.json"],
	["//nas/art", "//nas/other/a.json", "//nas/other/a.json"],
])("in %s, %s is reported as %s", (cwd, argument, reported) => {
	const windows = windowsAt(cwd);
	expect(reportPath(uriOfPath(backward(argument), windows), windows)).toBe(reported);
});

test.each([
	["D:/art/", "**/*.json"],
	["//nas/art/", "rig?/*.json"],
	["", "*.json"],
])("a glob is matched from %j", (folder, pattern) => {
	expect(splitGlob(backward(folder + pattern), win32)).toEqual({ folder, pattern });
});
