import { nearestName } from "../../core";
import { listed, quote } from "../../core/base/wording";
import type { SceneSelection } from "../../core/protocol/scene";
import { type Frame, PHYSICS_TIME_LIMIT } from "../../runtime";
import { InputError } from "./input-error";
import type { PosableRig } from "./posable-rig";

/** What chooses a pose, for `pose` and `render`. */
export interface PoseOptions {
	readonly animation?: string;
	readonly time?: number;
	readonly skin?: readonly string[];
	readonly physics: boolean;
}

export function frameOf(rig: PosableRig, { animation, time = 0, skin: skins = [], physics }: PoseOptions): Frame {
	const { frame, pastPhysicsLimit } = rig.withPoser((poser) => poser.pose({ animation, time, skins, physics }));
	if (!pastPhysicsLimit) return frame;
	throw new InputError(
		`${rig.path}: physics is replayed for at most ${PHYSICS_TIME_LIMIT} seconds; give an earlier --time, or --no-physics`,
	);
}

/** All that must be loaded for a pose. */
export function selectionFor({ animation, skin: skins = [] }: PoseOptions): SceneSelection {
	return { skins, animations: animation === undefined ? [] : [animation] };
}

/** Throws when the rig, which messages call `subject`, lacks an animation or a skin. */
export function requireNames(subject: string, rig: PosableRig, { animations, skins }: SceneSelection): void {
	for (const name of animations) requireName(subject, "animation", name, rig.animationNames);
	for (const name of skins) requireName(subject, "skin", name, rig.skinNames);
}

const MOST_NAMES_LISTED = 12;

function requireName(subject: string, kind: string, name: string, names: readonly string[]): void {
	if (names.includes(name)) return;
	const nearest = nearestName(name, names);
	const shown = names.slice(0, MOST_NAMES_LISTED).map(quote);
	if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
	const help = nearest === undefined ? `it has ${listed(shown, "and") || "none"}` : `did you mean ${quote(nearest)}?`;
	throw new InputError(`${subject} has no ${kind} ${quote(name)}; ${help}`);
}
