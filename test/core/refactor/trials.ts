import fc from "fast-check";
import { expect } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { poseDistance } from "../../runtime/official";
import { accepted, attempt, edit, expectSamePoses, furthest, namedPose, play, playOriginal, shotsOf } from "./judge";

// Each trial makes one kind of edit at places that a seed chooses, and has the official runtime judge the result.

export function chooser(seed: number) {
	const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 200 });
	return (items) => items[numbers.pop() % items.length];
}

export function tryUpgrades(text: string, tolerance = 0.05) {
	const before = playOriginal(text);
	const shots = shotsOf(before, [0, 0.13, 0.37, 0.57, 0.81, 1]);
	const own = JSON.parse(text).skeleton.spine.slice(0, 3);
	for (const to of FORMAT_VERSIONS.filter((version) => version > own)) {
		const upgraded = edit(text, { kind: "upgrade", to });
		expect(upgraded.json.skeleton.spine).toBe(`${to}.00`);
		const after = play(upgraded.text);
		for (const shot of shots) {
			expect(poseDistance(before.pose(...shot), after.pose(...shot)), `${to}: ${shot}`).toBeLessThan(tolerance);
		}
	}
}

export function tryRetime(text: string, choose, animation = choose(Object.keys(JSON.parse(text).animations))) {
	const scale = choose([0.25, 1 / 3, 0.8, 1.5, 2, 7.3]);
	const [before, after] = [playOriginal(text), play(edit(text, { kind: "retime", animation, scale }).text)];
	const { duration, timelines } = before.data.findAnimation(animation);
	expect(after.data.findAnimation(animation).duration).toBeCloseTo(duration * scale, 4);
	expect(after.data.findAnimation(animation).timelines).toHaveLength(timelines.length);
	for (const [name, time, skin] of shotsOf(before, [0, 0.071, 0.233, 0.377, 0.571, 0.813, 0.937, 1.1])) {
		const retimed = after.pose(name, name === animation ? time * scale : time, skin);
		expect(
			poseDistance(before.pose(name, time, skin), retimed),
			`${animation} × ${scale}: ${name} at ${time}`,
		).toBeLessThan(0.05);
	}
}

export function meshesOf(json) {
	return json.skins.flatMap(({ name: skin, attachments = {} }) =>
		Object.entries(attachments).flatMap(([slot, byKey]) =>
			Object.entries(byKey).flatMap(([key, mesh]) => (mesh.uvs ? [{ address: { skin, slot, key }, mesh }] : [])),
		),
	);
}

export function tryAddVertex(text: string, choose, { address, mesh } = choose(meshesOf(JSON.parse(text)))) {
	const corner = choose([...mesh.triangles.keys()].filter((at) => at % 3 === 0));
	const between = choose([mesh.triangles.slice(corner, corner + 3), mesh.triangles.slice(corner, corner + 2), [0, 1]]);
	const shares = between.map(() => choose([1, 2, 5]));
	const edited = edit(text, { kind: "addVertex", mesh: address, between, shares });
	const added = Number(/\d+/.exec(edited.title));
	const total = shares.reduce((sum, share) => sum + share);
	const withBlend = (pairs) => {
		const blend = [0, 1].map((axis) =>
			between.reduce((sum, it, at) => sum + (pairs[it * 2 + axis] * shares[at]) / total, 0),
		);
		return pairs.toSpliced(added * 2, 0, ...blend);
	};
	const after = expectMeshFollows(text, edited, address, withBlend);
	expect(areaOf(after)).toBeCloseTo(areaOf(mesh), 5);
}

