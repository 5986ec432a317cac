import { clamped, shortWay } from "../../../base/numbers";
import { capitalised } from "../../../base/wording";
import { numberIn } from "../../../format/fields";
import { BONE_PROPERTIES, TRANSFORM_CONSTRAINT } from "../../../format/table/constraints";
import type { JsonNode } from "../../../json/json-node";
import { TRAITS } from "../../../protocol/version";
import type { LocalPose } from "../../../rig/bone-transform";
import type { Bone } from "../../../rig/rig";
import { toWorld } from "../../../rig/setup-pose";
import { lineOf } from "../../bones/hierarchy";
import { alongAxes } from "../../picture/axes";
import { fromWorld, mayTurnLongWay, type Posing, partsOf, type Solved } from "./posing";

type Property = (typeof BONE_PROPERTIES)[number];

/** One property of the bones, and the value that the constraint pulls it towards or adds to it. */
interface Drive {
	readonly field: Exclude<keyof LocalPose, "inherit">;
	readonly value: number;
	readonly mix: number;
	/** The constraint's own offset, which is part of `value`. */
	readonly offset: number;
}

/** It leaves alone the cases in which the versions disagree. */
export function solveTransform(posing: Posing, target: Bone): Solved {
	const { constraint, bones, local, world } = posing;
	const isOn = (name: string, older: string): boolean =>
		(constraint.node.member(name) ?? constraint.node.member(older))?.boolean === true;
	const [isLocal, adds] = [isOn("localTarget", "local"), isOn("additive", "relative")];
	const drives = drivesOf(posing, target, isOn("localSource", "local"));
	if (!drives) return undefined;
	if (drives.length === 0) return new Map();
	// A runtime may update such a bone before the one above it, and leave it behind.
	if (isLocal && bones.some(({ parent }) => parent && lineOf(parent).some((above) => bones.includes(above))))
		return undefined;
	const solved = new Map<Bone, LocalPose>();
	for (const bone of bones) {
		const pose = driven(isLocal ? local(bone) : partsOf(world(bone)), drives, isLocal, adds);
		if (!pose) return undefined;
		solved.set(bone, pose);
	}
	return isLocal ? solved : fromWorld(posing, solved);
}

function drivesOf(
	{ rig: { version }, constraint: { node }, bones, local, world }: Posing,
	target: Bone,
	isLocal: boolean,
): Drive[] | undefined {
	const read = (owner: JsonNode | undefined, name: string, absent = 0): number => owner?.member(name)?.number ?? absent;
	const source = isLocal ? local(target) : partsOf(world(target));
	const isMirrored = (bone: Bone): boolean => !isLocal && world(bone).a * world(bone).d < world(bone).b * world(bone).c;
	const [x, y] = isLocal
		? [source.x + read(node, "x"), source.y + read(node, "y")]
		: toWorld(world(target), read(node, "x"), read(node, "y"));
	const rotate = source.rotation + read(node, "rotation") * (isMirrored(target) ? -1 : 1);
	const values: Record<Property, number> = {
		x,
		y,
		rotate: !isLocal && rotate < 0 ? rotate + 360 : rotate,
		scaleX: source.scaleX + read(node, "scaleX"),
		scaleY: source.scaleY + read(node, "scaleY"),
		shearY: source.shearY + read(node, "shearY"),
	};
	const links = TRAITS.transformProperties[version]
		? (node.member("properties")?.members() ?? []).flatMap((from) =>
				(from.member("to")?.members() ?? []).map((to) => {
					const start = read(to, "offset");
					const ends = [start, read(to, "max", 1)];
					const value = start + (values[from.name as Property] - read(from, "offset")) * read(to, "scale", 1);
					return {
						property: to.name,
						value: node.member("clamp")?.boolean ? clamped(value, Math.min(...ends), Math.max(...ends)) : value,
					};
				}),
			)
		: BONE_PROPERTIES.map((property) => ({ property, value: values[property] }));
	const mixOf = (property: string): number => {
		const name = `mix${capitalised(property)}`;
		if (node.member(name) || !/^(y|scaleY)$/.test(property)) return numberIn(node, name, TRANSFORM_CONSTRAINT, version);
		// A mix along y that is not written is that along x, which is read only where x is driven.
		const alongX = property === "y" ? "x" : "scaleX";
		return links.some((link) => link.property === alongX) ? mixOf(alongX) : 0;
	};
	const drives = links
		.map(({ property, value }) => {
			const field = (property === "rotate" ? "rotation" : property) as Drive["field"];
			return { field, value, mix: mixOf(property), offset: read(node, field) };
		})
		.filter(({ mix }) => mix !== 0);
	const shears = drives.some(({ field }) => field === "shearY");
	// An axis that is scaled to nothing has no direction.
	const isFlat = (bone: Bone): boolean => !isLocal && !alongAxes(world(bone), { x: 0, y: 0 });
	const isDisputed = (bone: Bone): boolean => isFlat(bone) || (isMirrored(bone) && read(node, "shearY") !== 0);
	return shears && [target, ...bones].some(isDisputed) ? undefined : drives;
}

function driven(start: LocalPose, drives: readonly Drive[], isLocal: boolean, adds: boolean): LocalPose | undefined {
	const pose = { ...start };
	for (const { field, value, mix, offset } of drives) {
		const [isScale, isAngle] = [field.startsWith("scale"), field === "rotation" || field === "shearY"];
		const step = adds ? (isScale ? pose[field] * (value - 1) : value) : value - pose[field];
		const goesShortWay = !isLocal && (field === "rotation" || (isAngle && !adds));
		const turn = goesShortWay ? shortWay(step) : step;
		// Some versions take the short way before they add a shear's offset.
		const widestTurn = Math.abs(turn) + (goesShortWay && field === "shearY" ? Math.abs(offset) : 0);
		const isDisputed =
			(isAngle && mix !== 1 && widestTurn > NEARLY_HALF_A_TURN) ||
			(goesShortWay && mayTurnLongWay(offset, mix)) ||
			(isScale && !isLocal && pose[field] + step * mix <= 0) ||
			(field === "shearY" && mix < 0) ||
			(isScale && isLocal && !adds && pose[field] !== 1);
		if (isDisputed) return undefined;
		pose[field] += turn * mix;
	}
	return pose;
}

const NEARLY_HALF_A_TURN = 179;
