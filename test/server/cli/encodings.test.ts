import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson, runCli } from "./run-cli";

const utf16 = (text) => Buffer.from(text, "utf16le");
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (letter) => letter.codePointAt(0)).buffer);

/** Each writes one letter that is not ASCII for every "#". In Shift-JIS, the second byte of 表 is a backslash. */
const UNDECODED = {
	"windows-1252": (text) => Buffer.from(text.replaceAll("#", "é"), "latin1"),
	"shift-jis": (text) => Buffer.from(text.replaceAll("#", "\x95\\"), "latin1"),
	"utf-16le": (text) => utf16(text.replaceAll("#", "表")),
	"utf-16be": (text) => utf16(text.replaceAll("#", "表")).swap16(),
	"utf-32le": (text) => utf32(`\uFEFF${text.replaceAll("#", "表")}`),
	"utf-32be": (text) => utf32(`\uFEFF${text.replaceAll("#", "表")}`).swap32(),
};
const inEach = (files) =>
	Object.fromEntries(
		Object.entries(UNDECODED).flatMap(([name, save]) =>
			Object.entries(files(save)).map(([file, content]) => [`${name}/${file}`, content]),
		),
	);
const fixable = flagRig({ keys: ['{ "time": 1, }'] }).replace("wave", "wave#");

test("a rig in an encoding that is not decoded is found, told why, and left as it is", () => {
	const files = inEach((save) => ({ "flag.json": save(fixable) }));
	const folder = scratchFolder(files);
	const run = checkJson(folder, ["--fix"]);
	expect(run.status).toBe(1);
	expect(run.found.sort()).toEqual(
		Object.keys(files)
			.map((path) => `${path} error file-encoding`)
			.sort(),
	);
	for (const { path, problems } of run.files) {
		const isWide = path.startsWith("utf");
		expect(problems[0]).toMatchObject({
			line: isWide ? 1 : 9,
			message: expect.stringMatching(isWide ? /UTF-32, or as UTF-16/ : /not valid UTF-8/),
		});
		expect(readFileSync(folder.path(path))).toEqual(files[path]);
	}
});

test("an atlas in such an encoding gets that one problem, and its rig none", () => {
	const rig = flagRig({ mesh: '"path": "flagé",' });
	const atlas = FLAG_ATLAS.replace("flag\n", "flag#\n");
	const folder = scratchFolder(inEach((save) => ({ "flag.json": rig, "flag.atlas": save(atlas), "flag.png": png() })));
	folder.write("unlike/hero.json", rig);
	folder.write("unlike/flag.atlas", utf16(atlas));
	const expected = [...Object.keys(UNDECODED), "unlike"].map((name) => `${name}/flag.atlas error file-encoding`);
	expect(checkJson(folder).found.sort()).toEqual(expected.sort());
});

test("a config in such an encoding stops the run, and says why", () => {
	const config = UNDECODED["windows-1252"]('{ "exclude": ["#"] }');
	const run = runCli(scratchFolder({ "flag.json": flagRig(), "rigscope.config.json": config }), ["check"]);
	expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/config\.json:1:16: .*Save it as UTF-8/) });
});

test("with file-encoding off, the other problems show, and still nothing is rewritten", () => {
	const saved = UNDECODED["windows-1252"](fixable);
	const folder = scratchFolder({ "flag.json": saved, "rigscope.config.json": { rules: { "file-encoding": "off" } } });
	expect(checkJson(folder, ["--fix"])).toMatchObject({
		status: 2,
		found: ["flag.json error trailing-comma"],
		stderr: expect.stringContaining("not fixed"),
	});
	expect(readFileSync(folder.path("flag.json"))).toEqual(saved);
});

test("a replacement character in sound UTF-8 is no fault", () => {
	expect(checkJson(scratchFolder({ "flag.json": flagRig().replace("wave", "\uFFFD") })).found).toEqual([]);
});

test.each([
	["windows-1252", ["convert", "--to", "4.3", "-o", "-"], 2, "not valid UTF-8"],
	["windows-1252", ["pose"], 0, "not valid UTF-8"],
	["utf-16le", ["pose"], 2, "UTF-16 without a byte order mark"],
])("given %s, %j exits with %i and names the cause", (encoding, args, status, cause) => {
	const input = UNDECODED[encoding](flagRig().replace("wave", "wave#"));
	expect(runCli(scratchFolder(), [...args, "-"], input)).toMatchObject({
		status,
		stderr: expect.stringContaining(cause),
	});
});

test("names that differ only in their Unicode form are said to", () => {
	const [composed, split] = ["drapé", "drapé".normalize("NFD")];
	const folder = scratchFolder({
		"flag.json": flagRig({ mesh: `"path": "${composed}",` })
			.replace('"cloth", "bone": "root"', `"cloth", "bone": "${split}"`)
			.replace('"root"', `"${composed}"`),
		"flag.atlas": FLAG_ATLAS.replace("flag\n", `${split}\n`),
		"flag.png": png(),
	});
	const saysWhy = { message: expect.stringContaining("looks alike, but is in another Unicode form") };
	expect(checkJson(folder).files[0].problems).toMatchObject([saysWhy, saysWhy]);
});
