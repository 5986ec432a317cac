import { readFile, rm } from "node:fs/promises";
import { join, posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { globSync } from "tinyglobby";
import { beforeAll, expect, test } from "vitest";
import manifest from "../../package.json";
import { inProject, projectRoot } from "../../scripts/project-root";
import { copyCheckout, shell } from "./checkout-copy";

let vsix: Buffer;
let files: Map<string, Uint8Array>;

beforeAll(async () => {
	const { scratch, checkout } = await copyCheckout();
	await shell("npm run package", checkout);
	vsix = await readFile(join(checkout, "rigscope.vsix"));
	const entries = Object.entries(unzipSync(vsix)).filter(([path]) => path.startsWith("extension/"));
	files = new Map(entries.map(([path, content]) => [path.slice("extension/".length), content]));
	await rm(scratch, { recursive: true });
});

test("is under 3 MB", () => {
	expect(vsix.length).toBeLessThan(3_000_000);
});

test("holds the bundles, and no sources, maps, tests or packages", () => {
	expect([...files.keys()].filter((path) => path.startsWith("dist/")).sort()).toEqual([
		"dist/THIRD-PARTY-NOTICES.txt",
		"dist/extension.js",
		"dist/server.js",
		"dist/web/extension.js",
		"dist/web/server.js",
		"dist/webview/codicon.ttf",
		"dist/webview/main.css",
		"dist/webview/main.js",
		"dist/webview/spine-4.0.js",
		"dist/webview/spine-4.1.js",
		"dist/webview/spine-4.2.js",
		"dist/webview/spine-4.3.js",
	]);
	const shipped = /^((dist|docs|examples|media|schemas|syntaxes)\/|(readme|changelog|license)\.md$|package\.json$)/i;
	expect([...files.keys()].filter((path) => !shipped.test(path))).toEqual([]);
});

test("holds every file that the manifest names, the schemas, the rule reference and the licence", () => {
	const named = JSON.stringify([manifest.main, manifest.browser, manifest.contributes]).match(/(?<=")\.\/[^"]+/g) ?? [];
	const documents = globSync(["schemas/*.json", "docs/rules.md", "LICENSE.md"], { cwd: projectRoot });
	expect([...named.map(posix.normalize), ...documents].filter((path) => !files.has(path))).toEqual([]);
});

test("every link and picture in its pages leads to a file in it", () => {
	const held = new Set(
		[...files.keys()].map((path) => path.replace(/^(readme|changelog)/, (name) => name.toUpperCase())),
	);
	const links = [...files]
		.filter(([path]) => path.endsWith(".md"))
		.flatMap(([page, content]) =>
			(strFromU8(content).match(/(?<=\]\()(?!\w+:)[^)#\s]+/g) ?? []).map((link) => ({ page, link })),
		);
	expect(links).not.toEqual([]);
	expect(links.filter(({ page, link }) => !held.has(posix.join(posix.dirname(page), link)))).toEqual([]);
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

test("names no package that only builds or tests it", () => {
	expect(notices()).not.toMatch(/^(vitest|esbuild|playwright-core) \d/m);
});

function notices(): string {
	return strFromU8(files.get("dist/THIRD-PARTY-NOTICES.txt") ?? new Uint8Array());
}
