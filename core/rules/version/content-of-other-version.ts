import { FORMAT_VERSIONS } from "../../protocol/version";
import { misfitsByVersion } from "../../rig/misfits";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const contentOfOtherVersion: Rule = {
	code: "content-of-other-version",
	severity: "hint",
	effect: "harmless",
	what: "Several things are spelt as another version spells them, and the whole file would fit that version.",
	why: "The header may be what is wrong. A file does not change its format by a change of number: `rigscope convert` does that.",
	example: {
		bad: '"spine": "4.2", with "angle" keys and "color" timelines throughout',
		good: '"spine": "3.8"',
		language: "text",
	},
	check: {
		otherVersionFindings(count, { rig, report }): void {
			const at = rig.header.basis === "stated" && count >= SEVERAL ? rig.header.versionNode : undefined;
			if (!at) return;
			const misfits = misfitsByVersion(rig);
			const fitting = FORMAT_VERSIONS.findLast((version) => misfits[version] === 0);
			if (!fitting || fitting === rig.version) return;
			report({
				at,
				message: `The header says ${rig.version}, but ${count} things are spelt otherwise, and all of the content fits ${fitting}.`,
				fix: () => changeTo(at, fitting, false),
			});
		},
	},
};

const SEVERAL = 3;
