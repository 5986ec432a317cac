import { quote } from "../base/wording";
import { POSED_BY } from "../protocol/version";
import { offAxisIn } from "../refactor/upgrade/caveats-of-4.0";
import { oldCaveats } from "../refactor/upgrade/old-versions";
import { undoneConstraints } from "../refactor/upgrade/undone-constraints";
import type { Header } from "../rig/header";
import type { Animation, Constraint, Rig } from "../rig/rig";
import { withOnlyAnimations } from "../rig/with-animations";

/** Why a runtime of another version than the file's may pose it wrongly, or else "". `header` is as the file has it. */
export function versionNoticeOf({ basis, stated, old }: Header, rig: Rig, played: readonly Animation[]): string {
	const version = POSED_BY[rig.version];
	if (basis === "too-new")
		return `This Spine ${stated} file is posed by ${version}, the newest runtime that Rigscope has, so the pose may be wrong.`;
	const caveats = oldCaveats(rig, old, version).slice(0, MOST_CAVEATS_SHOWN);
	return [...caveats, ...(rig.version === version ? [] : solvedOtherwise(withOnlyAnimations(rig, played)))].join(" ");
}

const MOST_CAVEATS_SHOWN = 3;

/** The notice takes room from the picture, so it leaves out the upgrade's caveats that seldom come to a pixel. */
function solvedOtherwise(rig: Rig): string[] {
	const undone = namesOf(undoneConstraints(rig).map(({ constraint }) => constraint));
	const linedUp = namesOf(rig.constraintsByKind.ik.all.filter((it) => offAxisIn(rig, it) >= LEAST_MOVE));
	const [own, posed] = [rig.version, `this pose from ${POSED_BY[rig.version]}`];
	return [
		...(undone ? [`${own} undoes constraint ${undone}, but ${posed} does not.`] : []),
		...(linedUp ? [`${own} leaves a bone off its parent's axis in IK ${linedUp}, but ${posed} lines up the two.`] : []),
	];
}

/** In the skeleton's units. */
const LEAST_MOVE = 1;

function namesOf([first, ...others]: readonly Constraint[]): string | undefined {
	return first && quote(first.name) + (others.length > 0 ? ` and ${others.length} more` : "");
}
