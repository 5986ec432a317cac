import { groupBy } from "../../base/group-by";
import { counted } from "../../base/wording";
import type { SyntaxFault } from "../../json/syntax-fault";
import type { Fix } from "../../protocol/problem";
import type { Report, Rule } from "../rule";

/** The check of a rule that passes on some kinds of the scanner's faults, one problem for each cause. */
export function syntaxFaults(...kinds: SyntaxFault["kind"][]): Rule["check"] {
	return {
		file({ syntax }, { rig, report }): void {
			const alike = groupBy(rig.json.errors, ({ kind, habit, message, repair }) =>
				kinds.includes(kind) ? `${habit ?? message} ${repair?.safe}` : undefined,
			);
			for (const faults of alike.values()) {
				const isOneCause = faults[0]?.habit !== undefined || faults.length > MOST_SLIPS;
				for (const [first, ...others] of isOneCause ? [faults] : faults.map((fault) => [fault])) {
					if (first) report({ ...reportOf(first, others), followsOn: syntax === false });
				}
			}
		},
	};
}

/** So many missing commas or comments may each be a slip of the hand. More are how the file was written. */
const MOST_SLIPS = 3;

function reportOf(first: SyntaxFault, others: readonly SyntaxFault[]): Report {
	const { start, end, message, repair } = first;
	const [next] = others;
	const more = counted(others.length, "more place");
	const fix = (): Fix | undefined =>
		repair && {
			title: next ? `${repair.title}, and likewise in ${more}` : repair.title,
			safe: repair.safe,
			edits: [first, ...others].flatMap((fault) => fault.repair?.edit ?? []),
		};
	return {
		at: { start, end },
		message: next ? `${message} Likewise in ${more}.` : message,
		related: next && { at: { start: next.start, end: next.end }, message: "The next place." },
		fix,
	};
}