/** Gives false when the vertex is one that the outline cannot do without. */
export function tryRemoveVertex(text: string, choose, { address, mesh } = choose(meshesOf(JSON.parse(text)))) {
	const vertex = choose([...mesh.uvs.keys()].slice(0, mesh.uvs.length / 2));
	const intent = { kind: "removeVertex", mesh: address, vertex };
	const result = attempt(text, intent);
	if (vertex < mesh.hull && /touch itself|no triangle|three vertices/.test(result.refusal)) return false;
	const edited = accepted(text, result, intent);
	// Inner vertices that the outline now runs through move into the hull, so the UVs tell who is who.
	const { uvs } = meshAt(edited.json, address);
	const origins = uvs.flatMap((u, at) =>
		at % 2 ? [] : mesh.uvs.findIndex((it, old) => old % 2 === 0 && it === u && mesh.uvs[old + 1] === uvs[at + 1]),
	);
	expect(new Set([...origins, vertex * 2]).size).toBe(mesh.uvs.length / 2);
	expectMeshFollows(text, edited, address, (pairs) => origins.flatMap((at) => pairs.slice(at, at + 2)));
	return true;
}

const meshAt = (json, { skin, slot, key }) => json.skins.find(({ name }) => name === skin).attachments[slot][key];

function expectMeshFollows(text, edited, address, change) {
	const [old, mesh] = [meshAt(JSON.parse(text), address), meshAt(edited.json, address)];
	expect(furthest(mesh.uvs, change(old.uvs))).toBeLessThan(1e-5);
	// The triangles cover just what the hull encloses, if they did before.
	expect(areaOf(mesh) - hullAreaOf(mesh)).toBeCloseTo(areaOf(old) - hullAreaOf(old), 5);
	const [before, after] = [playOriginal(text), play(edited.text)];
	const inOwnSkin = shotsOf(before).map(([animation, time]) => [animation, time, address.skin]);
	for (const shot of [...shotsOf(before), ...inOwnSkin]) {
		const now = namedPose(after, shot).slots;
		const differing = [...namedPose(before, shot).slots.values()].filter(({ name, vertices }) => {
			const actual = now.get(name).vertices;
			return !(furthest(actual, actual.length === vertices.length ? vertices : change(vertices)) < 0.05);
		});
		expect(
			differing.map(({ name }) => name),
			`${edited.title}: ${shot}`,
		).toEqual([]);
	}
	return mesh;
}

function polygonArea(uvs, corners) {
	const cross = (a, b) => uvs[a * 2] * uvs[b * 2 + 1] - uvs[b * 2] * uvs[a * 2 + 1];
	return Math.abs(corners.reduce((sum, corner, at) => sum + cross(corners.at(at - 1), corner), 0)) / 2;
}

const areaOf = ({ uvs, triangles }) =>
	triangles.reduce((sum, _, at) => sum + (at % 3 ? 0 : polygonArea(uvs, triangles.slice(at, at + 3))), 0);
const hullAreaOf = ({ uvs, hull }) => polygonArea(uvs, [...Array(hull).keys()]);

export function tryInsertBone(text: string, choose) {
	const json = JSON.parse(text);
	const bent = constraintsOf(json).flatMap(({ type, bones }) => (type === "ik" ? bones.slice(1) : []));
	const { name, parent } = choose(json.bones.filter((bone) => bone.parent && !bent.includes(bone.name)));
	const edited = edit(text, { kind: "insertBone", name: "new", parent, child: choose([name, undefined]) });
	expect(edited.json.bones).toHaveLength(json.bones.length + 1);
	expectSamePoses(playOriginal(text), play(edited.text));
}

export function tryMoveBone(text: string, choose) {
	const { bones } = JSON.parse(text);
	const bone = choose(bones.slice(1));
	const later = bones.slice(bones.findIndex(({ name }) => name === bone.parent) + 1).map(({ name }) => name);
	const before = choose([...later.filter((name) => name !== bone.name), null]);
	const edited = edit(text, { kind: "moveBone", bone: bone.name, before });
	const names = edited.json.bones.map(({ name }) => name);
	expect(names.indexOf(bone.name)).toBeLessThan(before === null ? names.length : names.indexOf(before));
	expectSamePoses(playOriginal(text), play(edited.text));
}

