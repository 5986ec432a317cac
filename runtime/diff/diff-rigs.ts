import { groupBy } from "../../core/base/group-by";
import { pointerSegments } from "../../core/base/pointer";
import type { RigDescription } from "../description";
import { attachmentPart, idOf, type PartName } from "../parts";
import { type DiffPlan, diffAnimation } from "./diff-animation";
import { diffParts, type PartsDiff } from "./diff-parts";
import { diffSetup } from "./diff-setup";
import { askBoth, type DiffSide, type Pair } from "./diff-side";
import { FrameComparer } from "./frame-comparer";
import { framePairsOf } from "./frame-pairs";
import { OutfitRota, SPARED_SKINS } from "./outfit-rota";
import { chooseOutfits } from "./outfits";
import { type AnimationDiff, type Change, DEFAULT_TOLERANCE, type Edit, type PoseDiff, type RigDiff } from "./rig-diff";
import { writtenAlike } from "./written-alike";

export interface DiffOptions {
	/** A vertex may move this many world units unnoticed. */
	readonly tolerance?: number;
	/** For all animations in all outfits, in the units of `poseCost`. Past it, the outfits take turns. */
	readonly mostWork?: number;
	/** Called before each animation. */
	readonly onProgress?: (done: number, total: number) => void;
}

/** Compares two rigs by what their runtimes make of them. Everything is matched by name. */
export async function diffRigs(sides: Pair<DiffSide>, options: DiffOptions = {}): Promise<RigDiff> {
	const { tolerance = DEFAULT_TOLERANCE, mostWork = 5_000_000, onProgress } = options;
	const rigs = await askBoth(sides, ({ poser }) => poser.call("describe"));
	const plan = await planOf(sides, rigs, tolerance, mostWork);
	const leftOut = leftOutChanges(sides);
	const explained = async (diff: PoseDiff, animation?: string): Promise<PoseDiff> => {
		const broken = leftOut.get(animation ?? null);
		return withCauses(broken ? { ...diff, status: "changed", changes: [...broken, ...diff.changes] } : diff, plan);
	};
	const setup = await explained(await diffSetup(rigs, plan));

	const [before, after] = [animationNames(rigs[0]), animationNames(rigs[1])];
	const animations: AnimationDiff[] = [];
	for (const name of after) {
		onProgress?.(animations.length, after.size);
		const diff = before.has(name) ? await explained(await diffAnimation(name, plan, setup), name) : unposed("added");
		animations.push({ name, ...diff });
	}
	for (const name of before) if (!after.has(name)) animations.push({ name, ...unposed("removed") });

	const versions = `Spine ${sides[0].version} and ${sides[1].version}`;
	const notes = plan.physics ? [] : [`Physics was left out, since ${versions} simulate it differently.`];
	if (plan.rota.hasSpared) notes.push(SPARED_SKINS);
	return { setup, animations, notes };
}

/** The difference between a rig and none at all. */
export function diffWithNothing(animations: readonly string[], status: "added" | "removed"): RigDiff {
	return { setup: unposed(status), animations: animations.map((name) => ({ name, ...unposed(status) })), notes: [] };
}

async function planOf(
	sides: Pair<DiffSide>,
	rigs: Pair<RigDescription>,
	tolerance: number,
	mostWork: number,
): Promise<DiffPlan> {
	const alike = writtenAlike(sides[0].scene, sides[1].scene);
	const sameVersion = sides[0].version === sides[1].version;
	const changedSkins = rigs.flatMap(({ skins }) => skins.filter((skin) => !alike.outfit([skin])));
	const declared = await askBoth(sides, ({ poser }) => poser.call("parts", changedSkins));
	const { outfits, havePhysics } = await chooseOutfits(sides, rigs);
	const changedOutfits = outfits.filter((skins) => !alike.outfit(skins));
	const shared = animationNames(rigs[0]);
	const wanted = new Map(
		rigs[1].animations.flatMap(({ name }) =>
			shared.has(name) ? [[name, alike.animation(name) ? changedOutfits : outfits]] : [],
		),
	);
	return {
		sides,
		comparer: new FrameComparer(tolerance),
		alike,
		parts: diffParts(declared, { tolerance, sameVersion }),
		rota: new OutfitRota(rigs[1], wanted, mostWork),
		// The simulations of 4.2 and 4.3 give different poses for the same numbers.
		physics: sameVersion || !havePhysics.every(Boolean),
		framePairs: framePairsOf(sides, rigs),
	};
}

/** No runtime sees what would break it, so a part that is broken in one rig alone may show nowhere else. By animation. */
function leftOutChanges([before, after]: Pair<DiffSide>): ReadonlyMap<string | null, Change[]> {
	const onlyIn = (side: DiffSide, other: DiffSide, words: string): [string | null, Change][] => {
		const inOther = new Set(other.scene.leftOut.map(({ what }) => what));
		return side.scene.leftOut
			.filter(({ what }) => !inOther.has(what))
			.map(({ what, pointer }) => {
				const [section, name = null] = pointerSegments(pointer);
				return [section === "animations" ? name : null, { kind: "broken", message: `${what} ${words}` }];
			});
	};
	const all = [...onlyIn(after, before, "is broken"), ...onlyIn(before, after, "was broken")];
	return new Map([...groupBy(all, ([name]) => name)].map(([name, found]) => [name, found.map(([, it]) => it)]));
}

/** Traces each move back to the nearest part whose keys changed, or else whose setup values did. */
async function withCauses(diff: PoseDiff, { sides, parts }: DiffPlan): Promise<PoseDiff> {
	const causeOf = async (moved: PartName): Promise<{ cause?: Edit }> => {
		const byPart = groupBy(movingEdits(diff, parts), idOf);
		const drivers = await sides[1].poser.call("drivers", moved);
		const suspects = drivers.flatMap((driver) => byPart.get(idOf(driver)) ?? []);
		const cause = suspects.find(({ timeline }) => timeline) ?? suspects[0];
		return cause ? { cause } : {};
	};
	const changes: Change[] = [];
	for (const change of diff.changes) {
		const { kind, name = "" } = change;
		changes.push(kind === "bone" ? { ...change, ...(await causeOf({ part: "bone", name })) } : change);
	}
	const { skin = "default", slot, attachment: key } = diff;
	if (slot === undefined || key === undefined) return { ...diff, changes };
	return { ...diff, changes, ...(await causeOf(attachmentPart({ skin, slot, key }))) };
}

function movingEdits(diff: PoseDiff, { edits, changes }: PartsDiff): Edit[] {
	const keyed = (diff.edits ?? []).filter(({ part, timeline }) => part !== "slot" && timeline !== "sequence");
	const set = changes.flatMap(({ kind, field: _, part, name = "", ...rest }) =>
		part && ["setting", "weights", "added"].includes(kind) ? { part, name, ...rest } : [],
	);
	return [...keyed, ...edits, ...set];
}

function unposed(status: PoseDiff["status"]): PoseDiff {
	return { status, maxDistance: 0, changes: [] };
}

function animationNames({ animations }: RigDescription): ReadonlySet<string> {
	return new Set(animations.map(({ name }) => name));
}
