import { quote } from "../../base/wording";
import { nearestName } from "../../text/nearest-name";
import { suggesting } from "../did-you-mean";
import type { Rule } from "../rule";
import { changeWord } from "./atlas-fixes";

export const atlasMissingImage: Rule = {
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
	check: {
		atlasPage({ name }, { images, report }): void {
			const image = images.get(name.text);
			if (image?.kind !== "missing") return;
			const folder = /^.*[\\/]/.exec(name.text)?.[0] ?? "";
			const unused = image.neighbours.map((file) => folder + file).filter((path) => !images.has(path));
			const nearest = nearestName(name.text, unused);
			report({
				at: name,
				message: `The image ${quote(name.text)} is missing, so the atlas will not load.${suggesting(nearest, name.text)}`,
				fix: () => (nearest === undefined ? undefined : changeWord(name, nearest, false)),
			});
		},
	},
};