export function tryInsertSlot(text: string, choose) {
	const { slots, bones } = JSON.parse(text);
	const index = choose([...slots.keys(), slots.length]);
	const edited = edit(text, {
		kind: "insertSlot",
		name: "new",
		bone: bones[0].name,
		before: slots[index]?.name ?? null,
	});
	expect(edited.json.slots[index].name).toBe("new");
	expectSamePoses(playOriginal(text), play(edited.text));
}

export function tryMoveSlot(text: string, choose) {
	const names = JSON.parse(text).slots.map(({ name }) => name);
	const slot = choose(names);
	const before = choose([...names.filter((name) => name !== slot), null]);
	const edited = edit(text, { kind: "moveSlot", slot, before });
	const moved = edited.json.slots.map(({ name }) => name);
	expect(moved[moved.indexOf(slot) + 1] ?? null).toBe(before);
	expectSamePoses(playOriginal(text), play(edited.text), { order: [slot] });
}

export function partsOf(json) {
	const named = (kind, names) => names.map((name) => ({ kind, name }));
	return [
		named(
			"bone",
			json.bones.slice(1).map(({ name }) => name),
		),
		named(
			"slot",
			json.slots.map(({ name }) => name),
		),
		named(
			"skin",
			json.skins.map(({ name }) => name),
		),
		named("event", Object.keys(json.events ?? {})),
		named("animation", Object.keys(json.animations)),
		constraintsOf(json).map(({ type, name }) => ({ kind: type, name })),
		attachmentsOf(json).map(({ skin, slot, key }) => ({ kind: "attachment", skin, slot, key })),
	].filter((parts) => parts.length > 0);
}

export function tryDelete(text: string, part) {
	const json = JSON.parse(text);
	const edited = edit(text, { kind: "delete", part });
	expect(partsOf(edited.json).flat()).not.toContainEqual(part);
	expectSamePoses(playOriginal(text), play(edited.text), touchedBy(json, edited.json));
}

/** What is gone, and what has lost something that moved it, worked out from the two files alone. */
function touchedBy(was, now) {
	const settings = ({ order, ...rest }) => JSON.stringify(rest);
	const keptConstraints = new Set(constraintsOf(now).map(settings));
	const keptBones = new Set(now.bones.map(({ name }) => name));
	const bones = new Set(was.bones.map(({ name }) => name).filter((name) => !keptBones.has(name)));
	const keptAttachments = new Set(attachmentsOf(now).map(({ id }) => id));
	const attachments = attachmentsOf(was);
	const slots = new Set(attachments.flatMap(({ id, slot }) => (keptAttachments.has(id) ? [] : [slot])));
	for (let size = -1; size < bones.size + slots.size; ) {
		size = bones.size + slots.size;
		for (const { name, parent } of was.bones) if (bones.has(parent)) bones.add(name);
		for (const { name, bone } of was.slots) if (bones.has(bone)) slots.add(name);
		for (const { slot, weighted } of attachments)
			if (weighted.some((it) => bones.has(was.bones[it].name))) slots.add(slot);
		for (const it of constraintsOf(was)) {
			const played = was.animations[it.animation] ?? {};
			const moves = [...(it.bones ?? []), ...Object.keys(played.bones ?? {})];
			const reads = it.type === "path" ? slots.has(it.slot ?? it.target) : bones.has(it.source ?? it.target ?? it.bone);
			if (keptConstraints.has(settings(it)) && !reads && !it.bones?.some((name) => bones.has(name))) continue;
			for (const name of moves) bones.add(name);
			for (const slot of [played.slots, ...Object.values(played.attachments ?? {})].flatMap((group) =>
				Object.keys(group ?? {}),
			))
				slots.add(slot);
		}
	}
	return { bones: [...bones], slots: [...slots] };
}

function constraintsOf(json) {
	return (
		json.constraints ??
		["ik", "transform", "path", "physics"].flatMap((type) => (json[type] ?? []).map((it) => ({ type, ...it })))
	);
}

function attachmentsOf(json) {
	return (json.skins ?? []).flatMap(({ name: skin, attachments = {} }) =>
		Object.entries(attachments).flatMap(([slot, byKey]) =>
			Object.entries(byKey).map(([key, it]) => ({
				skin,
				slot,
				key,
				id: `${skin}\n${slot}\n${key}`,
				weighted: weightedBones(it),
			})),
		),
	);
}

