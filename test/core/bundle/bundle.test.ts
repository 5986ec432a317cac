import fc from "fast-check";
import { strToU8, Zip, ZipDeflate, zipSync } from "fflate";
import { expect, test } from "vitest";
import { bundles } from "../../../core";

const RIG = strToU8(JSON.stringify({ skeleton: { spine: "4.2.43" }, bones: [{ name: "root" }] }));
const BINARY = strToU8("\0\0\0\0\0\0\0\0\x074.2.43");
const open = (zip: Uint8Array) => bundles.Bundle.open(zip);

test("finds skeletons by their content, in any folder, and passes over what macOS adds", async () => {
	const bundle = await open(
		zipSync({
			"top/": new Uint8Array(),
			"top\\hero.json": RIG,
			"./top/deep/foe.skel.bytes": BINARY,
			"top/package.json": strToU8("{}"),
			"top/._hero.json": RIG,
			"__MACOSX/top/hero.json": RIG,
			"../outside.json": RIG,
			"top/E\u0301.PNG": [Uint8Array.of(1), { level: 0 }],
		}),
	);
	expect(bundle.skeletons).toEqual(["top/deep/foe.skel.bytes", "top/hero.json"]);
	expect([...bundle.at("").keys()]).toEqual(["top"]);
	expect([bundle.at("top/hero.json"), bundle.at("TOP/\u00e9.png")]).toEqual([RIG, Uint8Array.of(1)]);
	expect([bundle.at("top/hero.json/x"), bundle.at("top/._hero.json")]).toEqual([undefined, undefined]);
});

test("reads a zip that was streamed, and one whose UTF-8 names are not flagged", async () => {
	const parts = [];
	const stream = new Zip((_, part) => parts.push(part));
	const file = new ZipDeflate("勇者.json");
	stream.add(file);
	file.push(RIG, true);
	stream.end();
	const zip = Buffer.concat(parts);
	zip[firstEntry(zip) + 9] = 0;
	expect((await open(zip)).at("勇者.json")).toEqual(RIG);
});

test("reads Zip64", async () => {
	// Info-ZIP's `zip -fz`, of the text {"bones":[{"name":"root"}]}.
	const zip = Buffer.from(
		"UEsDBC0AAAAAAPBkn11WNoZK//////////8GABQAci5qc29uAQAQABsAAAAAAAAAGwAAAAAAAAB7ImJvbmVzIjpbeyJuYW1lIjoicm9vdCJ9XX1QSwECHgMtAAAAAADwZJ9dVjaGShsAAAD/////BgAMAAAAAAABAAAApIEAAAAAci5qc29uAQAIABsAAAAAAAAAUEsGBiwAAAAAAAAAHgMtAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAEAAAAAAAAAAUwAAAAAAAABQSwYHAAAAAJMAAAAAAAAAAQAAAFBLBQYAAAAAAQABAEAAAAD/////AAA=",
		"base64",
	);
	expect((await open(zip)).skeletons).toEqual(["r.json"]);
});

test.each([
	["holds no Spine skeleton", () => zipSync({ "a.json": strToU8("[]") })],
	["holds no Spine skeleton", () => zipSync({})],
	["not a zip", () => RIG],
	["cut short", () => zipSync({ "a.json": RIG }).subarray(0, -30)],
	["encrypted", () => patched((zip, entry) => zip.writeUInt16LE(1, entry + 8))],
	["method 12", () => patched((zip, entry) => zip.writeUInt16LE(12, entry + 10))],
	["does not unpack to what was packed", () => patched((zip) => zip.fill("x", 50, 51), { level: 0 })],
	["limit of 256 MiB", () => patched((zip, entry) => zip.writeUInt32LE(2 ** 28 + 1, entry + 24))],
	["more than its declared size", () => patched((zip, entry) => zip.writeUInt32LE(10, entry + 24))],
	["limit is 20000", () => patched((zip) => zip.writeUInt16LE(20_001, zip.length - 12))],
])("refuses with: %s", async (reason, make) => {
	await expect(open(make())).rejects.toThrow(reason);
});

test("a zip that is damaged anywhere gives its own bytes or a ZipError", async () => {
	const whole = zipSync({ "a.json": RIG, "b.json": [RIG, { level: 0 }] }, { mtime: "2020-01-01" });
	const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
	const property = fc.asyncProperty(damage, async (changes) => {
		const zip = whole.slice();
		for (const [at, byte] of changes) zip[at] = byte;
		const bundle = await open(zip).catch((error) => error);
		if (bundle instanceof Error) expect(bundle).toBeInstanceOf(bundles.ZipError);
		else for (const path of bundle.skeletons) expect(bundle.at(path)).toEqual(RIG);
	});
	await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});

function firstEntry(zip: Buffer) {
	return zip.readUInt32LE(zip.length - 6);
}

function patched(change: (zip: Buffer, entry: number) => unknown, options = {}) {
	const zip = Buffer.from(zipSync({ "a.json": RIG }, options));
	change(zip, firstEntry(zip));
	return zip;
}
