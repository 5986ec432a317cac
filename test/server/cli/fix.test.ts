import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson } from "./run-cli";

const faulty = flagRig({ keys: ['{ "time": 1.50, }', '{ "time": 2E0 }'] });
const fixed = faulty.replace("1.50,", "1.50");

test("keeps the encoding, the line ends, the mode and links, and leaves nothing behind", () => {
	const saved = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
	const folder = scratchFolder({ "real/flag.json": saved(faulty) });
	chmodSync(folder.path("real/flag.json"), 0o660);
	const { mode } = statSync(folder.path("real/flag.json"));
	symlinkSync(folder.path("real"), folder.path("link"), "junction");

	const { found, files } = checkJson(folder, ["--fix", "link/flag.json"]);
	expect(found).toEqual(["link/flag.json error file-encoding"]);
	expect(files[0].fixed).toBe(1);
	expect(readFileSync(folder.path("real/flag.json"))).toEqual(saved(fixed));
	expect(statSync(folder.path("real/flag.json")).mode).toBe(mode);
	expect(lstatSync(folder.path("link")).isSymbolicLink()).toBe(true);
	expect(readdirSync(folder.path("real"))).toEqual(["flag.json"]);
});

test("fixes the atlas too, and does not write a file that has no safe fix", () => {
	const folder = scratchFolder({
		"flag.json": flagRig({ mesh: '"path": "flog",' }),
		"flag.atlas": FLAG_ATLAS.replace("flag\n", "\nflag \n").replace("size: 16, 8\n", ""),
		"flag.png": png(),
	});
	const before = statSync(folder.path("flag.json"));
	expect(checkJson(folder, ["--fix"]).found).toEqual(["flag.json error missing-region"]);
	expect(folder.read("flag.atlas")).toBe(FLAG_ATLAS);
	expect(statSync(folder.path("flag.json"))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
});

test("fixes more problems than one report holds", () => {
	const keys = Array.from({ length: 1500 }, (_, time) => `{ "time": "${time / 256}" }`);
	const folder = scratchFolder({ "flag.json": flagRig({ keys }) });
	expect(checkJson(folder, ["--fix"])).toMatchObject({ status: 0, found: [], files: [{ fixed: 1500 }] });
});

test("refuses a file that would not come back byte for byte", () => {
	const halfPair = Buffer.from(`\uFEFF${faulty.replace("wave", "\ud83e")}`, "utf16le");
	const folder = scratchFolder({ "flag.json": halfPair });
	expect(checkJson(folder, ["--fix"])).toMatchObject({ status: 2, stderr: expect.stringContaining("not fixed") });
	expect(readFileSync(folder.path("flag.json"))).toEqual(halfPair);
});
