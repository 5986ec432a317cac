import { quote } from "../../base/wording";
import { REQUIRED_KINDS } from "../../protocol/config";
import { nearestAmong, suggesting } from "../did-you-mean";
import type { Rule } from "../rule";

export const missingRequiredName: Rule = {
	code: "missing-required-name",
	severity: "error",
	effect: "harmless",
	what: "The rig lacks an animation, skin, slot, bone or event that `require` in rigscope.config.json names.",
	why: "The game's code asks for it by name. The runtime then throws or finds nothing, and only once that code runs.",
	example: {
		bad: '"require": { "hero.json": { "animations": ["walk"] } }   // the rig has only "walking"',
		good: '"require": { "hero.json": { "animations": ["walking"] } }',
		language: "jsonc",
	},
	check: {
		file({ required = [] }, { rig, report }): void {
			for (const kind of REQUIRED_KINDS) {
				const list = rig.json.root.member(kind);
				for (const name of new Set(required.flatMap((names) => names[kind] ?? []))) {
					if (rig[kind].get(name)) continue;
					report({
						at: list ?? rig.json.root,
						part: list ? "name" : "value",
						about: `${kind} ${name}`,
						followsOn: !rig[kind].complete,
						message: () =>
							`The config requires the ${kind.slice(0, -1)} ${quote(name)}, which this rig lacks.${suggesting(nearestAmong(rig[kind])(name), name)}`,
					});
				}
			}
		},
	},
};
