import type { Vector } from "../../../protocol/picture-intents";
import { attachmentAt } from "../../../rig/attachments";
import { linkOf } from "../../../rig/links";
import { sequenceOf } from "../../../rig/sequence";
import { carryBetween } from "../../carry/carry";
import { locatorFor, type Share } from "../../carry/locate";
import { distance, type Shape, shapeOf, type Vertex } from "../../carry/shape";
import { alongAxes } from "../../picture/axes";
import { numberAt, type Track } from "../tracks/track";
import type { MirroredParts } from "./mirrored-parts";
import { mirrorOf } from "./symmetry";

/**
 * A deform or a sequence, on the attachment's counterpart. Nothing when there is none that can play it; nor, unless it
 * may be `estimated`, when the two do not match vertex for vertex, since mirroring again would not bring it back.
 */
export function mirrorAttachment(
	track: Track,
	counterparts: MirroredParts,
	estimated: Track[] | undefined,
): Track | undefined {
	const { rig } = counterparts;
	const [group = "", skin = "", slot = "", key = "", ...rest] = track.path;
	const attachment = attachmentAt(rig, { skin, slot, key });
	const other = attachment && counterparts.ofAttachment(attachment);
	if (!attachment || !other) return undefined;
	if (other !== attachment && [attachment, other].some((it) => linkOf(rig, it)?.inherits)) return undefined;
	const path = [group, other.skin.name, other.slot, other.key, ...rest];
	if (track.kind.name === "sequence") return sequenceOf(other)?.count === track.count ? { ...track, path } : undefined;
	if (other === attachment && (!counterparts.reflects || track.keys.every(({ run }) => !run?.numbers.length)))
		return track;

	const boneName = (name: string): string => counterparts.of("bone", name);
	const [source, target] = [shapeOf(rig, attachment, boneName), shapeOf(rig, other)];
	if (!source || !target) return undefined;
	const turn = mirrorOf(counterparts);
	const [from, to] = [centred(source, turn.a), centred(target, 1)];
	const twins = [byPlace(from, to), byImage(source, target)].find((it) => it && arePulledAlike(source, target, it));
	if (!twins && !estimated) return undefined;
	const blends: Share[][] = twins?.map((vertex) => [{ vertex, weight: 1 }]) ?? interpolated(from, source, to);
	const carry = carryBetween({ rig, attachment }, { rig, attachment: other }, { match: () => blends, boneName, turn });
	if ("refusal" in carry) return undefined;
	if (!twins) estimated?.push(track);
	const keys = track.keys.map((it) => {
		if (!it.run?.numbers.length) return it;
		const numbers = carry.displacements(Array.from({ length: source.deformLength }, (_, at) => numberAt(it.run, at)));
		return { ...it, run: { offset: 0, numbers } };
	});
	return { ...track, path, keys, count: carry.vertexCount };
}

/** The vertices in the setup pose, about the middle of their bounds, so that a part need not be in just the mirrored place. */
function centred({ vertices }: Shape, xSign: number): Vector[] {
	const middle = (axis: "x" | "y"): number => {
		const sorted = Float64Array.from(vertices, ({ world }) => world[axis]).sort();
		return ((sorted[0] ?? 0) + (sorted.at(-1) ?? 0)) / 2;
	};
	const [x, y] = [middle("x"), middle("y")];
	return vertices.map(({ world }) => ({ x: (world.x - x) * xSign, y: world.y - y }));
}

/** For each vertex of the target, the source's, if each of the two is the other's nearest and they are close. */
function byPlace(from: readonly Vector[], to: readonly Vector[]): number[] | undefined {
	if (from.length !== to.length) return undefined;
	const [there, back] = [nearestOf(from, to), nearestOf(to, from)];
	const radius = [...from, ...to].reduce((most, { x, y }) => Math.max(most, Math.hypot(x, y)), 0);
	const isTwin = (point: Vector, vertex: number): boolean => {
		const twin = there[vertex] ?? 0;
		return back[twin] === vertex && distance(point, from[twin] ?? point) <= radius * NEAR_ENOUGH;
	};
	return to.every(isTwin) ? there : undefined;
}

/** As a share of the radius. */
const NEAR_ENOUGH = 0.1;

function nearestOf(points: readonly Vector[], wanted: readonly Vector[]): number[] {
	const alone = points.map((_, vertex) => [vertex]);
	const locate = locatorFor(points, alone);
	return wanted.map((point) => locate(point)[0]?.vertex ?? 0);
}

/** For two meshes that are copies of one, however they are placed. */
function byImage(source: Shape, target: Shape): number[] | undefined {
	if (source.attachment === target.attachment || source.vertices.length !== target.vertices.length) return undefined;
	const isCopy = target.vertices.every(({ uv }, vertex) => {
		const other = source.vertices[vertex]?.uv;
		return uv && other && distance(uv, other) < 1e-4;
	});
	return isCopy ? target.vertices.map((_, vertex) => vertex) : undefined;
}

/** Whether twins have the same weights on bones that are counterparts, and none of those is squashed flat. */
function arePulledAlike(source: Shape, target: Shape, twins: readonly number[]): boolean {
	const covers = ({ pulls }: Vertex, other: Vertex): boolean =>
		pulls.every(
			({ bone, weight, transform }) =>
				alongAxes(transform, { x: 0, y: 0 }) &&
				(!source.isWeighted || other.pulls.some((it) => it.bone === bone && Math.abs(it.weight - weight) < 1e-4)),
		);
	return (
		source.isWeighted === target.isWeighted &&
		target.vertices.every((vertex, index) => {
			const twin = source.vertices[twins[index] ?? -1];
			return twin && covers(vertex, twin) && covers(twin, vertex);
		})
	);
}

function interpolated(from: readonly Vector[], { faces }: Shape, to: readonly Vector[]): Share[][] {
	const locate = locatorFor(from, faces);
	return to.map((point) => locate(point));
}
