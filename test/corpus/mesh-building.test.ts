import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { atlases } from "../../core";
import { decodeImage } from "../../server/files/decode-image";
import { RUNS, regionsOf, showingOnly, tryBind, tryRegionToMesh } from "../core/refactor/mesh/trials";
import { chooser, meshesOf } from "../core/refactor/trials";
import { CORPUS } from "./posable-exports";

const read = (name: string) => readFileSync(join(CORPUS, name), "utf8");
const all = globSync("*/*/*.json", { cwd: CORPUS }).sort();
const some = (...names) => (RUNS > 1 ? all : names);
const atlasOf = (name: string) =>
	globSync(`${dirname(name)}/*.atlas`, { cwd: CORPUS }).sort((one, other) => one.length - other.length)[0];

test.each(
	some("3.8/goblins/goblins-ess.json", "4.2/spineboy/spineboy-ess.json").filter(
		(name) => regionsOf(JSON.parse(read(name))).length > 0 && atlasOf(name),
	),
)(
	"the regions of %s look the same as meshes",
	async (name) => {
		const json = JSON.parse(read(name));
		const regions = regionsOf(json);
		const atlas = read(atlasOf(name));
		const images = {};
		for (const { name: page } of atlases.parse(atlas).pages)
			images[page.text] = await decodeImage(readFileSync(join(CORPUS, dirname(name), page.text)));
		const choose = chooser(all.indexOf(name));
		for (let round = 0; round < RUNS; round++) {
			const region = choose(regions);
			await tryRegionToMesh(
				showingOnly(json, region),
				{ atlas, images },
				{ region, shape: round % 3 === 2 ? "grid" : "outline" },
			);
		}
	},
	600_000,
);

test.each(
	some(
		"3.8/vine/vine-pro.json",
		"4.0/goblins/goblins-pro.json",
		"4.2/raptor/raptor-pro.json",
		"4.3/tank/tank-pro.json",
	).filter((name) => read(name).includes('"uvs"')),
)(
	"the meshes of %s stay where they are when bound",
	(name) => {
		const text = read(name);
		const json = JSON.parse(text);
		const choose = chooser(all.indexOf(name));
		const refusals = Array.from({ length: 2 * RUNS }, () =>
			tryBind(
				text,
				choose(meshesOf(json)).address,
				[1, 2, 3].map(() => choose(json.bones.filter(({ skin }) => !skin)).name),
			),
		);
		expect(refusals.filter((refusal) => refusal !== undefined)).toEqual([]);
	},
	600_000,
);
