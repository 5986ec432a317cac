import { angleOf, shortWay } from "../../../base/numbers";
import { numberIn } from "../../../format/fields";
import { PATH_CONSTRAINT } from "../../../format/table/constraints";
import { TRAITS } from "../../../protocol/version";
import type { LocalPose } from "../../../rig/bone-transform";
import type { Bone } from "../../../rig/rig";
import { distance, type Shape } from "../../carry/shape";
import { UNSEEN } from "../plane";
import { measurePath } from "./measure-path";
import { fromWorld, mayTurnLongWay, type Posing, partsOf, type Solved } from "./posing";

/** `carrier` is the bone of the path's slot. */
export function solvePath(posing: Posing, carrier: Bone, path: Shape): Solved {
	const {
		rig,
		constraint: { node },
		bones,
		world,
	} = posing;
	const read = (name: string): number => numberIn(node, name, PATH_CONSTRAINT, rig.version);
	const mode = (name: string, absent: string): string => (node.member(name)?.string ?? absent).toLowerCase();
	const [spacingMode, rotateMode] = [mode("spacingMode", "length"), mode("rotateMode", "tangent")];
	const [spacing, mixRotate, mixX] = [read("spacing"), read("mixRotate"), read("mixX")];
	const mixY = node.member("mixY")?.number ?? mixX;
	const measured = measurePath(path, rig.version);

	const links = bones.map((bone) => {
		const pose = partsOf(world(bone));
		const length = bone.node.member("length")?.number ?? 0;
		return { bone, pose, length, reach: length * pose.scaleX };
	});
	// Bones that follow the tangent need no spot for the last one's tip.
	const spanning = rotateMode === "tangent" ? links.slice(0, -1) : links;
	const totalReach = spanning.reduce((sum, { reach }) => sum + reach, 0);
	const steps = spanning.map(({ pose, length, reach }) => {
		if (spacingMode === "percent") return spacing * measured.length;
		if (spacingMode === "proportional")
			return length > 0 ? (spacing * measured.length * reach) / totalReach : Number.NaN;
		if (length === 0) return spacing;
		const step = (spacingMode === "length" ? length + spacing : spacing) * pose.scaleX;
		return spacingMode === "length" && TRAITS.pathStepsStopAtZero[rig.version] ? Math.max(0, step) : step;
	});
	if (steps.some(Number.isNaN) || mayTurnLongWay(read("rotation"), mixRotate)) return undefined;
	const position = read("position") * (mode("positionMode", "percent") === "percent" ? measured.length : 1);
	const spots = [position, ...steps].map(measured.advance);

	const { a, b, c, d } = world(carrier);
	const offset = read("rotation") * (a * d > b * c ? 1 : -1);
	const placed = new Map<Bone, LocalPose>();
	let start = { x: spots[0]?.x ?? 0, y: spots[0]?.y ?? 0 };
	for (const [at, { bone, pose, reach }] of links.entries()) {
		const end = spots[at + 1] ?? spots[at] ?? { ...start, heading: 0 };
		const follows = rotateMode === "tangent" ? spots[at] : steps[at] === 0 ? end : undefined;
		// Between two spots that coincide, only rounding decides the direction.
		if (!follows && distance(start, end) < UNSEEN) return undefined;
		const heading = follows?.heading ?? angleOf(end.x - start.x, end.y - start.y);
		const stretch = rotateMode === "chainscale" && reach > 0 ? distance(start, end) / reach - 1 : 0;
		placed.set(bone, {
			...pose,
			x: pose.x + (start.x - pose.x) * mixX,
			y: pose.y + (start.y - pose.y) * mixY,
			rotation: pose.rotation + shortWay(heading + offset - pose.rotation) * Math.max(0, mixRotate),
			scaleX: pose.scaleX * (1 + stretch * mixRotate),
		});
		// In a plain chain the next bone starts at this one's tip, though that lies off the path.
		const pull = rotateMode === "chain" && offset === 0 ? Math.max(0, mixRotate) : 0;
		const radians = (heading * Math.PI) / 180;
		const tip = { x: start.x + reach * Math.cos(radians), y: start.y + reach * Math.sin(radians) };
		start = { x: end.x + (tip.x - end.x) * pull, y: end.y + (tip.y - end.y) * pull };
	}
	return fromWorld(posing, placed);
}
