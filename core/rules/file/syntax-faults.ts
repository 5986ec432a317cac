import type { SyntaxFault } from "../../json/syntax-fault";
import type { Fix } from "../../protocol/problem";
import type { Rule } from "../rule";

/** The check of a rule that passes on some kinds of the scanner's faults. */
export function syntaxFaults(...kinds: SyntaxFault["kind"][]): Rule["check"] {
	return {
		file({ syntax }, { rig, report }): void {
			for (const { kind, message, repair, start, end } of rig.json.errors) {
				if (!kinds.includes(kind)) continue;
				const fix = (): Fix | undefined => repair && { title: repair.title, safe: repair.safe, edits: [repair.edit] };
				report({ at: { start, end }, message, fix, followsOn: syntax === false });
			}
		},
	};
}
