import { DEFAULT_SKIN } from "../../rig/attachments";
import type { Rule } from "../rule";

export const noDefaultSkin: Rule = {
	code: "no-default-skin",
	severity: "hint",
	effect: "harmless",
	what: 'The rig has skins, and none is named "default".',
	why: "That is legal, but nothing shows until the game sets a skin.",
	example: {
		at: "",
		bad: '{ "skeleton": { "hash": "", "spine": "4.2" }, "bones": [ { "name": "root" } ], "skins": [ { "name": "base" } ] }',
		good: '{ "skeleton": { "hash": "", "spine": "4.2" }, "bones": [ { "name": "root" } ], "skins": [ { "name": "default" } ] }',
	},
	check: {
		setup({ skins }, { report }): void {
			const at = skins.all[0]?.node.member("name");
			if (!at || !skins.complete || skins.get(DEFAULT_SKIN)) return;
			report({ at, message: 'No skin is named "default", so nothing shows until the game sets a skin.' });
		},
	},
};
