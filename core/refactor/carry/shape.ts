import type { Vector } from "../../protocol/picture-intents";
import type { WorldTransform } from "../../protocol/world-transform";
import { geometryOwner } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { type Pose, setupPose, toWorld } from "../../rig/setup-pose";
import { readTriangles } from "../../rig/triangles";
import { firstDeformNumber, influencesOn, readVertices } from "../../rig/vertices";

/** A mesh, path, box or clipping polygon in the setup pose, with its bones by name, so that two rigs compare. */
export interface Shape {
	readonly attachment: Attachment;
	readonly isWeighted: boolean;
	readonly vertices: readonly Vertex[];
	/** Its triangles; or, without any, the sides from each vertex to the next. */
	readonly faces: readonly (readonly number[])[];
	readonly deformLength: number;
}

export interface Vertex {
	/** Only a mesh has them. */
	readonly uv: Vector | undefined;
	readonly world: Vector;
	/** When unweighted, the one pull is that of the slot's bone. */
	readonly pulls: readonly Pull[];
}

/** One bone's hold on a vertex, and where the vertex is in that bone's space. */
export interface Pull extends Vector {
	readonly bone: string;
	readonly transform: WorldTransform;
	readonly weight: number;
	/** The index of its pair in a deform. */
	readonly at: number;
}

/** Nothing when the vertices, their bones or the triangles cannot be read. A link has the shape of its source. */
export function shapeOf(
	rig: Rig,
	attachment: Attachment,
	boneName = (name: string) => name,
	pose: Pose = setupPose(rig),
): Shape | undefined {
	const owner = geometryOwner(rig, attachment);
	const own = owner && readVertices(owner);
	const triangles = own && readTriangles(own);
	if (!own?.layout || (triangles && triangles.stray >= 0)) return undefined;
	const slotBone = rig.slots.get(attachment.slot)?.bone?.index ?? -1;
	const positions = own.weights ? undefined : own.node.numbers();
	const uvs = own.attachment.kind === "mesh" ? own.attachment.node.member("uvs")?.numbers() : undefined;
	const vertices: Vertex[] = [];
	for (let vertex = 0; vertex < own.vertexCount; vertex++) {
		const influences = positions
			? [{ bone: slotBone, weight: 1, ...pairAt(positions, vertex * 2) }]
			: influencesOn(own, vertex);
		const pulls: Pull[] = [];
		for (const [index, { bone: boneIndex, weight, x, y }] of influences.entries()) {
			const bone = rig.bones.all[boneIndex];
			if (!bone) return undefined;
			const at = firstDeformNumber(own.layout, vertex) + index * 2;
			pulls.push({ bone: boneName(bone.name), transform: pose(bone), weight, x, y, at });
		}
		vertices.push({ uv: uvs && pairAt(uvs, vertex * 2), world: weightedSum(pulls, inWorld), pulls });
	}
	const corners = triangles?.indices ?? [];
	const faces =
		corners.length >= 3
			? Array.from({ length: Math.floor(corners.length / 3) }, (_, at) => corners.slice(at * 3, at * 3 + 3))
			: vertices.map((_, vertex) => [vertex, (vertex + 1) % vertices.length]);
	return { attachment, isWeighted: !positions, vertices, faces, deformLength: own.layout.deformLength };
}

export function inWorld({ transform, x, y }: Pull): Vector {
	return pairAt(toWorld(transform, x, y), 0);
}

export function pairAt(numbers: readonly number[], at: number): Vector {
	return { x: numbers[at] ?? 0, y: numbers[at + 1] ?? 0 };
}

export function weightedSum<Item extends { readonly weight: number }>(
	items: readonly Item[],
	vectorOf: (item: Item) => Vector,
): Vector {
	const sum = { x: 0, y: 0 };
	for (const item of items) {
		const { x, y } = vectorOf(item);
		sum.x += x * item.weight;
		sum.y += y * item.weight;
	}
	return sum;
}

export function distance(one: Vector, other: Vector): number {
	return Math.hypot(one.x - other.x, one.y - other.y);
}
