import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { groupBy } from "../../../core/base/group-by";
import type { PlacedProblem } from "../../../core/protocol/placed-problem";
import { IconButton } from "../../controls/icon-button";
import { drawGhostOutlines } from "../../stage/ghosts";
import type { Pen } from "../../stage/overlays/pen";
import { dots, pointsAt, trianglesOf } from "../../stage/overlays/shapes";
import type { Feature } from "../feature";
import { drawMoment, drawSeam, markedPoints, seamOf, slotOf } from "./draw-moment";
import { FixPreview } from "./fix-preview";
import { LevelIcon, ProblemMark } from "./problem-mark";
import { type Problems, timeOf } from "./problems";
import "./problems.css";

/** Problems in the same fortieth of the scrub bar share a mark, so that each mark can be hit. */
const MOST_SCRUB_MARKS = 40;

export function problemsFeature(problems: Problems): Feature {
	const fixes = new FixPreview(problems);
	const seam = seamOf(problems);
	const givesWay = computed(() => wouldCoverMarks(problems));
	return {
		ghost: fixes.ghost,
		caption: () =>
			problems.atCursor.value && (
				<Explanation problem={problems.atCursor.value} fixes={fixes} givesWay={givesWay.value} />
			),
		overlay: (pen, { frame, request }) => {
			const moment = problems.atCursor.value?.moment;
			drawFix(pen, fixes, problems);
			if (!moment || moment.animation !== request.animation) return;
			if (seam.value) drawSeam(pen, seam.value, moment);
			drawMoment(pen, frame, moment);
		},
		ScrubButtons: ({ position }) => {
			const duration = problems.session.playback.duration.value || 1;
			const placeOf = (problem: PlacedProblem): number => Math.round((timeOf(problem) / duration) * MOST_SCRUB_MARKS);
			const marks = [...groupBy(problems.ofAnimation.value, placeOf)].sort(([one], [other]) => one - other);
			return marks.map(([place, here]) => (
				<ProblemMark
					key={place}
					problems={problems}
					here={here}
					style={{ left: position(here[0] ? timeOf(here[0]) : 0) }}
				/>
			));
		},
	};
}

/** A tear may lie inside a mesh, where an outline would not show the fix. */
function drawFix(pen: Pen, { ghost }: FixPreview, { atCursor }: Problems): void {
	const [frame, moment, color] = [ghost.value, atCursor.value?.moment, pen.theme.fix];
	const mesh = frame && moment?.attachment && slotOf(frame, moment);
	drawGhostOutlines(pen, frame, { color, width: 2.5, dash: [8, 4] });
	if (!mesh) return;
	const points = pen.project(mesh.vertices);
	pen.stroke(trianglesOf(mesh, points), { color, opacity: 0.4 });
	pen.mark(dots(pointsAt(points, moment.vertices ?? []), 3), color);
}

/** A caption with a message and two fixes reaches about this far into the stage. */
const CAPTION_PIXELS = 120;

/** Whether the caption would cover more marks at the foot of the stage than at its top. */
function wouldCoverMarks({ session: { picture, camera, playback }, atCursor }: Problems): boolean {
	const moment = atCursor.value?.moment;
	if (!moment || playback.playing.value || !picture.value) return false;
	const viewport = camera.viewport.value;
	const points = markedPoints(viewport, picture.value.frame, moment);
	const countFrom = (top: number): number => points.filter(({ y }) => y >= top && y <= top + CAPTION_PIXELS).length;
	return countFrom(viewport.height - CAPTION_PIXELS) > countFrom(0);
}

interface ExplanationProps {
	readonly problem: PlacedProblem;
	readonly fixes: FixPreview;
	/** Moves the caption to the top of the stage. */
	readonly givesWay: boolean;
}

function Explanation({ problem, fixes, givesWay }: ExplanationProps): JSX.Element {
	const changesNothing = fixes.ghost.value?.slots.length === 0;
	return (
		<div class={givesWay ? "problem gives-way" : "problem"}>
			<div class="problem-message">
				<LevelIcon level={problem.level} />
				<span>{problem.message}</span>
			</div>
			{fixes.offered.value.map((fix) => (
				<div key={fix.id} class="problem-fix">
					<IconButton
						icon="eye"
						label={`Show as a ghost: ${fix.title}`}
						pressed={fix === fixes.shown.value}
						onClick={() => fixes.toggle(fix)}
					/>
					<span>
						{fix.title}
						{fix === fixes.shown.value && changesNothing && <span class="muted"> · moves nothing at this time</span>}
					</span>
					<button
						type="button"
						class="link"
						aria-label={`Apply: ${fix.title}`}
						disabled={fixes.isApplying}
						onClick={() => fixes.apply(fix)}
					>
						Apply
					</button>
				</div>
			))}
		</div>
	);
}
