import { expect, test } from "vitest";
import { chooseAtlas } from "../../../core/atlas/choose-atlas";
import { parseAtlas } from "../../../core/atlas/parse-atlas";

function choose(rigName, atlases) {
	const candidates = Object.entries(atlases).map(([fileName, regions]) => ({
		fileName,
		atlas: parseAtlas(`page.png\n${regions.map((name) => `${name}\nbounds: 0,0,1,1\n`).join("")}`),
	}));
	return chooseAtlas(rigName, new Set(["head", "arm"]), candidates)?.fileName;
}

test("the same base name wins, whatever it covers", () => {
	expect(choose("Hero.JSON.txt", { "all.atlas": ["head", "arm"], "hero.atlas.txt": [] })).toBe("hero.atlas.txt");
});

test("then the most regions, then the name", () => {
	const full = ["head", "arm"];
	expect(choose("hero.json", { "a.atlas": ["head"], "c.atlas": full, "b.atlas": full })).toBe("b.atlas");
});

test("an atlas of another name that covers nothing is not the rig's", () => {
	expect(choose("hero.v2.json", { "hero.atlas": ["wheel"] })).toBeUndefined();
});

test("a stray space or blank line does not disown an atlas", () => {
	expect(choose("hero.json", { "a.atlas": ["head "] })).toBe("a.atlas");
	expect(choose("hero.json", { "a.atlas": ["\nhead"] })).toBe("a.atlas");
});
