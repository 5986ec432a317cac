import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json";
import { inProject } from "../../scripts/project-root";
import { launchBrowser, loadEntry } from "../support/browser";
import { brokenLinks } from "./broken-links";
import { copyCheckout, shell } from "./checkout-copy";
import { EXPECTED_RUN, LIBRARY_USER } from "./library-user";

let scratch: string;
let checkout: string;

beforeAll(async () => {
	({ scratch, checkout } = await copyCheckout());
});
afterAll(() => rm(scratch, { recursive: true, force: true }));

describe.each([
	{ source: "tarball", publish: packTarball },
	// npm then installs every package again and builds twice, which takes a minute. Both sources build with `prepare`.
	...(process.env.FROM_GIT ? [{ source: "git URL", publish: commitToGit }] : []),
])("installed from a $source", ({ source, publish }) => {
	let game: string;

	beforeAll(async () => {
		game = join(scratch, `game from ${source}`);
		await mkdir(game);
		await writeFile(join(game, "package.json"), '{ "private": true, "type": "module" }');
		await cp(inProject("examples/lantern-fox"), join(game, "art"), { recursive: true });
		await shell(`npm install --prefer-offline --no-audit --no-fund "${await publish()}"`, game);
	}, 600_000);

	const rigscope = (args: string) => shell(`${join("node_modules", ".bin", "rigscope")} ${args}`, game);

	test("brings no other package, no sources, and the notices", async () => {
		const packages = await readdir(join(game, "node_modules"));
		expect(packages.filter((name) => !name.startsWith("."))).toEqual(["rigscope"]);
		const installed = join(game, "node_modules/rigscope");
		const files = await readdir(installed, { recursive: true });
		expect(files.filter((path) => /\.(tsx?|map)$|^(test|examples)/.test(path))).toEqual([]);
		expect(await readFile(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toContain("Spine Runtimes License");
	});

	test("has no broken link or picture in its pages", async () => {
		const cwd = join(game, "node_modules/rigscope");
		const read = async (path: string) => [path, await readFile(join(cwd, path))] as const;
		const files = new Map(await Promise.all(globSync("**", { cwd }).map(read)));
		expect(files.has("README.md")).toBe(true);
		expect(brokenLinks(files)).toEqual([]);
	});

	test("checks a rig", async () => {
		const report = JSON.parse(await rigscope("check --format json"));
		expect(report.files).toMatchObject([{ path: "art/lantern-fox.json", atlas: "art/lantern-fox.atlas" }]);
	});

	test("exits 1 on a broken rig", async () => {
		await writeFile(join(scratch, "broken.json"), '{ "skeleton": { "spine": "4.2.0" }, "bones": [ }');
		await expect(rigscope("check ../broken.json")).rejects.toMatchObject({ code: 1, stderr: "" });
	});

	test("poses a rig", async () => {
		const pose = JSON.parse(await rigscope("pose art/lantern-fox.json --animation idle --time 0.5"));
		expect(pose).toMatchObject({ animation: "idle", time: 0.5 });
		expect(pose.slots).toContainEqual(expect.objectContaining({ name: "tail", region: "tail" }));
	});

	// Both sources install the same files.
	if (source === "tarball") describe("the library", () => testLibrary(() => game));
});

function testLibrary(game: () => string) {
	const node = (args: string) => shell(`"${process.execPath}" ${args}`, game());
	const resultOf = async (program: string, call: string) =>
		JSON.parse(
			await node(`-e "import('./${program}').then(async (it) => console.log(JSON.stringify(await it.${call})))"`),
		);

	// The compiler makes an ES module of one and CommonJS of the other, with no types at hand but the package's.
	beforeAll(async () => {
		for (const name of ["user.mts", "user.cts"]) await writeFile(join(game(), name), LIBRARY_USER);
		const compilerOptions = { strict: true, module: "node16", lib: ["es2022"], types: [], skipLibCheck: false };
		await writeFile(join(game(), "tsconfig.json"), JSON.stringify({ compilerOptions }));
		await node(`"${inProject("node_modules/typescript/bin/tsc")}"`);
	});

	test.each(["user.mjs", "user.cjs"])("checks, fixes, edits and poses a rig from %s", async (program) => {
		expect(await resultOf(program, "run()")).toEqual(EXPECTED_RUN);
		expect(await resultOf(program, "posedX()")).toBe(5);
	});

	test("does the same in a browser bundle", async () => {
		const browser = await launchBrowser();
		onTestFinished(() => browser.close());
		const page = await loadEntry(browser, join(game(), "user.mjs"));
		expect(await page.evaluate("Promise.all([entry.run(), entry.posedX()])")).toEqual([EXPECTED_RUN, 5]);
		await page.close();
	});

	test("runs the generator of its manual", async () => {
		const manual = await readFile(inProject("docs/library.md"), "utf8");
		await writeFile(join(game(), "generate.mjs"), /\/\/ generate\.mjs[\s\S]*?(?=```)/.exec(manual)[0]);
		expect(await node("generate.mjs")).toMatch(/^Fixed: .*"angle"/);
		const { storm } = JSON.parse(await readFile(join(game(), "windmill.json"), "utf8")).animations;
		expect(storm.bones.sails.rotate).toEqual([{}, { time: 0.5, value: 90 }, { time: 1 }]);
	});

	// Last, since it damages the install.
	test("checks and edits with every Spine runtime deleted", async () => {
		const cwd = join(game(), "node_modules/rigscope/dist");
		for (const file of globSync("library{.cjs,/*.mjs}", { cwd, absolute: true })) {
			if ((await readFile(file, "utf8")).includes("computeWorldVertices")) await rm(file);
		}
		for (const program of ["user.mjs", "user.cjs"]) expect(await resultOf(program, "run()")).toEqual(EXPECTED_RUN);
		await expect(resultOf("user.mjs", "posedX()")).rejects.toThrow("Cannot find module");
	});
}

async function packTarball(): Promise<string> {
	await shell("npm pack --pack-destination ..", checkout);
	return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

async function commitToGit(): Promise<string> {
	const git = "git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
	await shell(`${git} init --quiet && ${git} add . && ${git} commit --quiet --no-verify --message=Sources`, checkout);
	return `git+${pathToFileURL(checkout)}`;
}
