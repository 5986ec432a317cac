import { expect } from "vitest";
import { atlases, RigAnalysis } from "../../../../core";
import { boundsOf, drawFrame, Raster } from "../../../../runtime";
import { edit as editWithArt } from "../../../../server/library";
import { check } from "../../../../server/library/check";
import { frameOf } from "../../../../server/posing/frame-of";
import { loadTextures } from "../../../../server/posing/load-textures";
import { posableJson } from "../../../../server/posing/posable-rig";
import { accepted, attempt, furthest, namedPose, play, playOriginal } from "../judge";

export const RUNS = Number(process.env.FUZZ_RUNS ?? 1);

export function regionsOf(json) {
	return json.skins.flatMap(({ name: skin, attachments = {} }) =>
		Object.entries(attachments).flatMap(([slot, byKey]) =>
			Object.entries(byKey).flatMap(([key, it]) => ((it.type ?? "region") === "region" ? { skin, slot, key } : [])),
		),
	);
}

export const attachmentIn = (json, { skin, slot, key }) =>
	json.skins.find(({ name }) => name === skin).attachments[slot][key];

/** The rig with no animations, and with nothing on show but one attachment. */
export function showingOnly(json, { slot, key }) {
	const slots = json.slots.map(({ name, bone }) => ({ name, bone, ...(name === slot && { attachment: key }) }));
	const constraints = json.constraints?.filter(({ type }) => type !== "slider");
	return JSON.stringify({ ...json, slots, constraints, animations: {} });
}

/** `art` is as the library takes it, with decoded images. The picture is drawn before and after, and compared by pixel. */
export async function tryRegionToMesh(text: string, art, fields) {
	const result = editWithArt(text, { kind: "regionToMesh", ...fields }, art);
	expect(result, JSON.stringify(fields)).toMatchObject({ sideEffects: [] });
	const codes = (it) =>
		check(it, { atlas: art.atlas, engines: ["js", "csharp", "cpp"] }).problems.map(({ code }) => code);
	expect(codes(result.text), JSON.stringify(fields)).toEqual(codes(text));
	const mesh = attachmentIn(JSON.parse(result.text), fields.region);
	expect(mesh.triangles.length / 3).toBe(mesh.uvs.length - 2 - mesh.hull);
	const before = await draw(text, art, fields.region.skin);
	const after = await draw(result.text, art, fields.region.skin, before.view);
	expect(before.data.some((value) => value > 0)).toBe(true);
	// Like a GPU, the rasteriser snaps each vertex to a sixteenth of a pixel, which may cost a sharp edge one of a
	// pixel's four samples. A piece of the image that is cut off costs all four.
	expect(furthest([...before.data], [...after.data]), JSON.stringify(fields)).toBeLessThanOrEqual(96);

	const { skin, slot } = fields.region;
	const [corners, vertices] = [text, result.text].map(
		(it) => namedPose(play(it), [undefined, 0, skin]).slots.get(slot).vertices,
	);
	const [bottomLeft, topLeft, topRight] = [0, 2, 4].map((at) => corners.slice(at, at + 2));
	const expected = mesh.uvs.map((_, at) => {
		const [axis, u, v] = [at % 2, mesh.uvs[at - (at % 2)], mesh.uvs[at - (at % 2) + 1]];
		return topLeft[axis] + u * (topRight[axis] - topLeft[axis]) + v * (bottomLeft[axis] - topLeft[axis]);
	});
	expect(furthest(vertices, expected)).toBeLessThan(0.05);
	return mesh;
}

const SIDE = 96;

async function draw(text: string, { atlas, images }, skin: string, view?) {
	const rig = await posableJson("rig", new RigAnalysis(text));
	rig.useAtlas(atlas);
	const frame = frameOf(rig, { skin: [skin], physics: false });
	const { left, right, bottom, top } = boundsOf([frame]);
	view ??= {
		x: (left + right) / 2,
		y: (bottom + top) / 2,
		zoom: (0.8137 * SIDE) / Math.max(right - left, top - bottom),
	};
	const pages = atlases
		.parse(atlas)
		.pages.map(({ name, premultiplied }) => ({ image: images[name.text], premultiplied }));
	const raster = new Raster(SIDE, SIDE, view);
	drawFrame(raster, frame, await loadTextures(rig, [frame], pages, async ({ image }) => image));
	return { view, data: raster.pixels().data };
}

/** Gives the refusal, if there is one. Bones are held still, so that the deform keys alone move the mesh. */
export function tryBind(original: string, mesh, bones, maxInfluences = 3) {
	const json = JSON.parse(original);
	const deforming = Object.entries(json.animations ?? {}).flatMap(([name, { attachments, deform }]) => {
		const group = attachments ?? deform;
		const skins = Object.entries(group ?? {}).flatMap(([skin, { [mesh.slot]: own }]) =>
			own ? [[skin, { [mesh.slot]: own }]] : [],
		);
		return skins.length > 0 ? [[name, { [attachments ? "attachments" : "deform"]: Object.fromEntries(skins) }]] : [];
	});
	const sliding = (json.constraints ?? []).flatMap(({ animation }) =>
		animation ? [[animation, json.animations[animation]]] : [],
	);
	json.animations = Object.fromEntries([...deforming, ...sliding]);
	json.slots.find(({ name }) => name === mesh.slot).attachment = mesh.key;
	const text = JSON.stringify(json);
	const intent = { kind: "bindMesh", mesh, bones, maxInfluences };
	const result = attempt(text, intent);
	if (result.refusal) return result.refusal;

	const edited = accepted(text, result, intent);
	const [before, after] = [playOriginal(text), play(edited.text)];
	const keyed = deforming.filter(([name]) => !sliding.some(([other]) => other === name));
	const moments = keyed.flatMap(([name]) =>
		[0.3, 0.7].map((part) => [name, part * before.data.findAnimation(name).duration]),
	);
	for (const moment of [[undefined, 0], ...moments]) {
		const [was, now] = [before, after].map(
			(rig) => namedPose(rig, [...moment, mesh.skin]).slots.get(mesh.slot)?.vertices ?? [],
		);
		expect(furthest(was, now), `${JSON.stringify(intent)} at ${moment}`).toBeLessThan(0.05);
	}
	const { vertices = [] } = attachmentIn(edited.json, mesh);
	for (let at = 0; at < vertices.length; at += 1 + vertices[at] * 4) {
		const own = vertices.slice(at + 1, at + 1 + vertices[at] * 4);
		const total = own.reduce((sum, value, index) => sum + (index % 4 === 3 ? value : 0), 0);
		const isBound = own.every((value, index) => index % 4 !== 0 || bones.includes(json.bones[value].name));
		if (vertices[at] > maxInfluences || !isBound || Math.abs(total - 1) > 1e-9) expect.fail(`Bad weights: ${own}`);
	}
	return undefined;
}

/** In degrees, of the triangles at a vertex. */
export function narrowestAngle(points, triangles, vertex?) {
	const angles = triangles.flatMap((corner, at) => {
		const corners = triangles.slice(at - (at % 3), at - (at % 3) + 3);
		if (vertex !== undefined && !corners.includes(vertex)) return [];
		const [one, other] = corners
			.filter((it) => it !== corner)
			.map((end) => Math.atan2(points[end * 2 + 1] - points[corner * 2 + 1], points[end * 2] - points[corner * 2]));
		return (Math.acos(Math.cos(one - other)) * 180) / Math.PI;
	});
	return angles.reduce((least, angle) => Math.min(least, angle));
}
