import type { IkFlip } from "../../core/protocol/played";
import { itemAt } from "../adapters/item-at";
import type { WorldTransform } from "../adapters/spine-objects";
import { determinantOf, type Performance, type Watcher } from "./performance";

/** Finds where an IK chain jumps by itself: its joint changes sides, or it swings round as its target passes its base. */
export function watchIk(performance: Performance): Watcher {
	const { rig, bones, skeleton } = performance;
	const posed = skeleton.constraints();
	const chains = rig.constraints.flatMap(({ kind, name, bones: [first, second], target }, index) => {
		const { active, pose } = itemAt(posed, index);
		if (kind !== "ik" || !active || first === undefined || target === null) return [];
		const [upper, goal] = [itemAt(bones, first), itemAt(bones, target)];
		const lower = second === undefined ? undefined : itemAt(bones, second);
		const parent = upper.data.parent && itemAt(bones, upper.data.parent.index).world;
		return parent ? [{ name, pose, parent, upper, lower, goal, last: undefined as Stance | undefined }] : [];
	});
	const flips = new Map<string, IkFlip>();
	return {
		look(time): void {
			for (const chain of chains) {
				const { name, pose, parent, upper, lower, goal, last } = chain;
				const [x, y] = inSpaceOf(
					parent,
					goal.world.worldX - upper.world.worldX,
					goal.world.worldY - upper.world.worldY,
				);
				const direction = directionIn(parent, upper.world);
				const bend = lower ? directionIn(upper.world, lower.world) : 0;
				const mirrors = Math.sign(determinantOf(parent)) * 2 + Math.sign(determinantOf(upper.world));
				const stance = { time, x, y, direction, bend, mirrors, mix: Reflect.get(pose, "mix") };
				chain.last = stance;
				const degrees =
					last && !flips.has(name) && jumpBetween(last, stance, upper.data.length + (lower?.data.length ?? 0));
				if (!last || !degrees) continue;
				flips.set(name, {
					kind: "ikFlip",
					...performance.seenAt(time),
					since: last.time,
					constraint: name,
					bone: upper.data.name,
					target: goal.data.name,
					degrees,
					drivers: performance.driversOf([goal.data.name, upper.data.name]),
				});
			}
		},
		report: () => [...flips.values()],
	};
}

/** A chain in one frame, in the space of its parent bone. */
interface Stance {
	readonly time: number;
	/** From the chain's base to its target. */
	readonly x: number;
	readonly y: number;
	/** Of the first bone, in degrees. */
	readonly direction: number;
	/** Of the second bone against the first. */
	readonly bend: number;
	/** Changes when the chain or its parent is mirrored. */
	readonly mirrors: number;
	readonly mix: number;
}

/** A limb that is this near to straight or to shut, in degrees, can change sides unseen. That is where animators change them. */
const NEARLY_STRAIGHT = 15;

/** In degrees. Undefined unless the chain itself jumped, as opposed to following a target or a mix that did. */
function jumpBetween(last: Stance, next: Stance, length: number): number | undefined {
	const turn = shortWay(next.direction - last.direction);
	const changesSides = last.bend * next.bend < 0 && isBent(last) && isBent(next);
	if (!(changesSides || turn > 90) || next.mix === 0 || last.mirrors !== next.mirrors) return undefined;
	const isSteady = Math.hypot(next.x - last.x, next.y - last.y) < length / 2 && Math.abs(next.mix - last.mix) < 0.25;
	return isSteady ? Math.max(turn, shortWay(next.bend - last.bend)) : undefined;
}

function isBent({ bend }: Stance): boolean {
	return Math.abs(bend) > NEARLY_STRAIGHT && Math.abs(bend) < 180 - NEARLY_STRAIGHT;
}

function shortWay(degrees: number): number {
	return 180 - Math.abs((Math.abs(degrees) % 360) - 180);
}

function directionIn(space: WorldTransform, { a, c }: WorldTransform): number {
	const [x, y] = inSpaceOf(space, a, c);
	return (Math.atan2(y, x) * 180) / Math.PI;
}

function inSpaceOf(space: WorldTransform, x: number, y: number): [number, number] {
	const area = determinantOf(space);
	return [(x * space.d - y * space.b) / area, (y * space.a - x * space.c) / area];
}
