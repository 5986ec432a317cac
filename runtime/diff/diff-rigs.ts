import type { RigDescription } from "../description";
import { diffAnimation } from "./diff-animation";
import { diffSetup } from "./diff-setup";
import { askBoth, type DiffSide, type Pair } from "./diff-side";
import { FrameComparer } from "./frame-comparer";
import { chooseOutfits } from "./outfits";
import { type AnimationDiff, DEFAULT_TOLERANCE, type PoseDiff, type RigDiff } from "./rig-diff";
import { writtenAlike } from "./written-alike";

export interface DiffOptions {
	/** A vertex may move this many world units unnoticed. */
	readonly tolerance?: number;
	/** Called before each animation. */
	readonly onProgress?: (done: number, total: number) => void;
}

/** Compares two rigs by what their runtimes make of them. Everything is matched by name. */
export async function diffRigs(sides: Pair<DiffSide>, options: DiffOptions = {}): Promise<RigDiff> {
	const comparer = new FrameComparer(options.tolerance ?? DEFAULT_TOLERANCE);
	const rigs = await askBoth(sides, ({ poser }) => poser.call("describe"));
	const alike = writtenAlike(sides[0].scene, sides[1].scene);
	const setup = await diffSetup(sides, rigs, comparer, alike);

	const { outfits, havePhysics } = await chooseOutfits(sides, rigs);
	// The simulations of 4.2 and 4.3 give different poses for the same numbers.
	const physics = sides[0].version === sides[1].version || !havePhysics.every(Boolean);
	const changedOutfits = outfits.filter((skins) => !alike.outfit(skins));

	const [before, after] = [animationNames(rigs[0]), animationNames(rigs[1])];
	const animations: AnimationDiff[] = [];
	for (const name of after) {
		options.onProgress?.(animations.length, after.size);
		const plan = {
			sides,
			comparer,
			physics,
			outfits: before.has(name) && alike.animation(name) ? changedOutfits : outfits,
		};
		if (!before.has(name)) animations.push({ name, ...unposed("added") });
		else if (plan.outfits.length === 0) animations.push({ name, ...unposed("same") });
		else animations.push({ name, ...(await diffAnimation(name, plan)) });
	}
	for (const name of before) if (!after.has(name)) animations.push({ name, ...unposed("removed") });

	const versions = `Spine ${sides[0].version} and ${sides[1].version}`;
	const notes = physics ? [] : [`Physics was left out, since ${versions} simulate it differently.`];
	return { setup, animations, notes };
}

/** The difference between a rig and none at all. */
export function diffWithNothing(animations: readonly string[], status: "added" | "removed"): RigDiff {
	return { setup: unposed(status), animations: animations.map((name) => ({ name, ...unposed(status) })), notes: [] };
}

function unposed(status: PoseDiff["status"]): PoseDiff {
	return { status, maxDistance: 0, changes: [] };
}

function animationNames({ animations }: RigDescription): ReadonlySet<string> {
	return new Set(animations.map(({ name }) => name));
}
