import type { JsonNode } from "../json/json-node";
import { otherSide, SIDES, type Side, type Source } from "../protocol/merge";
import { attachmentAt } from "../rig/attachments";
import { influencesOf, influencesOn, readVertices, type Vertices } from "../rig/vertices";
import type { Pass } from "./pass";
import type { Members, Spot } from "./spot";
import { isWrittenAlike, type Unit } from "./unit";

const WITHOUT_BONES = ["uvs", "triangles", "hull", "edges", "vertexCount", "lengths", "closed"];
const NAMES = [...WITHOUT_BONES, "vertices"];

/** The shape of a mesh, a path, a box or a clipping polygon. New numbers for its vertices or its bones are no change. */
export function geometryUnit(pass: Pass, spot: Spot): Unit {
	const isSame = (one: Source, other: Source): boolean => {
		if (isNumberedAlike(pass, spot, one, other) || differsOnlyByRounding(pass, spot, one, other)) return true;
		const shape = describeShape(pass, spot, one);
		return shape !== undefined && shape === describeShape(pass, spot, other);
	};
	const choose = (): Side => {
		const untouched = SIDES.filter((side) => isNumberedAlike(pass, spot, "base", side));
		if (untouched[0] && !untouched[1]) return otherSide(untouched[0]);
		const fitting = (): Side => SIDES.find((side) => pass.setup.fits(side, spot.path)) ?? pass.writer.lead;
		return untouched[1] ? fitting() : pass.choose(spot, isSame, fitting);
	};
	return { names: NAMES, isSame, merge: () => withMergedBones(pass, spot, spot.winner ?? choose()) };
}

function verticesOf({ rigs }: Pass, { path, nodes }: Spot, source: Source): Vertices | undefined {
	const [, skin = "", , slot = "", key = ""] = path;
	const attachment = attachmentAt(rigs[source], { skin, slot, key });
	return attachment?.node.is(nodes[source]) ? readVertices(attachment) : undefined;
}

function isNumberedAlike(pass: Pass, spot: Spot, one: Source, other: Source): boolean {
	if (!isWrittenAlike(spot, WITHOUT_BONES, one, other)) return false;
	const [first, second] = [one, other].map((source) => weightsByName(pass, spot, source));
	if (!first || !second) return isWrittenAlike(spot, ["vertices"], one, other);
	return first.length === second.length && first.every((value, at) => value === second[at]);
}

/** As between a JSON export and its binary, which may also lack the `edges`. */
function differsOnlyByRounding(pass: Pass, spot: Spot, one: Source, other: Source): boolean {
	if (pass.areRoundedAlike(one, other)) return false;
	const [first = [], second = []] = [one, other].map((source) => {
		const node = spot.nodes[source];
		const numbersOf = (name: string): readonly number[] => node?.member(name)?.numbers() ?? [];
		const vertices = weightsByName(pass, spot, source) ?? numbersOf("vertices");
		return [
			String(node?.member("closed")?.boolean === true),
			vertices,
			numbersOf("uvs"),
			numbersOf("triangles"),
		].flat();
	});
	const isSame = (value: unknown, at: number): boolean =>
		value === second[at] || pass.isSameNumber(Number(value), Number(second[at]), [one, other]);
	return first.length === second.length && first.every(isSame);
}

/** The `vertices` of a weighted shape, with each bone's name in place of its index. */
function weightsByName(pass: Pass, spot: Spot, source: Source): (number | string | undefined)[] | undefined {
	const vertices = verticesOf(pass, spot, source);
	const named: (number | string | undefined)[] | undefined = vertices?.weights?.slice();
	if (!vertices || !named) return undefined;
	for (const { at, bone } of influencesOf(vertices)) named[at] = pass.rigs[source].bones.all[bone]?.name;
	return named;
}

/** The same text for the same shape, however its vertices are numbered. Triangles keep their order, which can show. */
function describeShape(pass: Pass, spot: Spot, source: Source): string | undefined {
	const vertices = verticesOf(pass, spot, source);
	if (!vertices?.layout) return undefined;
	const { node, kind } = vertices.attachment;
	const numbersOf = (name: string): number[] => node.member(name)?.numbers().map(Math.fround) ?? [];
	const [uvs, positions] = [numbersOf("uvs"), numbersOf("vertices")];
	const points = Array.from({ length: vertices.vertexCount }, (_, vertex) => {
		const pulls = influencesOn(vertices, vertex).map(({ at, bone }) =>
			[pass.rigs[source].bones.all[bone]?.name, positions.slice(at + 1, at + 4)].join(),
		);
		const pairIn = (numbers: readonly number[]): number[] => numbers.slice(vertex * 2, vertex * 2 + 2);
		return [pairIn(uvs), vertices.weights ? pulls.sort() : pairIn(positions)].join();
	});
	if (kind !== "mesh") return JSON.stringify([points, numbersOf("lengths"), node.member("closed")?.boolean === true]);
	const sorted = points.toSorted();
	const ranks = new Map(sorted.map((point, rank) => [point, rank]));
	const faces = (list: JsonNode | undefined, size: number, stride: number): string[] => {
		const corners = (list?.numbers() ?? []).map((index) => ranks.get(points[index / stride] ?? ""));
		return Array.from({ length: corners.length / size }, (_, at) =>
			String(corners.slice(at * size, (at + 1) * size).sort()),
		);
	};
	const edges = faces(node.member("edges"), 2, 2).sort();
	return JSON.stringify([sorted, faces(node.member("triangles"), 3, 1), edges, node.numberOr("hull", 0)]);
}

/** One side's shape, with each weight pointing at the place that its bone has in the merged rig. */
function withMergedBones(pass: Pass, spot: Spot, side: Side): Members {
	const members = pass.writer.members(side, spot, NAMES);
	const vertices = pass.setup.fits(side, spot.path) ? undefined : verticesOf(pass, spot, side);
	if (!vertices?.weights) return members;
	const numbers = vertices.node.text.split(",");
	const lost = new Set<string>();
	for (const { at, bone } of influencesOf(vertices)) {
		const name = pass.rigs[side].bones.all[bone]?.name;
		const index = pass.setup.rig.bones.get(name)?.index;
		if (index === undefined && name !== undefined) lost.add(name);
		else if (index !== undefined && index !== bone) numbers[at] = numbers[at]?.replace(/\S+/, String(index)) ?? "";
	}
	for (const name of lost) pass.losses.push({ symbol: { kind: "bone", name }, use: () => spot.path });
	return members.set("vertices", pass.writer.fitted(side, numbers.join(), spot.path.length + 1));
}
