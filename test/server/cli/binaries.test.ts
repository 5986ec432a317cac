import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runCheck } from "../../../server/cli/check/run-check";
import { rewriteRig } from "../../../server/cli/rewrite-rig";
import { encodeRig } from "../../../server/files/encode-rig";
import { check, decode, diff, edit, encode, pose } from "../../../server/library";
import { readOfficially } from "../../runtime/official";
import { DEFORM, FLAG_ATLAS, flagRig, OVERFLOWING_KEY, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const JSON_RIG = flagRig({ keys: ['{ "time": 1, "offset": 2, "vertices": [1, 2] }'] });
const BINARY = encode(JSON_RIG).bytes;
const DAMAGED = BINARY.slice(0, -12);
const RETIME = { kind: "retime", animation: "wave", scale: 2 };
const durationOf = (source) => readOfficially("4.2", source, null).findAnimation("wave").duration;
const bytesOf = (folder, name) => new Uint8Array(readFileSync(folder.path(name)));

/** What is written to a stream from now on. */
function captured(stream) {
	const spy = vi.spyOn(stream, "write").mockReturnValue(true);
	onTestFinished(() => spy.mockRestore());
	return () => spy.mock.calls.map(([text]) => text).join("");
}

async function checked(folder, paths, flags = {}) {
	const output = captured(process.stdout);
	const status = await runCheck(paths.map(folder.path), { format: "json", fold: true, ...flags });
	const { files } = JSON.parse(output());
	const problems = files.flatMap(({ problems }) => problems).filter(({ severity }) => severity !== "hint");
	return { status, problems, names: files.map(({ path }) => path.split("/").at(-1)) };
}

describe("check", () => {
	test("reads a named binary with its art, and points into its JSON", async () => {
		const art = { "flag.atlas": FLAG_ATLAS.replace("\nflag\n", "\nflog\n"), "flag.png": png() };
		expect(await checked(scratchFolder({ "flag.skel": BINARY, ...art }), ["flag.skel"])).toMatchObject({
			status: 1,
			problems: [{ code: "missing-region", pointer: "/skins/0/attachments/cloth/flag" }],
		});
	});

	test("--fix rewrites a binary as a binary", async () => {
		const art = { "flag.atlas": FLAG_ATLAS.replace("\nflag\n", "\nflog\n"), "flag.png": png() };
		const folder = scratchFolder({ "flag.skel": BINARY, ...art });
		expect(await checked(folder, ["flag.skel"], { fix: true, unsafeFixes: true })).toMatchObject({
			status: 0,
			problems: [],
		});
		const { defaultSkin } = readOfficially("4.2", bytesOf(folder, "flag.skel"), null);
		expect(defaultSkin.getAttachment(0, "flag").path).toBe("flog");
	});

	test.each([
		["cut short", DAMAGED, /byte \d+/],
		["without its start", BINARY.slice(12), /byte \d+/],
		["empty", new Uint8Array(), /byte 0/],
		["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
	])("gives one error for a binary that is %s", async (_, content, message) => {
		expect(await checked(scratchFolder({ "flag.skel.bytes": content }), ["flag.skel.bytes"])).toMatchObject({
			status: 1,
			problems: [{ code: "unreadable-binary", message: expect.stringMatching(message) }],
		});
	});

	test("only warns of a binary from a version that it cannot read", async () => {
		const newer = Buffer.from(Buffer.from(BINARY).toString("latin1").replace("4.2.43", "4.9.01"), "latin1");
		expect(await checked(scratchFolder({ "flag.skel": newer }), ["flag.skel"])).toMatchObject({
			status: 0,
			problems: [{ code: "unsupported-version", message: expect.stringContaining("4.9.01") }],
		});
	});

	describe.each([
		["a folder", ["."], {}],
		["a glob", ["*.{json,skel}"], {}],
		["--skip-others", ["a.json", "b.skel"], { skipOthers: true }],
	])("with %s", (_, paths, flags) => {
		test.each([
			["passes over binaries", {}, {}, 0],
			["takes them under the flag", { binaries: true }, {}, 1],
			["takes them under the config", {}, { "rigscope.config.json": { binaries: true } }, 1],
		])("%s", async (_, more, config, status) => {
			const folder = scratchFolder({ "a.json": JSON_RIG, "b.skel": DAMAGED, ...config });
			const names = status ? ["a.json", "b.skel"] : ["a.json"];
			expect(await checked(folder, paths, { ...flags, ...more })).toMatchObject({ status, names });
		});
	});

	test("says how to check a folder that has only binaries", async () => {
		await expect(checked(scratchFolder({ "a.skel": BINARY }), ["."])).rejects.toThrow(
			/1 binary skeleton; add --binaries/,
		);
	});
});

describe("a rewritten rig", () => {
	test.each([
		["flag.json", JSON_RIG, "out.SKEL.bytes", true],
		["flag.skel", BINARY, "out.skel", true],
		["flag.skel", BINARY, "out.json", false],
		[".merge_file_a1", BINARY, ".merge_file_a1", true],
		["json.skel", JSON_RIG, "json.skel", false],
	])("from %s has the form that the output calls for (%#)", async (input, content, output, isBinary) => {
		const folder = scratchFolder({ [input]: content });
		await rewriteRig(folder.path(input), folder.path(output), [RETIME]);
		expect(durationOf(isBinary ? bytesOf(folder, output) : folder.read(output))).toBe(2);
	});

	test("with an error is not written as a binary", async () => {
		const folder = scratchFolder({ "flag.json": flagRig({ keys: [OVERFLOWING_KEY] }), "flag.skel": BINARY });
		await expect(rewriteRig(folder.path("flag.json"), folder.path("flag.skel"), [])).rejects.toThrow(/not written/);
		expect(bytesOf(folder, "flag.skel")).toEqual(BINARY);
	});

	test("keeps the bytes that it came from while only white space differs", () => {
		const original = Uint8Array.from(BINARY);
		const { text } = decode(original);
		expect(encodeRig(`${text.replaceAll("\n", "\r\n").replaceAll("\t", "  ")}\n`, {}, original).bytes).toBe(original);
		expect(encodeRig(text.replaceAll("wave", "wa ve"), {}, original).bytes).not.toEqual(original);
	});
});

test("convert needs no version, and lists what a binary loses", () => {
	const folder = scratchFolder({ "flag.json": JSON_RIG.replace('"hull"', '"mine": 1, "hull"') });
	expect(runCli(folder, ["convert", "flag.json", "-o", "flag.skel"])).toMatchObject({
		status: 0,
		stderr: expect.stringMatching(/^note: .*\/cloth\/flag\/mine$/m),
	});
	expect(durationOf(bytesOf(folder, "flag.skel"))).toBe(1);
});

test("the library takes the bytes of a file wherever it takes text", async () => {
	expect(durationOf(encode(edit(BINARY, RETIME).text).bytes)).toBe(2);
	expect(await pose(BINARY, { animation: "wave", time: 1 })).toEqual(
		await pose(JSON_RIG, { animation: "wave", time: 1 }),
	);
	expect((await diff(Buffer.from(JSON_RIG), BINARY)).differs).toBe(false);
	expect(check(Buffer.from(flagRig({ keys: [OVERFLOWING_KEY] }))).problems[0].pointer).toBe(`${DEFORM}/0/offset`);
	expect(edit(Buffer.from(JSON_RIG.replaceAll("root", "ré"), "latin1"), RETIME).refusal).toContain("not valid UTF-8");
	expect(check(DAMAGED).problems).toMatchObject([{ code: "unreadable-binary" }]);
	expect(decode(DAMAGED).refusal).toMatch(/byte \d+/);
	await expect(pose(DAMAGED)).rejects.toThrow(/byte \d+/);
});
