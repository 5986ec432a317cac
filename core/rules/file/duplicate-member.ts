import { quote } from "../../base/wording";
import { removeChildren } from "../../json/edits";
import type { Span } from "../../protocol/problem";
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
			const textOf = ({ start, end }: Span): string => json.source.slice(start, end);
			const inDoubt = json.structureInDoubt;
			const isSame = ({ earlier, later }: { earlier: Span; later: Span }): boolean =>
				earlier.end - earlier.start === later.end - later.start && textOf(earlier) === textOf(later);
			// Repeats that differ may be two objects that lost the "}, {" between them. Each then needs its own copy.
			const safe = json.repeatedMembers.every(isSame);
			for (const { name, earlier, later } of json.repeatedMembers) {
				const nameIn = ({ start }: Span): Span => ({ start, end: start + JSON.stringify(name).length });
				report({
					at: nameIn(later),
					severity: isSame({ earlier, later }) ? "warning" : "error",
					// A lost bracket or quote joins two objects, whose members then only seem to be repeats.
					followsOn: !json.bracketsMatch || (inDoubt && json.nodeAt(later.start).parent?.damaged === true),
					message: () => `This object has ${quote(name)} twice; only the last is read.`,
					related: { at: nameIn(earlier), message: "This one is ignored." },
					fix: () => ({
						title: "Remove the ignored one",
						safe,
						edits: removeChildren([json.nodeAt(earlier.start)]),
					}),
				});
			}
		},
	},
};
