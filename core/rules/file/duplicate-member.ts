import { quote } from "../../base/wording";
import { removeChildren } from "../../json/edits";
import type { Span } from "../../protocol/problem";
import { isDoubledMix } from "../../rig/doubled-mixes";
import type { Rule } from "../rule";

export const duplicateMember: Rule = {
	code: "duplicate-member",
	severity: "error",
	effect: "misplays",
	what: "An object has two members with one name. It is a warning when both say the same, and a suspicion for a mix that the editor doubled as it exported for 3.8.",
	why: "Only the last is read, so the first is lost without a word.",
	example: { at: "/bones/0", bad: '{ "name": "root", "x": 5, "x": 9 }', good: '{ "name": "root", "x": 5, "y": 9 }' },
	check: {
		file(_, { rig, report }): void {
			const { json } = rig;
			const textOf = ({ start, end }: Span): string => json.source.slice(start, end);
			const inDoubt = json.structureInDoubt;
			const isSame = ({ earlier, later }: { earlier: Span; later: Span }): boolean =>
				earlier.end - earlier.start === later.end - later.start && textOf(earlier) === textOf(later);
			// Repeats that differ may be two objects that lost the "}, {" between them. Each then needs its own copy.
			const safe = json.repeatedMembers.every(isSame);
			for (const repeat of json.repeatedMembers) {
				const { name, earlier, later } = repeat;
				const isEditors = isDoubledMix(rig, repeat);
				const nameIn = ({ start }: Span): Span => ({ start, end: start + JSON.stringify(name).length });
				report({
					at: nameIn(later),
					severity: isEditors ? "suspicion" : isSame(repeat) ? "warning" : "error",
					// A lost bracket or quote joins two objects, whose members then only seem to be repeats.
					followsOn: !json.bracketsMatch || (inDoubt && json.nodeAt(later.start).parent?.damaged === true),
					message: () =>
						isEditors
							? `The editor wrote ${quote(name)} for x and again for y; 3.8 uses the second for both.`
							: `This object has ${quote(name)} twice; only the last is read.`,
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
