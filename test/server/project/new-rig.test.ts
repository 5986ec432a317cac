import { encode } from "fast-png";
import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { formatText, RigAnalysis } from "../../../core";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { nodeFileSystem } from "../../../server/files/node-file-system";
import { FileCache } from "../../../server/project/file-cache";
import { findSurroundings } from "../../../server/project/find-surroundings";
import { planNewRig } from "../../../server/project/new-rig/plan-new-rig";
import { play } from "../../core/refactor/judge";
import { EVERY_ENGINE } from "../../support/engines";
import { runCli } from "../cli/run-cli";
import { startServer } from "../lsp/start-server";
import { scratchFolder } from "../scratch-folder";

const png = (width: number, height: number) =>
	encode({ width, height, data: new Uint8Array(width * height * 4).fill(255) });
const ATLAS = "hero.png\nsize: 64, 64\nscale: 0.5\nhead\nbounds: 2, 2, 20, 10\noffsets: 3, 4, 30, 16\nrotate: 90\n";

async function plan(folder, source: string, options = {}) {
	const cache = new FileCache(nodeFileSystem);
	const rig = await planNewRig(URI.file(folder.path(source)), options, cache);
	const analysis = new RigAnalysis(rig.text);
	const { art } = await findSurroundings(URI.parse(rig.uri), analysis, cache);
	const json = JSON.parse(rig.text);
	const regions = Object.values(json.skins[0].attachments).flatMap(Object.entries);
	return {
		...rig,
		json,
		regions: Object.fromEntries(regions),
		problems: analysis.check({ ...EVERY_ENGINE, art }).problems,
	};
}

test.each(FORMAT_VERSIONS)(
	"a %s rig from a folder checks clean, and shows each image apart at its size",
	async (version) => {
		const names = ["root", "__proto__", "<b> é", "parts/arm1", "parts/arm2", "fx/fire_08", "fx/fire_09", "fx/fire_10"];
		const files = names.map((name, at) => [
			`art/${name}.png`,
			name.startsWith("fx") ? png(9, 9) : png(10 + at * 7, 40 - at),
		]);
		const folder = scratchFolder({ ...Object.fromEntries(files), "art/bad.png": "?", "art/.git/a.png": png(1, 1) });
		const { uri, text, json, regions, problems, notes } = await plan(folder, "art", { version });
		expect([uri, json.skeleton.images, problems]).toEqual([folder.uri("art.json"), "./art/", []]);
		expect(notes).toEqual(['Left out "bad": the file cannot be read as an image.']);
		expect(formatText(text).text).toBe(text);
		expect(regions["parts/arm2"]).toEqual({ width: 38, height: 36 });

		const rig = play(text);
		const { slots } = rig.pose(undefined, 0);
		expect(slots).toHaveLength(version > "4.0" ? 6 : 8);
		const overlapping = slots.filter(({ vertices: one }) =>
			slots.some(
				({ vertices: other }) =>
					one !== other && [0, 1].every((axis) => one[axis] < other[4 + axis] && other[axis] < one[4 + axis]),
			),
		);
		expect(overlapping).toEqual([]);
		const played = rig.data.animations.flatMap(({ name }) =>
			[0.05, 0.15, 0.25].flatMap((time) => rig.pose(name, time).slots),
		);
		expect(new Set([...slots, ...played].map(({ region }) => region))).toEqual(new Set(names));
	},
);

test("an atlas gives the sizes from before it was stripped and scaled, in the project's version", async () => {
	const folder = scratchFolder({
		"hero.atlas": ATLAS,
		"hero.png": png(64, 64),
		"rigscope.config.json": { runtime: "4.1" },
	});
	for (const source of ["hero.atlas", "."]) {
		const expected = {
			uri: folder.uri("hero.json"),
			version: "4.1",
			regions: { head: { width: 60, height: 32 } },
			problems: [],
			notes: [],
		};
		expect(await plan(folder, source)).toMatchObject(expected);
	}
	const astray = await plan(folder, "hero.atlas", { output: URI.file(folder.path("far/hero.json")) });
	expect(astray.notes).toEqual([expect.stringContaining('will not find "hero.atlas"')]);
	await expect(plan(folder, "hero.atlas", { version: "3.8" })).rejects.toThrow(/legacy output/);
});

test("a rig goes inside its folder when an atlas beside that would be drawn instead", async () => {
	const folder = scratchFolder({ "hero.atlas": ATLAS, "art/head.png": png(5, 5) });
	expect(await plan(folder, "art")).toMatchObject({
		uri: folder.uri("art/art.json"),
		json: { skeleton: { images: "./" } },
		notes: [],
	});
});

test.each([
	[{}, "nowhere", /no such folder or atlas/],
	[{ "a/notes.txt": "" }, "a", /no PNG, WebP, JPEG or AVIF image/],
	[{ "a.png": png(1, 1) }, "a.png", /neither a folder of images nor an atlas/],
	[{ "a.atlas": ATLAS, "b.atlas": ATLAS }, ".", /several atlases/],
	[{ "a.atlas": ATLAS.replace("20,", "x,") }, "a.atlas", /fix the atlas first/],
])("source %# is refused", async (files, source, reason) => {
	await expect(plan(scratchFolder(files), source)).rejects.toThrow(reason);
});

test("the command line makes a rig, replaces none unasked, and traces an outline", () => {
	const folder = scratchFolder({ "art/cape.png": png(30, 20), "art.json": "mine" });
	expect(runCli(folder, ["new", "art"])).toMatchObject({
		status: 2,
		stderr: expect.stringContaining("art.json exists"),
	});
	expect(folder.read("art.json")).toBe("mine");
	expect(runCli(folder, ["new", "art", "--force", "--runtime", "4.2"])).toEqual({
		status: 0,
		stdout: "art.json\n",
		stderr: "",
	});
	const intent = { kind: "regionToMesh", region: { skin: "default", slot: "cape", key: "cape" }, shape: "outline" };
	const { stdout } = runCli(folder, ["edit", "art.json", JSON.stringify(intent), "-o", "-"]);
	expect(JSON.parse(stdout).skins[0].attachments.cape.cape.type).toBe("mesh");
});

test("the server makes a rig, completes a loose image with its size, and reads pixels for an outline", async () => {
	const folder = scratchFolder({ "art/cape.png": png(30, 20) });
	const server = await startServer(folder);
	const { text } = await server.request("rigscope/newRig", { source: folder.uri("art") });
	folder.write("art/hat.png", png(7, 11));
	await server.open("art.json", "spine-json", text.replace('"width": 30, "height": 20 }', ' "width": 30 }'));
	const textDocument = server.id("art.json");
	const lines = text.split("\n");
	const line = lines.findIndex((it) => it.includes('"cape": { "width"'));
	const insertedAt = async (character: number, label: string) => {
		const items = await server.request("textDocument/completion", { textDocument, position: { line, character } });
		return items.find((item) => item.label === label).textEdit.newText;
	};
	expect(await insertedAt(0, "hat")).toBe('"hat": { "width": 7, "height": 11 },');
	expect(await insertedAt(lines[line].indexOf("{") + 1, "height")).toBe('"height": 20,');

	await server.change("art.json", [{ text }]);
	const intent = { kind: "regionToMesh", region: { skin: "default", slot: "cape", key: "cape" }, shape: "outline" };
	const edit = () => server.request("rigscope/edit", { textDocument: server.id("art.json"), intent });
	expect(await edit()).toMatchObject({ title: 'Turn region "cape" into a mesh of 20 vertices', sideEffects: [] });
});
