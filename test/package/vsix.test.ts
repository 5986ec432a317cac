import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { globSync } from "tinyglobby";
import { beforeAll, expect, test } from "vitest";
import manifest from "../../package.json";
import { VSIX } from "../../scripts/build/write-vsix";
import { inProject, projectRoot } from "../../scripts/project-root";
import { brokenLinks } from "./broken-links";

let vsix: Buffer;
let files: Map<string, Uint8Array>;

beforeAll(async () => {
	vsix = await readFile(VSIX);
	const entries = Object.entries(unzipSync(vsix)).filter(([path]) => path.startsWith("extension/"));
	files = new Map(entries.map(([path, content]) => [path.slice("extension/".length), content]));
});

test("is under 3 MB", () => {
	expect(vsix.length).toBeLessThan(3_000_000);
});

test("holds the bundles, and no sources, maps, tests or packages", () => {
	expect([...files.keys()].filter((path) => path.startsWith("dist/")).sort()).toEqual([
		"dist/THIRD-PARTY-NOTICES.txt",
		"dist/avif_dec.wasm",
		"dist/extension.js",
		"dist/image-thread.js",
		"dist/mozjpeg_dec.wasm",
		"dist/server.js",
		"dist/web/extension.js",
		"dist/web/server.js",
		"dist/webp_dec.wasm",
		"dist/webview/codicon.ttf",
		"dist/webview/diff-worker.js",
		"dist/webview/gif-worker.js",
		"dist/webview/main.css",
		"dist/webview/main.js",
		"dist/webview/page-worker.js",
		"dist/webview/png-worker.js",
		"dist/webview/spine-4.0.js",
		"dist/webview/spine-4.1.js",
		"dist/webview/spine-4.2.js",
		"dist/webview/spine-4.3.js",
		"dist/webview/webm-worker.js",
	]);
	const shipped = /^((dist|docs|examples|media|schemas|syntaxes)\/|(readme|changelog|license)\.md$|package\.json$)/i;
	expect([...files.keys()].filter((path) => !shipped.test(path))).toEqual([]);
});

test("holds every file that the manifest names, the schemas, the sample, the rule reference and the licence", () => {
	const named = JSON.stringify([manifest.main, manifest.browser, manifest.contributes]).match(/(?<=")\.\/[^"]+/g) ?? [];
	const documents = globSync(["schemas/*.json", "examples/*/*", "docs/rules.md", "LICENSE.md"], { cwd: projectRoot });
	expect([...named.map(posix.normalize), ...documents].filter((path) => !files.has(path))).toEqual([]);
});

test("its pages have no broken link or picture", () => {
	expect(strFromU8(files.get("readme.md"))).toMatch(/^# Rigscope/);
	expect(brokenLinks(files)).toEqual([]);
});

test.each([
	"spine-core-4.0",
	"spine-core-4.1",
	"spine-core-4.2",
	"spine-core-4.3",
	"@esotericsoftware/spine-webgl",
	"@vscode/codicons",
	"preact",
	"vscode-languageclient",
])("carries the whole licence of %s", async (name) => {
	const folder = inProject("node_modules", name);
	const [licence = ""] = globSync("license*", { cwd: folder, caseSensitiveMatch: false, absolute: true });
	const { name: realName, version } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
	expect(notices()).toContain(`\n${realName} ${version}\n`);
	expect(notices()).toContain((await readFile(licence, "utf8")).replaceAll("\r\n", "\n").trim());
});

test("carries the licences of the C libraries in the image decoders", () => {
	for (const owner of ["Google Inc", "Independent JPEG Group", "Joe Drago", "Alliance for Open Media"]) {
		expect(notices()).toContain(owner);
	}
});

test("names no package that only builds or tests it", () => {
	expect(notices()).not.toMatch(/^(vitest|esbuild|playwright-core) \d/m);
});

function notices(): string {
	return strFromU8(files.get("dist/THIRD-PARTY-NOTICES.txt") ?? new Uint8Array());
}
