import { quote } from "../../base/wording";
import { replaceValue } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { allAttachments, describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { setupTransforms, toWorld } from "../../rig/setup-pose";
import { type Influence, influencesOf, influencesOn, readVertices, type Vertices } from "../../rig/vertices";
import type { Rule } from "../rule";

export const weightsShifted: Rule = {
	code: "weights-shifted",
	severity: "warning",
	effect: "misplays",
	what: "Bones seem to have been inserted, removed or swapped since the weights were written: the bones of each vertex disagree on where it is, and agree once the indices are shifted. It is a hint when only one bone shows it.",
	why: "Weights refer to bones by index, so the mesh now follows other bones.",
	example: {
		at: "/bones",
		bad: '[ { "name": "root" }, { "name": "goal", "parent": "root", "y": 90 }, { "name": "pole", "parent": "root" }, { "name": "tip", "parent": "pole", "x": 60, "length": 40 }, { "name": "hat", "parent": "root" } ]',
		good: '[ { "name": "root" }, { "name": "pole", "parent": "root" }, { "name": "tip", "parent": "pole", "x": 60, "length": 40 }, { "name": "goal", "parent": "root", "y": 90 }, { "name": "hat", "parent": "root" } ]',
	},
	check: {
		setup(rig, { report }): void {
			// One cause shifts every mesh, so a sample finds it, and the first that shows it stands for the rest.
			const weighted = firstWeighted(rig);
			if (weighted.length === 0) return;
			const transforms = setupTransforms(rig);
			const meshes = weighted.flatMap((vertices) => {
				const sample = sampleOf(vertices);
				const apart = Math.max(...sample.map((it) => spreadOf(it, transforms, (bone) => bone)));
				return sample.length > 1 ? [{ vertices, sample, apart }] : [];
			});
			// Exports have twin bones, one of them posed after binding. A shift between those spoils the other meshes.
			const sound = meshes.filter(({ apart }) => apart < TOGETHER).flatMap(({ sample }) => sample);
			for (const { vertices, sample } of meshes.filter(({ apart }) => apart > APART)) {
				const shift = shiftThatMends(sample, sound, transforms);
				const [now, meant] = [rig.bones.all[shift?.from ?? -1], rig.bones.all[shift?.to ?? -1]];
				if (!shift || !now || !meant) continue;
				const moved = bonesOf(sample).filter((bone) => shift.apply(bone) !== bone);
				report({
					at: vertices.node,
					part: "name",
					severity: moved.length > 1 ? "warning" : "hint",
					message: `The weights of ${describeAttachment(vertices.attachment)} fit bone ${quote(meant.name)}, but their index ${now.index} is now ${quote(now.name)}; were bones reordered?`,
					related: { at: now.node, message: `Bone ${now.index}.` },
					fix: () => reindex(rig, shift),
				});
				return;
			}
		},
	},
};

const MOST_SKINS = 8;
const MOST_ATTACHMENTS = 24;
const MOST_VERTICES = 10;
const MOST_BONES = 32;
/** In units. Bones that were posed after binding disagree too, but then no shift brings them together. */
const APART = 4;
const TOGETHER = 0.1;

type Sample = readonly (readonly Influence[])[];
type Transforms = ReturnType<typeof setupTransforms>;

interface Shift {
	/** The first index that it changes, and what that becomes. */
	readonly from: number;
	readonly to: number;
	readonly apply: (bone: number) => number;
	readonly isSwap: boolean;
}

function firstWeighted({ skins }: Rig): Vertices[] {
	const weighted: Vertices[] = [];
	for (const attachment of skins.all.slice(0, MOST_SKINS).flatMap((skin) => skin.attachmentList)) {
		const vertices = readVertices(attachment);
		if (vertices?.weights && weighted.push(vertices) === MOST_ATTACHMENTS) break;
	}
	return weighted;
}

/** Some of the vertices that have several bones, spread over the mesh. */
function sampleOf(vertices: Vertices): Sample {
	const before = vertices.layout?.influencesBefore ?? [];
	const shared: number[] = [];
	for (let vertex = 0; vertex < vertices.vertexCount; vertex++)
		if ((before[vertex + 1] ?? 0) - (before[vertex] ?? 0) > 1) shared.push(vertex);
	const step = Math.ceil(shared.length / MOST_VERTICES);
	return shared.filter((_, index) => index % step === 0).map((vertex) => influencesOn(vertices, vertex));
}

function bonesOf(sample: Sample): number[] {
	const bones = new Set<number>();
	for (const influences of sample) for (const { bone } of influences) bones.add(bone);
	return [...bones].sort((a, b) => a - b);
}

function shiftThatMends(sample: Sample, sound: Sample, transforms: Transforms): Shift | undefined {
	const used = bonesOf(sample).slice(0, MOST_BONES);
	// A shift that sends two bones to one place proves nothing.
	const keepsBonesApart = ({ apply }: Shift): boolean => new Set(used.map(apply)).size === used.length;
	const mends = (shift: Shift): boolean =>
		agree(sample, transforms, shift) && keepsBonesApart(shift) && agree(sound, transforms, shift);
	for (const from of used) {
		for (const step of STEPS) {
			const found = [shiftFrom(from, step), swapOf(from, from + step)].find(mends);
			if (found) return found;
		}
	}
	return undefined;
}

const STEPS = [1, -1, 2, -2, 3, -3];

function swapOf(from: number, to: number): Shift {
	return { from, to, apply: (bone) => (bone === from ? to : bone === to ? from : bone), isSwap: true };
}

function shiftFrom(from: number, step: number): Shift {
	return { from, to: from + step, apply: (bone) => (bone >= from ? bone + step : bone), isSwap: false };
}

/** One cause shifts every mesh, so the fix renumbers the weights of them all. */
function reindex(rig: Rig, found: Shift): Fix {
	const meshes = allAttachments(rig)
		.flatMap((attachment) => readVertices(attachment) ?? [])
		.filter(({ weights }) => weights);
	const { from, to, apply, isSwap } = found.isSwap ? found : widened(found, meshes, setupTransforms(rig));
	const edits = meshes.flatMap((vertices) =>
		influencesOf(vertices).flatMap(({ at, bone }) => {
			const index = apply(bone) !== bone && rig.bones.all[apply(bone)] && vertices.node.item(at);
			return index ? replaceValue(index, String(apply(bone))) : [];
		}),
	);
	const change = isSwap ? `Swap bone indices ${from} and ${to}` : `Shift bone indices from ${from} on by ${to - from}`;
	return { title: `${change} in all weights`, safe: false, edits };
}

/** The shift may start before the first bone of the mesh that showed it. Other meshes tell where. */
function widened(found: Shift, meshes: readonly Vertices[], transforms: Transforms): Shift {
	const sample = meshes.flatMap(sampleOf);
	const agreeing = ({ apply }: Shift): number =>
		sample.filter((vertex) => spreadOf(vertex, transforms, apply) < TOGETHER).length;
	const earlier = bonesOf(sample)
		.filter((bone) => bone < found.from)
		.reverse();
	const ranked = [found, ...earlier.map((from) => shiftFrom(from, found.to - found.from))].map((shift) => ({
		shift,
		count: agreeing(shift),
	}));
	return ranked.reduce((best, other) => (other.count > best.count ? other : best)).shift;
}

function agree(sample: Sample, transforms: Transforms, { apply }: Shift): boolean {
	return sample.every((influences) => spreadOf(influences, transforms, apply) < TOGETHER);
}

/** The furthest that two bones put one vertex apart; NaN when a bone's transform is not known. */
function spreadOf(influences: readonly Influence[], transforms: Transforms, boneFor: (bone: number) => number): number {
	let furthest = 0;
	let first: readonly [number, number] | undefined;
	for (const { bone, x, y } of influences) {
		const transform = transforms[boneFor(bone)];
		if (!transform) return Number.NaN;
		const place = toWorld(transform, x, y);
		first ??= place;
		furthest = Math.max(furthest, (place[0] - first[0]) ** 2 + (place[1] - first[1]) ** 2);
	}
	return Math.sqrt(furthest);
}
