import { memoised } from "../../base/memoised";
import { capitalised, quote } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import { allAttachments, describeAttachment } from "../../rig/attachments";
import { orderOf } from "../../rig/constraint-order";
import { inheritOf } from "../../rig/inherit";
import { linkOf } from "../../rig/links";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { readSequenceTimeline, sequenceOf } from "../../rig/sequence";
import { lineOf } from "../bones/hierarchy";
import { someNames } from "../names";
import { timelinesUnder } from "../timelines-under";
import { bonesOf, bonesPosedTooSoon, timelinesOfBone } from "./constrained-bones";
import { spacingCaveats } from "./path-spacing";
import { reposedBoneCaveats } from "./reposed-bones";
import { isEverScaled } from "./scaled-bones";
import { shearCaveats } from "./shear-mixes";
import { shearedFirstBone } from "./sheared-chains";
import type { Route } from "./step";
import { flagIsSet, isEverPartial, mixValues } from "./transform-mixes";

/** What 4.3 plays differently, however it is written. */
export function caveatsOf43(rig: Rig, route: Route): string[] {
	const physics = someNames(rig.constraintsByKind.physics.names());
	return [
		...(physics
			? [`4.3 simulates physics differently, so the same settings sway in another way. Look over ${physics}.`]
			: []),
		...wokenConstraints(rig),
		...rig.constraintsByKind.transform.all.flatMap((constraint) =>
			transformCaveats(rig, constraint).map((caveat) => `Transform constraint ${quote(constraint.name)} ${caveat}.`),
		),
		...shearCaveats(rig, route),
		...shearedChains(rig),
		...spacingCaveats(rig),
		...reposedBoneCaveats(rig),
		...flattenedBones(rig),
		...linkCaveats(rig),
	];
}

function wokenConstraints({ constraints }: Rig): string[] {
	const orders = constraints.map(orderOf);
	return constraints
		.filter((it, index) => orderOf(it) >= constraints.length || orders.indexOf(orderOf(it)) < index)
		.map(
			({ name }) => `Constraint ${quote(name)} has an order that is taken or too high. In 4.3 every constraint runs.`,
		);
}

function transformCaveats(rig: Rig, constraint: Constraint): string[] {
	const isUsed = (mix: string): boolean => mixValues(rig, constraint, mix).some((value) => value !== 0);
	const isRelative = flagIsSet(constraint, "relative");
	if (flagIsSet(constraint, "local")) {
		const copiesScale =
			!isRelative &&
			(isUsed("mixScaleX") || isUsed("mixScaleY")) &&
			bonesOf(rig, constraint).some((bone) => isEverScaled(rig, bone));
		const [early] = bonesPosedTooSoon(rig, constraint);
		return [
			...(copiesScale ? ["divided the local scale that it copies by the bone's own, and 4.3 does not"] : []),
			...(early ? [`posed bone ${quote(early.name)} before the bones above it had moved, and 4.3 does not`] : []),
		];
	}
	const shears = mixValues(rig, constraint, "mixShearY");
	const isShearing = shears.some((value) => value > 0);
	const caveats: [boolean, string][] = [
		[
			isShearing && shears.some((value) => value < 0),
			"has shear mixes below 0, which did nothing and are now 0; on the way to them the shear differs",
		],
		[
			isShearing && Boolean(constraint.node.member("shearY")?.number),
			'no longer mirrors its "shearY" when its source is mirrored',
		],
		[
			isShearing && isRelative && isEverPartial(shears),
			"adds another shear in 4.3 while its source points between 90° and 180°",
		],
	];
	return caveats.flatMap(([applies, caveat]) => (applies ? [caveat] : []));
}

function shearedChains(rig: Rig): string[] {
	return rig.constraintsByKind.ik.all.flatMap((constraint) => {
		const parent = shearedFirstBone(rig, constraint);
		if (!parent) return [];
		return `IK constraint ${quote(constraint.name)} took the shear off bone ${quote(parent.name)}, and 4.3 leaves it on.`;
	});
}

/** To take its parent's scale away, such a bone divides by it. Up to 4.2 it leaves that out for a scale of nearly 0. */
function flattenedBones(rig: Rig): string[] {
	const isFlattened = memoised((bone: Bone) => isEverFlat(rig, bone));
	const bones = rig.bones.all.filter((it) => /^noscale/i.test(inheritOf(it)) && lineOf(it).slice(1).some(isFlattened));
	if (bones.length === 0) return [];
	const names = someNames(bones.map(({ name }) => name));
	return [
		`A bone that inherits no scale shrank away under one that is scaled to 0. In 4.3 it may be NaN then. Look over ${names}.`,
	];
}

function isEverFlat(rig: Rig, bone: Bone): boolean {
	const hasZero = (node: JsonNode, fields: readonly string[]): boolean =>
		fields.some((it) => node.numberOr(it, 1) === 0);
	const keys = timelinesOfBone(rig, bone).flatMap((it) => (it.name.startsWith("scale") ? it.items() : []));
	return hasZero(bone.node, ["scaleX", "scaleY"]) || keys.some((key) => hasZero(key, ["x", "y", "value"]));
}

function linkCaveats(rig: Rig): string[] {
	const keyed = new Set(
		timelinesUnder(rig, "attachments").flatMap((it) =>
			it.kind.name === "sequence" ? [readSequenceTimeline(rig, it).attachment] : [],
		),
	);
	return allAttachments(rig).flatMap((attachment) => {
		const link = linkOf(rig, attachment);
		const count = sequenceOf(attachment)?.count;
		if (!link?.inherits || !link.source || count === undefined) return [];
		const subject = `${capitalised(describeAttachment(attachment))} of skin ${quote(attachment.skin.name)}`;
		const stepsApart = keyed.has(link.source) && sequenceOf(link.source)?.count !== count;
		return [
			...(keyed.has(attachment) ? [`${subject} inherits its timelines, so 4.3 ignores its own sequence keys.`] : []),
			...(stepsApart ? [`${subject} steps through its own count of frames in 4.3, not its source's.`] : []),
		];
	});
}
