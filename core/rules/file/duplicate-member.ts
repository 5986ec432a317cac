import { removeChildren } from "../../json/edits";
import { quote } from "../../text/quote";
import type { Rule } from "../rule";

export const duplicateMember: Rule = {
	code: "duplicate-member",
	severity: "error",
	effect: "misplays",
	what: "An object has two members with one name. It is a warning when both say the same.",
	why: "Only the last is read, so the first is lost without a word.",
	example: { at: "/bones/0", bad: '{ "name": "root", "x": 5, "x": 9 }', good: '{ "name": "root", "x": 5, "y": 9 }' },
	check: {
		file(_, { rig: { json }, report }): void {
			for (const repeat of json.repeatedMembers.slice(0, MOST_REPORTED)) {
				const earlier = json.nodeAt(repeat.earlier);
				const later = json.nodeAt(repeat.later);
				const same = earlier.end - earlier.start === later.end - later.start && earlier.text === later.text;
				report({
					at: later,
					part: "name",
					severity: same ? "warning" : "error",
					message: `This object has ${quote(later.name)} twice; only the last is read.`,
					related: { at: earlier.nameSpan ?? earlier, message: "This one is ignored." },
					fix: () => ({ title: "Remove the ignored one", safe: same, edits: removeChildren([earlier]) }),
				});
			}
		},
	},
};

/** Finding each one's node costs a search, and no more than this many are shown anyway. */
const MOST_REPORTED = 2_000;
