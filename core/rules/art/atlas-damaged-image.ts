import { quote } from "../../base/wording";
import { isImageName } from "../../sniff/file-names";
import { IS_LFS_POINTER } from "../../sniff/lfs-pointer";
import type { Rule } from "../rule";

export const atlasDamagedImage: Rule = {
	code: "atlas-damaged-image",
	severity: "warning",
	effect: "breaks",
	what: "A page's file is a Git LFS pointer, or is named as a PNG, WebP, JPEG or AVIF image but cannot be read as one.",
	why: "A runtime cannot decode it either. A checkout without Git LFS leaves such files.",
	example: {
		bad: "damaged.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasPage({ name }, { images, report }): void {
			const kind = images.get(name.text)?.kind;
			if (kind === "lfs-pointer") report({ at: name, message: `${quote(name.text)} ${IS_LFS_POINTER}.` });
			if (kind === "unknown" && isImageName(name.text))
				report({
					at: name,
					message: `${quote(name.text)} cannot be read as an image. It may be empty, cut short or damaged.`,
				});
		},
	},
};