function weightedBones({ vertices = [], uvs, vertexCount = 0 }) {
	const bones = [];
	if (vertices.length === (uvs?.length ?? vertexCount * 2)) return bones;
	for (let at = 0; at < vertices.length; at += 1 + vertices[at] * 4) {
		for (let influence = 0; influence < vertices[at]; influence++) bones.push(vertices[at + 1 + influence * 4]);
	}
	return bones;
}

export function tryRename(text: string, part) {
	const edited = edit(text, { kind: "rename", part, name: "re named" });
	const old = part.key ?? part.name;
	expect(partsOf(edited.json).flat()).toContainEqual({ ...part, [part.key ? "key" : "name"]: "re named" });
	const [before, after] = [playOriginal(text), play(edited.text)];
	const now = (kind, name) => (kind === part.kind && name === old ? "re named" : name);
	const looks = ({ slots }) => slots.map(({ region, color }) => [region, color]);
	for (const [animation, time, skin] of shotsOf(before)) {
		const poses = [
			before.pose(animation, time, skin),
			after.pose(now("animation", animation), time, now("skin", skin)),
		];
		expect(looks(poses[1]), `${edited.title}: ${animation}`).toEqual(looks(poses[0]));
		expect(furthest(...poses.map(numbersOf)), `${edited.title}: ${animation}`).toBe(0);
	}
}

const numbersOf = ({ bones, slots }) => [...bones.flatMap(Object.values), ...slots.flatMap((it) => [...it.vertices])];

/** The rest of the rig poses as before, and the copy as its original does. */
export function tryDuplicate(text: string, part) {
	const edited = edit(text, { kind: "duplicate", part, name: "twin" });
	const [before, after] = [playOriginal(text), play(edited.text)];
	expectSamePoses(before, after, { slots: part.kind === "slot" ? ["twin"] : [] });
	const shown = part.kind === "attachment" && play(showing(edited.json, part));
	for (const [animation, time, skin] of shotsOf(before)) {
		const label = `${edited.title}: ${animation} at ${time}`;
		const { bones, slots } = namedPose(after, [animation, time, skin]);
		if (part.kind === "bone" && edited.sideEffects.length === 0) {
			expect(furthest(bones.get("twin"), bones.get(part.name)), label).toBeLessThan(0.05);
		} else if (part.kind === "slot" && slots.has(part.name)) {
			const order = [...slots.values()];
			expect(order[order.indexOf(slots.get(part.name)) + 1], label).toEqual({ ...slots.get(part.name), name: "twin" });
		} else if (part.kind === "skin") {
			expect(after.pose(animation, time, "twin"), label).toEqual(after.pose(animation, time, part.name));
		} else if (part.kind === "animation") {
			expect(after.pose("twin", time, skin), label).toEqual(after.pose(part.name, time, skin));
		} else if (shown) {
			const [copy, original] = [shown, after].map((it) => namedPose(it, [animation, time, part.skin]).slots);
			if (copy.get(part.slot)?.attachment !== "twin") continue;
			expect(copy.get(part.slot), label).toEqual({ ...original.get(part.slot), attachment: "twin" });
		}
	}
}

/** The rig with the copy of an attachment shown wherever the original was. */
function showing(json, { slot, key }) {
	const swapped = structuredClone(json);
	const swap = (holder, field) => holder[field] === key && Object.assign(holder, { [field]: "twin" });
	swap(
		swapped.slots.find(({ name }) => name === slot),
		"attachment",
	);
	for (const { slots } of Object.values(swapped.animations)) {
		for (const it of slots?.[slot]?.attachment ?? []) swap(it, "name");
	}
	return JSON.stringify(swapped);
}

export const canBeRenamed = ({ kind, name }) => kind !== "skin" || name !== "default";
export const canBeDuplicated = ({ kind }) => ["bone", "slot", "skin", "animation", "attachment"].includes(kind);
