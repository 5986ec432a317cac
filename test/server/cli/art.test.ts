import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson, runCli } from "./run-cli";

const POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 12345\n";

const DAMAGED = {
	empty: ["", "is empty"],
	blank: ["\n\n", "is empty"],
	cut: [FLAG_ATLAS.slice(0, 20), "no regions"],
	zeros: ["\0".repeat(64), "zero bytes"],
	pointer: [POINTER, "Git LFS"],
	conflict: [`<<<<<<< ours\n${FLAG_ATLAS}=======\n${FLAG_ATLAS}>>>>>>> theirs\n`, "merge conflict"],
	web: ["<!DOCTYPE html>\n<title>Not found</title>", "web page"],
};

test("a damaged atlas is one error that names the cause, whatever its name", () => {
	const cases = Object.entries(DAMAGED).flatMap(([kind, [text, cause]]) =>
		["flag-pro", "flag", "art"].map((name) => ({ folder: `${kind}-${name}`, name, text, cause })),
	);
	const folder = scratchFolder();
	for (const { folder: inside, name, text } of cases) {
		folder.write(`${inside}/flag-pro.json`, flagRig());
		folder.write(`${inside}/${name}.atlas`, text);
	}
	const { files, status } = checkJson(folder);
	expect(status).toBe(1);
	for (const { folder: inside, name, cause } of cases) {
		const faulty = files.filter(({ path, problems }) => path.startsWith(`${inside}/`) && problems.length > 0);
		expect(faulty).toMatchObject([
			{
				path: `${inside}/${name}.atlas`,
				problems: [{ code: "atlas-damaged", message: expect.stringContaining(cause) }],
			},
		]);
	}
});

const PARTS = ["head", "torso", "arm", "leg", "shadow"];
const atlasOf = (names) => `flag.png\nsize: 16, 8\n${names.map((name) => `${name}\nbounds: 0, 0, 4, 4\n`).join("")}`;
const rigOf = (names) => ({
	skeleton: { hash: "", spine: "4.2.43" },
	bones: [{ name: "root" }],
	slots: [{ name: "part", bone: "root" }],
	skins: [
		{
			name: "default",
			attachments: { part: Object.fromEntries(names.map((name) => [name, { width: 4, height: 4 }])) },
		},
	],
});

test("a second atlas of a rig is checked too, and those of other rigs are not", () => {
	const [whole, misspelt] = [atlasOf(PARTS), atlasOf(PARTS.with(0, "haed"))];
	const folders = {
		a: { "hero.atlas": misspelt, "hero-pma.atlas": whole },
		b: { "hero-pro.atlas": whole, "half.atlas": misspelt.replace("4, 4", "4") },
		c: { "hero.atlas": "", "hero-pma.atlas": whole },
		d: { "hero.atlas": whole, "foe.atlas": misspelt, "foe.json": rigOf(["haed"]) },
		e: { "hero.atlas": whole, "ui.atlas": atlasOf(["shadow"]), "new.atlas": "" },
		f: { "hero-pro.json": rigOf([]), "hero-pro.atlas": "" },
		g: { "hero.atlas": whole.slice(0, 23) },
	};
	const folder = scratchFolder();
	for (const [inside, files] of Object.entries(folders)) {
		const all = { "hero-pro.json": rigOf(PARTS), "flag.png": png(), ...files };
		for (const [name, content] of Object.entries(all)) folder.write(`${inside}/${name}`, content);
	}
	const { found, files } = checkJson(folder);
	expect(found).toEqual([
		"a/hero-pro.json hint other-atlas-lacks-region",
		"b/hero-pro.json hint other-atlas-lacks-region",
		"b/half.atlas error atlas-invalid-value",
		"c/hero.atlas error atlas-damaged",
		"g/hero.atlas error atlas-missing-bounds",
	]);
	expect(files[0].problems[0].message).toBe('"hero.atlas" fits this rig too, but has no region "head". It has "haed".');
	expect(checkJson(folder, ["b/hero-pro.json", "--atlas", "b/hero-pro.atlas"]).found).toEqual([]);
});

test("an atlas says when some of its pages were not checked", () => {
	const atlas = `${FLAG_ATLAS}${"\nflag.png\nsize: 16, 8\n".repeat(1000)}`;
	const folder = scratchFolder({ "flag.json": flagRig(), "flag.atlas": atlas, "flag.png": png() });
	expect(checkJson(folder).found).toEqual(["flag.atlas warning atlas-too-many-pages"]);
});

test("a page's image that is cut short is damaged, though its header is whole", () => {
	const webp = Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64");
	const images = { "cut.png": png().subarray(0, -20), "cut.webp": webp.subarray(0, -2), "whole.webp": webp };
	const atlas =
		FLAG_ATLAS +
		Object.keys(images)
			.map((name) => `\n${name}\n`)
			.join("");
	const folder = scratchFolder({ "flag.json": flagRig(), "flag.atlas": atlas, "flag.png": png(), ...images });
	const { problems } = checkJson(folder).files[1];
	expect(problems.map(({ code, message }) => `${code} ${message.split(" ")[0]}`)).toEqual([
		'atlas-damaged-image "cut.png"',
		'atlas-damaged-image "cut.webp"',
	]);
});

test("a Git LFS pointer is named in place of an image, and of a skeleton that has an atlas", () => {
	const folder = scratchFolder({
		"flag.json": flagRig(),
		"flag.atlas": FLAG_ATLAS,
		"flag.png": POINTER,
		"flag-pro.json": POINTER,
		"flag-pro.skel": POINTER,
		"levels.json": POINTER,
	});
	const { status, stdout, stderr } = runCli(folder, ["check"]);
	expect(stdout).toContain('"flag.png" is a Git LFS pointer');
	expect(stdout.match(/.*: error: .*/g)).toEqual([expect.stringMatching(/^flag-pro\.json.* is a Git LFS pointer/)]);
	expect([status, stderr]).toEqual([1, ""]);
});

test("an AVIF page is an image, unless it is cut short", () => {
	const avif = readFileSync(inProject("test/fixtures/pages/red.avif"));
	const atlas = "whole.avif\nsize: 8, 8\nflag\nbounds: 0, 0, 8, 8\n\ncut.avif\nsize: 8, 8\npole\nbounds: 0, 0, 8, 8\n";
	const pages = { "whole.avif": avif, "cut.avif": avif.subarray(0, -4) };
	const { files } = checkJson(scratchFolder({ "flag.json": flagRig(), "flag.atlas": atlas, ...pages }));
	const { problems } = files.find(({ path }) => path === "flag.atlas");
	expect(problems).toMatchObject([{ code: "atlas-damaged-image", line: 6 }]);
});
