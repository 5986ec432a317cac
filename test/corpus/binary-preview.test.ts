import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { usePanel } from "../webview/panel/open-panel";
import { CORPUS } from "./posable-exports";

const open = usePanel();

test("the panel draws a binary export as it does its JSON", async () => {
	const folder = join(CORPUS, "4.2", "goblins");
	const pictures = [];
	for (const rig of ["goblins-pro.skel", "goblins-pro.json"]) {
		const names = [rig, "goblins.atlas", "goblins.png"];
		const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
		const panel = await open({
			files,
			view: { animation: "walk", time: 0.4, skins: ["goblingirl"], section: "dopesheet" },
		});
		await panel.expectText("Dopesheet section", /\d\d timelines/);
		const column = await Promise.all([120, 150, 180, 210, 240].map((y) => panel.artAt(10, y)));
		pictures.push(column.flat());
	}
	expect(new Set(pictures[0]).size).toBeGreaterThan(8);
	expect(pictures[0]).toEqual(pictures[1].map((value) => expect.closeTo(value, -1)));
});
