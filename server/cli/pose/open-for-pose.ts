import { nearestName } from "../../../core";
import { listed, quote } from "../../../core/base/wording";
import { type Frame, PHYSICS_TIME_LIMIT } from "../../../runtime";
import { CommandError } from "../command-error";
import { openPosable, type PosableRig } from "../open-posable";
import { subjectOf } from "../report-path";

/** The flags that choose a pose, for `pose` and `render`. */
export interface PoseOptions {
	readonly animation?: string;
	readonly time?: number;
	readonly skin?: readonly string[];
	readonly atlas?: string;
	readonly physics: boolean;
}

/** Loads only the animation and the skins that a pose needs, and throws when the rig lacks one. */
export async function openForPose(
	file: string,
	{ animation, skin: skins = [], atlas }: PoseOptions,
): Promise<PosableRig> {
	const animations = animation === undefined ? [] : [animation];
	const rig = await openPosable(file, { atlas, selection: { skins, animations } });
	for (const name of animations) requireName(file, "animation", name, rig.animationNames);
	for (const name of skins) requireName(file, "skin", name, rig.skinNames);
	return rig;
}

export function frameOf(rig: PosableRig, { animation, time = 0, skin: skins = [], physics }: PoseOptions): Frame {
	const { frame, pastPhysicsLimit } = rig.withPoser((poser) => poser.pose({ animation, time, skins, physics }));
	if (!pastPhysicsLimit) return frame;
	throw new CommandError(
		`${rig.path}: physics is replayed for at most ${PHYSICS_TIME_LIMIT} seconds; give an earlier --time, or --no-physics`,
	);
}

const MOST_NAMES_LISTED = 12;

function requireName(file: string, kind: string, name: string, names: readonly string[]): void {
	if (names.includes(name)) return;
	const nearest = nearestName(name, names);
	const shown = names.slice(0, MOST_NAMES_LISTED).map(quote);
	if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
	const help = nearest === undefined ? `it has ${listed(shown, "and") || "none"}` : `did you mean ${quote(nearest)}?`;
	throw new CommandError(`${subjectOf(file)} has no ${kind} ${quote(name)}; ${help}`);
}
