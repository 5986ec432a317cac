import type { JSX } from "preact";
import { groupBy } from "../../../core/base/group-by";
import type { PlacedProblem } from "../../../core/protocol/placed-problem";
import { ProblemMark } from "../problems/problem-mark";
import { type Problems, timeOf } from "../problems/problems";
import { labelWidth, RULER_HEIGHT, type Sheet, visibleRows, xOf } from "./sheet";

const MARK_WIDTH = 14;
/** A mark stands beside its key, which must stay free to be dragged. */
const KEY_CLEARANCE = 6;

interface ProblemMarksProps {
	readonly sheet: Sheet;
	readonly problems: Problems;
}

/** The marks of the rows in view. They lie over the rows' labels, and so start under the ruler. */
export function ProblemMarks({ sheet, problems }: ProblemMarksProps): JSX.Element {
	const leftOf = (problem: PlacedProblem): number => {
		const x = xOf(sheet, problem.key?.time ?? timeOf(problem));
		return x + KEY_CLEARANCE + MARK_WIDTH <= sheet.width ? x + KEY_CLEARANCE : x - KEY_CLEARANCE - MARK_WIDTH;
	};
	const marks = visibleRows(sheet).flatMap(({ row, top }) => {
		const inView = (problems.byTimeline.value.get(row.pointer) ?? []).filter(
			(problem) => leftOf(problem) >= labelWidth(sheet) && leftOf(problem) < sheet.width,
		);
		return Array.from(
			groupBy(inView, (problem) => Math.round(leftOf(problem) / MARK_WIDTH)),
			([place, here]) => {
				const style = { left: `${Math.min(...here.map(leftOf))}px`, top: `${top - RULER_HEIGHT + 3}px` };
				return <ProblemMark key={`${place} ${row.pointer}`} problems={problems} here={here} style={style} />;
			},
		);
	});
	return <>{marks}</>;
}
