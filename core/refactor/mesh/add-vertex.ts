import * as v from "valibot";
import { rounded } from "../../base/numbers";
import { listed } from "../../base/wording";
import { ATTACHMENT, type FieldsOf, field, INDEX, POSITIVE } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { Vector } from "../../protocol/picture-intents";
import type { TextEdit } from "../../protocol/problem";
import { describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import { firstDeformNumber, firstSetupNumber, influencesOn } from "../../rig/vertices";
import type { Share } from "../carry/locate";
import { weightedSum } from "../carry/shape";
import { defineRefactoring } from "../refactoring";
import { avoidSlivers, type Triangulation, unturned } from "./avoid-slivers";
import { changeDeforms } from "./deform-keys";
import { type Mesh, meshAt, readMesh, whichMesh, writeMesh } from "./mesh";

const SCHEMA = v.object({
	mesh: field(ATTACHMENT, "The mesh, or a linked mesh that shares it."),
	between: field(v.array(INDEX), "The two vertices of an edge, or the three of a triangle, counted from 0."),
	shares: v.optional(
		field(
			v.array(POSITIVE),
			"How near it lies to each of those. Without them, in the middle, or on a side of a triangle that is too thin for that.",
		),
	),
	keepEdges: v.optional(
		field(v.boolean(), "Turns no edge, so that every pose stays exactly, though slivers may be left."),
	),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const addVertex = defineRefactoring({
	kind: "addVertex",
	title: "Add Mesh Vertex",
	alsoCalled: "Insert Vertex",
	summary:
		"Splits an edge or a triangle of a mesh. No other vertex moves in any pose, and edges nearby are turned where they would leave a sliver.",
	schema: SCHEMA,
	offersAt(rig, { start }) {
		const owner = meshAt(rig, start);
		if (!owner) return [];
		const { attachment: mesh, vertex, corners } = start;
		const hull = owner.node.member("hull")?.number ?? 0;
		const between = corners ?? (vertex !== undefined && vertex < hull ? [vertex, (vertex + 1) % hull] : undefined);
		if (between) return [{ label: `Add a vertex between ${between.join(", ")}`, known: { mesh, between } }];
		return [{ label: `Add a vertex to ${describeAttachment(owner)}`, known: { mesh }, ask: ["between"] }];
	},
	offersAnywhere: () => [{ label: "Add a vertex to a mesh", ask: ["mesh", "between"] }],
	choices: { mesh: whichMesh },
	plan,
});

/** The new vertex is a blend of its neighbours in every pose, so only an edge that is turned can change the picture. */
function plan(rig: Rig, { mesh: address, between, shares, keepEdges }: Fields): IntentResult {
	const mesh = readMesh(rig, address);
	if ("refusal" in mesh) return mesh;
	if (
		between.length < 2 ||
		new Set(between).size < between.length ||
		!mesh.triangles.some((corners) => isAround(corners, between))
	) {
		return { refusal: `No edge or triangle joins vertices ${listed(between.map(String), "and")}.` };
	}
	if (shares && shares.length !== between.length) {
		return { refusal: 'The field "shares" needs a number for each vertex in "between".' };
	}
	const asked = insertVertex(rig, mesh, { between, shares, keepEdges });
	const mayMove = between.length === 3 && !shares && asked.narrowest < SLIVER;
	// In a thin triangle along an edge that cannot be turned, any inner point makes a thinner one.
	const onSides = (mayMove ? between : []).map((_, at) =>
		insertVertex(rig, mesh, { between: between.toSpliced(at, 1) }),
	);
	const best = onSides.reduce((one, other) => (other.narrowest > one.narrowest ? other : one), asked);
	const {
		added,
		edits,
		sideEffects,
		narrowest,
		between: ends,
	} = best.narrowest > asked.narrowest * WORTH_MOVING ? best : asked;
	return {
		title: `Add vertex ${added} to ${describeAttachment(mesh.own.attachment)}`,
		edits: edits(),
		sideEffects: [
			...(ends === between
				? []
				: [`The middle of that triangle would leave a sliver, so the vertex goes between ${ends.join(" and ")}.`]),
			...sideEffects,
			...(narrowest < SLIVER / 2
				? [
						`A triangle at vertex ${added} has an angle of ${rounded(narrowest, 1)}°, and no edge can be turned to widen it.`,
					]
				: []),
		],
	};
}

/** In degrees. */
const SLIVER = 10;
/** How many times as wide the narrowest angle must become, for a vertex to go elsewhere than asked. */
const WORTH_MOVING = 1.5;

function isAround(corners: readonly number[], between: readonly number[]): boolean {
	return between.every((vertex) => corners.includes(vertex));
}

interface Insertion extends Omit<Triangulation, "triangles"> {
	readonly between: readonly number[];
	readonly added: number;
	readonly edits: () => TextEdit[];
}

function insertVertex(rig: Rig, mesh: Mesh, { between, shares, keepEdges }: Omit<Fields, "mesh">): Insertion {
	const total = shares?.reduce((sum, share) => sum + share) ?? between.length;
	const neighbours = between.map((vertex, at) => ({ vertex, weight: (shares?.[at] ?? 1) / total }));

	const onHull = placeOnHull(between, mesh.hull);
	const added = onHull ?? mesh.layout.vertexCount;
	const renumbered = (vertex: number): number => (vertex >= added ? vertex + 1 : vertex);
	// Each piece has the new vertex in place of one neighbour, which keeps the winding.
	const split = (corners: readonly number[]): number[][] =>
		isAround(corners, between)
			? between.map((replaced) => corners.map((corner) => (corner === replaced ? added : renumbered(corner))))
			: [corners.map(renumbered)];
	const uv = blend(
		mesh.uvs,
		neighbours.map(({ vertex, weight: share }) => ({ at: vertex * 2, share })),
	);
	const { setup, pairs } = blendOf(mesh, neighbours);
	const shape = {
		uvs: mesh.uvs.toSpliced(added * 2, 0, ...uv),
		vertices: mesh.vertices.toSpliced(firstSetupNumber(mesh.layout, added), 0, ...setup),
		triangles: mesh.triangles.flatMap(split),
		edges: mesh.edges.flatMap(split),
		hull: onHull === undefined ? mesh.hull : mesh.hull + 1,
	};
	const withAdded = (places: readonly Vector[]): Vector[] =>
		places.toSpliced(
			added,
			0,
			weightedSum(neighbours, ({ vertex }) => places[vertex] ?? { x: 0, y: 0 }),
		);
	const { triangles, ...outcome } = keepEdges ? unturned(shape) : avoidSlivers(rig, mesh, { shape, added, withAdded });
	const edits = (): TextEdit[] => [
		...writeMesh(mesh, { ...shape, triangles }),
		...changeDeforms(mesh.deforms, mesh.layout.vertexCount + 1, (old) =>
			old.toSpliced(firstDeformNumber(mesh.layout, added), 0, ...pairs.flatMap((terms) => blend(old, terms))),
		),
	];
	return { ...outcome, between, added, edits };
}

/** The x, y pair that starts `at` an index, and how much of it goes into a blend. */
interface Term {
	readonly at: number;
	readonly share: number;
}

function blend(numbers: readonly number[], terms: readonly Term[]): number[] {
	return [0, 1].map((axis) => tidy(terms.reduce((sum, { at, share }) => sum + (numbers[at + axis] ?? 0) * share, 0)));
}

/** The hull's vertices come first and in order, so one on the outline must go between its neighbours. */
function placeOnHull(between: readonly number[], hull: number): number | undefined {
	const [low, high] = [Math.min(...between), Math.max(...between)];
	if (between.length !== 2 || high >= hull) return undefined;
	if (high - low === 1) return high;
	return low === 0 && high === hull - 1 ? hull : undefined;
}

/** The new vertex's numbers in `vertices`, and what goes into each pair that it has in a deform. */
function blendOf(mesh: Mesh, neighbours: readonly Share[]): { setup: number[]; pairs: Term[][] } {
	if (!mesh.own.weights) {
		const terms = neighbours.map(({ vertex, weight: share }) => ({ at: vertex * 2, share }));
		return { setup: blend(mesh.vertices, terms), pairs: [terms] };
	}
	const pulls = neighbours.flatMap(({ vertex, weight: share }) =>
		influencesOn(mesh.own, vertex).map(({ at, bone, weight }, index) => ({
			bone,
			weight: weight * share,
			inSetup: at + 1,
			inDeform: firstDeformNumber(mesh.layout, vertex) + index * 2,
		})),
	);
	// A bone's transform is affine, so its several pulls are the same as one from their weighted mean.
	const influences = [...new Set(pulls.map(({ bone }) => bone))].flatMap((bone) => {
		const own = pulls.filter((pull) => pull.bone === bone);
		const weight = own.reduce((sum, pull) => sum + pull.weight, 0);
		const terms = (place: "inSetup" | "inDeform"): Term[] =>
			own.map((pull) => ({ at: pull[place], share: pull.weight / weight }));
		if (tidy(weight) === 0) return [];
		return { numbers: [bone, ...blend(mesh.vertices, terms("inSetup")), tidy(weight)], terms: terms("inDeform") };
	});
	return {
		setup: [influences.length, ...influences.flatMap(({ numbers }) => numbers)],
		pairs: influences.map(({ terms }) => terms),
	};
}
