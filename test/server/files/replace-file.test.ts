import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { replaceFile } from "../../../server/files/replace-file";
import { scratchFolder } from "../scratch-folder";

test("makes a new file, replaces an old one, and leaves nothing when it cannot", async () => {
	const folder = scratchFolder({ "old.json": "old", "art/a.png": "" });
	const write = (name) => replaceFile(URI.file(folder.path(name)), Buffer.from("new"));
	await Promise.all([write("old.json"), write("new.json")]);
	await expect(write("art")).rejects.toThrow("it is a folder");
	await expect(write("gone/a.json")).rejects.toThrow("cannot be written: no such file or directory");
	expect([folder.read("old.json"), folder.read("new.json")]).toEqual(["new", "new"]);
	expect(readdirSync(folder.root).sort()).toEqual(["art", "new.json", "old.json"]);
});
