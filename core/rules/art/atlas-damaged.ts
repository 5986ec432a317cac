import type { Rule } from "../rule";

export const atlasDamaged: Rule = {
	code: "atlas-damaged",
	severity: "error",
	effect: "breaks",
	what: "An atlas is empty, has no regions, or holds a merge conflict, a Git LFS pointer, a web page or zero bytes.",
	why: "A rig cannot find its regions in it. Nothing else about the atlas is checked until it is whole again.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag\n<<<<<<< ours\nbounds: 0, 0, 40, 20\n=======\nbounds: 2, 2, 40, 20\n>>>>>>> theirs",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlas({ damage }, { report }): void {
			if (damage) report({ at: damage.at, message: `The atlas ${damage.cause}.`, hidesOthers: true });
		},
	},
};
