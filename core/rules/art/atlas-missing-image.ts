import { quote } from "../../base/wording";
import { nearestName } from "../../text/nearest-name";
import { suggesting } from "../did-you-mean";
import { changeWord } from "./atlas-fixes";
import type { AtlasRule } from "./atlas-rule";

export const atlasMissingImage: AtlasRule = {
	code: "atlas-missing-image",
	severity: "error",
	effect: "breaks",
	what: "A page's image is not where the atlas says.",
	why: "The runtimes look for it from the atlas's folder, and cannot load the atlas without it.",
	example: {
		bad: "flags.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	checkAtlas({ atlas, images, report }): void {
		for (const { name } of atlas.pages) {
			const image = images.get(name.text);
			if (image?.kind !== "missing") continue;
			const message = `The image ${quote(name.text)} is missing, so the atlas will not load.`;
			const folder = /^.*[\\/]/.exec(name.text)?.[0] ?? "";
			const unused = image.neighbours.map((file) => folder + file).filter((path) => !images.has(path));
			const nearest = nearestName(name.text, unused);
			const fix = nearest === undefined ? undefined : changeWord(name, nearest, false);
			report(name, message + suggesting(nearest), { fix });
		}
	},
};
