import { rounded } from "../../core/base/numbers";
import { escapeSegment } from "../../core/base/pointer";
import { keysIn, pick, type Slip, timelinesIn } from "./slip";

const OFFSET_SLIPS = {
	"off by 1": (offset, random) => offset + pick([-1, 1], random),
	"off by 2": (offset, random) => offset + pick([-2, 2], random),
	halved: (offset) => offset >> 1,
	"left out": () => 0,
};

export const DEFORM_SLIPS: readonly Slip[] = [
	...[true, false].flatMap((weighted) =>
		Object.entries(OFFSET_SLIPS).map(([name, mistype]) => slippedOffset(name, weighted, mistype)),
	),
	{ name: "A deform with one pair a vertex", codes: ["deform-pair-per-vertex"], plant: pairPerVertex },
	largeNumber("A deform without a decimal point", (value) => Number(String(value).replace(".", ""))),
	...[10, 100].map((factor) => largeNumber(`A deform's number ×${factor}`, (value) => rounded(value * factor, 5))),
	{ name: "Positions in a deform", codes: ["deform-holds-positions"], plant: addPositions },
	{ name: "A deform that is never shown", codes: ["deform-never-shown"], plant: hideMesh },
	...[true, false].map(renumbering),
];

/** Of the keys in the result of `realProblems`. A hint on a timeline counts for each of its keys. */
export function shareOfDeformKeysWithHint(animations) {
	const hinted = animations.flatMap(({ name, animation, problems }) =>
		keysIn(timelinesIn(animation).filter(({ kind }) => kind === "deform")).map(({ path, index }) => {
			const timeline = `/${["animations", name, ...path].map(escapeSegment).join("/")}`;
			return problems.some(({ pointer }) => pointer === timeline || `${pointer}/`.startsWith(`${timeline}/${index}/`));
		}),
	);
	return hinted.filter(Boolean).length / hinted.length;
}

/** The deform keys that move something, each with its mesh's vertices: for each, a list of [bone, x, y, weight]. */
function runsIn(rig, animation) {
	return keysIn(timelinesIn(animation).filter(({ kind }) => kind === "deform")).flatMap((place) => {
		const [, skin, slot, name] = place.path;
		const mesh = rig.skins.find((it) => it.name === skin).attachments[slot][name];
		if (!mesh.vertices || !place.key.vertices) return [];
		const count = mesh.vertexCount ?? mesh.uvs.length / 2;
		const weighted = mesh.vertices.length > count * 2;
		const left = [...mesh.vertices];
		const vertices = Array.from({ length: count }, () =>
			weighted ? Array.from({ length: left.shift() }, () => left.splice(0, 4)) : [[0, ...left.splice(0, 2), 1]],
		);
		const at = [...place.path, place.index];
		return {
			...place,
			at,
			mesh,
			weighted,
			vertices,
			offset: place.key.offset ?? 0,
			length: vertices.flat().length * 2,
		};
	});
}

/** Only a run that still fits its array. One that does not is an error, and always found. */
function slippedOffset(name, weighted, mistype): Slip {
	return {
		name: `A deform's offset ${name}, ${weighted ? "weighted" : "unweighted"}`,
		codes: ["deform-run-slipped"],
		plant({ rig, animation, random }) {
			const places = runsIn(rig, animation)
				.filter((run) => run.weighted === weighted)
				.map((run) => ({ ...run, typed: mistype(run.offset, random) }))
				.filter(
					({ typed, offset, key, length }) => typed !== offset && typed >= 0 && typed + key.vertices.length <= length,
				);
			const place = pick(places, random);
			if (!place) return undefined;
			place.key.offset = place.typed || undefined;
			return { at: place.at };
		},
	};
}

/** Each vertex keeps only its first bone's pair. The others' are lost, so no fix can bring the key back exactly. */
function pairPerVertex({ rig, animation, random }) {
	const place = pick(
		runsIn(rig, animation).filter(({ vertices, length }) => length > vertices.length * 2),
		random,
	);
	if (!place) return undefined;
	const { key, offset, length, vertices, at } = place;
	const all = Array.from({ length }, (_, index) => key.vertices[index - offset] ?? 0);
	key.vertices = vertices.flatMap((influences) => all.splice(0, influences.length * 2).slice(0, 2));
	key.offset = undefined;
	return { at, isUndone: (fixed) => at.reduce((inner, name) => inner[name], fixed).vertices.length === length };
}

/** Any number of a deform key that is 1 or more in size. */
function largeNumber(name, mistype): Slip {
	return {
		name,
		codes: ["deform-too-large"],
		plant({ rig, animation, random }) {
			const places = runsIn(rig, animation)
				.flatMap(({ key, at }) => key.vertices.map((value, index) => ({ key, at, value, index })))
				.filter(({ value }) => Math.abs(value) >= 1 && mistype(value) !== value);
			const place = pick(places, random);
			if (!place) return undefined;
			place.key.vertices[place.index] = mistype(place.value);
			return { at: place.at };
		},
	};
}

function addPositions({ rig, animation, random }) {
	const place = pick(runsIn(rig, animation), random);
	if (!place) return undefined;
	const setup = place.vertices.flat().flatMap(([, x, y]) => [x, y]);
	place.key.vertices = place.key.vertices.map((value, index) => rounded(value + setup[place.offset + index], 5));
	return { at: place.at };
}

/** The slot is emptied from the start, as when the key that shows the mesh is lost. */
function hideMesh({ rig, animation, random }) {
	const place = pick(runsIn(rig, animation), random);
	if (!place) return undefined;
	const [, , slot, name] = place.path;
	animation.slots = { ...animation.slots, [slot]: { ...animation.slots?.[slot], attachment: [{ name: null }] } };
	return { at: place.path, isUndone: (fixed) => fixed.slots[slot].attachment[0].name === name };
}

/** The mesh's outline starts at another vertex and its inner vertices are shuffled, while the keys stay as they were. */
function renumbering(weighted): Slip {
	return {
		name: `Deform keys of a renumbered mesh, ${weighted ? "weighted" : "unweighted"}`,
		codes: ["deform-keys-stale", "deform-run-slipped"],
		plant({ rig, animation, random }) {
			const place = pick(
				runsIn(rig, animation).filter((run) => run.weighted === weighted && run.mesh.triangles),
				random,
			);
			if (!place) return undefined;
			const { mesh, vertices, path } = place;
			const turn = 1 + Math.floor(random() * (mesh.hull - 1));
			const ranks = vertices.map((_, vertex) =>
				vertex < mesh.hull ? (vertex + turn) % mesh.hull : mesh.hull + random(),
			);
			const order = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
			const skins = structuredClone(rig.skins);
			Object.assign(skins.find(({ name }) => name === path[1]).attachments[path[2]][path[3]], {
				uvs: order.flatMap((old) => mesh.uvs.slice(old * 2, old * 2 + 2)),
				vertices: order.flatMap((old) =>
					weighted ? [vertices[old].length, ...vertices[old].flat()] : vertices[old][0].slice(1, 3),
				),
				triangles: mesh.triangles.map((old) => order.indexOf(old)),
				edges: undefined,
			});
			return { at: path, setup: { skins } };
		},
	};
}
