import fc from "fast-check";
import { expect } from "vitest";
import { timelinesOf } from "../../../../core/rig/timelines";
import { checkRig } from "../../../../core/rules/check-rig";
import { applyEdits } from "../../../../core/text/apply-edits";
import { poseDistance } from "../../../runtime/official";
import { EVERY_ENGINE } from "../../../support/engines";
import { attempt, documentOf, furthest, play, playOriginal } from "../judge";

// Each trial makes one edit at a place that a seed chooses, and has the official runtime judge the result.
// It returns false when the rig had nothing of its kind there.

export function bench(text: string, seed: number) {
	const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 5000 });
	const choose = (items) => items[numbers.pop() % items.length];
	const within = (least: number, most: number) => least + ((numbers.pop() % 10_000) / 10_000) * (most - least);
	const { rig } = documentOf(text);
	// A slider plays its animation over the one on show, so that its keys would count twice.
	const slid = rig.constraints.map(({ node }) => node.member("animation")?.string);
	const timelines = rig.animations.all
		.filter(({ name }) => !slid.includes(name))
		.flatMap((animation) =>
			timelinesOf(rig, animation).map((timeline) => ({ ...timeline, animation: animation.name })),
		);
	const official = playOriginal(text);
	const known = problemCounts(text);

	function edit(intent) {
		const result = attempt(text, intent);
		const about = JSON.stringify({ ...intent, pose: undefined });
		expect(result.refusal, about).toBeUndefined();
		const edited = applyEdits(text, result.edits);
		const added = [...problemCounts(edited)].filter(([code, count]) => count > (known.get(code) ?? 0));
		// Whether another skin's mesh was meant as a link is a question about the rig, which any first key raises.
		expect(
			added.filter(([code]) => code !== "deform-misses-other-skin"),
			about,
		).toEqual([]);
		return { after: play(edited), about, edited };
	}

	/** At a key of the timeline half of the time, and else anywhere in its animation or a little past the end. */
	function playhead(timeline = timelines.length > 0 && choose(timelines)) {
		const animation = timeline?.animation ?? rig.animations.all[0]?.name;
		if (animation === undefined) return undefined;
		const anyTime = Number(within(0, official.data.findAnimation(animation).duration * 1.1).toFixed(4));
		return { animation, time: timeline && choose([true, false]) ? choose(timeline.keys).time : anyTime };
	}

	const ofKind = (kind: RegExp) => timelines.filter((timeline) => kind.test(timeline.kind.name));
	const skins = official.data.skins.map(({ name }) => name);
	return { text, rig, official, choose, within, edit, playhead, ofKind, skins };
}

/** Suspicions ask whether a thing was meant, and a drag or a deletion made at random earns them. */
function problemCounts(text: string) {
	const counts = new Map<string, number>();
	for (const { code, suspicion } of checkRig(documentOf(text), EVERY_ENGINE).problems)
		if (!suspicion) counts.set(code, (counts.get(code) ?? 0) + 1);
	return counts;
}

const axesOf = ({ bones }) => bones.map(({ a, b, c, d }) => ({ a, b, c, d }));
const areaOf = ({ a, b, c, d }) => Math.abs(a * d - b * c);

/** A deformable attachment that is on show, preferring one that is keyed already. */
function shownMesh({ rig, official, choose, playhead, ofKind, skins }) {
	const deforms = ofKind(/^deform$/);
	const keyed = deforms.length > 0 && choose([true, true, false]) ? choose(deforms) : undefined;
	const at = playhead(keyed);
	const skin = keyed && keyed.target[0] !== "default" && choose([true, false]) ? keyed.target[0] : choose(skins);
	if (!at) return undefined;
	const pose = official.pose(at.animation, at.time, skin);
	const shown = pose.slots.flatMap((slot) => {
		const held = [skin, "default"].flatMap((name) => [
			...(rig.skins.get(name)?.attachments.get(slot.name)?.values() ?? []),
		]);
		const found = held.find(({ key, node }) => (node.member("name")?.string ?? key) === slot.attachment);
		const attachment = found && { skin: found.skin.name, slot: slot.name, key: found.key };
		return found && !/region|point/.test(found.kind) ? [{ attachment, kind: found.kind, slot }] : [];
	});
	const mesh = shown.find(({ slot }) => slot.name === keyed?.target[1]) ?? choose(shown);
	return mesh && { ...mesh, at, skin, pose };
}

export function tryDragVertices(bench) {
	const mesh = shownMesh(bench);
	if (!mesh) return false;
	const { attachment, kind, slot, at, skin, pose } = mesh;
	const all = Array.from({ length: slot.vertices.length / 2 }, (_, vertex) => vertex);
	const vertices = [...new Set(Array.from({ length: bench.choose([1, 1, 5]) }, () => bench.choose(all)))];
	const by = { x: bench.within(-80, 80), y: bench.within(-80, 80) };
	const intent = { kind: "dragVertices", at, attachment, vertices, by, pose: axesOf(pose) };
	if (/scaled to nothing/.test(attempt(bench.text, intent).refusal ?? "")) {
		expect(Math.min(...pose.bones.map(areaOf))).toBeLessThan(0.01);
		return false;
	}
	const { after, about } = bench.edit(intent);
	const now = after.pose(at.animation, at.time, skin);
	const wanted = slot.vertices.map(
		(value, index) => value + (vertices.includes(index >> 1) ? [by.x, by.y][index % 2] : 0),
	);
	const landed = now.slots.find(({ name }) => name === slot.name).vertices;
	expect(furthest(landed, wanted), about).toBeLessThan(0.03);
	// A path carries bones along, and a 4.3 link in another slot follows its source.
	if (kind === "path" || /"slot":\s*"[^"]*",\s*"source"|"source":\s*"[^"]*",\s*"slot"/.test(bench.text)) return true;
	const others = ({ bones, slots }) => ({ bones, slots: slots.filter(({ name }) => name !== slot.name) });
	expect(poseDistance(others(now), others(pose)), about).toBe(0);
	return true;
}

export function tryBake(bench) {
	const mesh = shownMesh(bench);
	if (!mesh) return false;
	const { attachment, at, skin, pose } = mesh;
	const { after, about } = bench.edit({ kind: "bakeDeform", at, attachment });
	expect(poseDistance(after.pose(at.animation, at.time, skin), pose), about).toBeLessThan(0.01);
	return true;
}

export function tryBlend({ official, choose, edit, playhead, ofKind }) {
	const timeline = choose(ofKind(/^deform$/));
	if (!timeline) return false;
	const [from, to, { time }] = [choose(timeline.keys).index, choose(timeline.keys).index, playhead(timeline)];
	const [skin, slot, key] = timeline.target;
	const shapes = ({ data }) => {
		const attachment = data.findSkin(skin).getAttachment(data.findSlot(slot).index, key);
		const found = data
			.findAnimation(timeline.animation)
			.timelines.find((it) => it.attachment === attachment && it.vertices);
		return { at: [...(found.vertices[found.frames.lastIndexOf(Math.fround(time))] ?? [])], keys: found.vertices };
	};
	const { keys } = shapes(official);
	for (const share of [0, 0.3, 1]) {
		const { after, about } = edit({ kind: "blendDeform", timeline: timeline.node.pointer, time, from, to, share });
		const wanted = [...keys[from]].map((value, index) => value * (1 - share) + keys[to][index] * share);
		expect(furthest(shapes(after).at, wanted), about).toBeLessThanOrEqual(share === 0.3 ? 0.001 : 0);
	}
	return true;
}

export function tryDragBone({ rig, official, choose, within, edit, playhead, ofKind, skins }) {
	const keyed = choose(ofKind(/^(translate|rotate|scale)/));
	const at = choose([true, true, false]) ? playhead(keyed) : undefined;
	const skin = choose(skins);
	const pose = official.pose(at?.animation, at?.time ?? 0, skin);
	const bone = keyed && choose([true, false]) ? rig.bones.get(keyed.target[0]) : choose(rig.bones.all);
	const constrained = rig.constraints.flatMap(
		({ node }) =>
			node
				.member("bones")
				?.items()
				.map(({ string }) => string) ?? [],
	);
	const isFree = (it) => !it || (!constrained.includes(it.name) && !it.skinOnly && isFree(it.parent));
	const was = pose.bones[bone.index];
	if (!isFree(bone) || areaOf(was) < 0.01 || areaOf(pose.bones[bone.parent?.index ?? bone.index]) < 0.01) return false;
	const dragged = (change) => {
		const { after, about } = edit({ kind: "dragBone", at, bone: bone.name, change, pose: axesOf(pose) });
		return [after.pose(at?.animation, at?.time ?? 0, skin).bones[bone.index], about];
	};

	const translate = { x: within(-50, 50), y: within(-50, 50) };
	const [moved, aboutMove] = dragged({ translate });
	const wanted = { ...was, x: was.x + translate.x, y: was.y + translate.y };
	expect(furthest(Object.values(moved), Object.values(wanted)), aboutMove).toBeLessThan(0.03);

	const rotate = within(-400, 400);
	const [turned, aboutTurn] = dragged({ rotate });
	const miss = ((Math.atan2(turned.c, turned.a) - Math.atan2(was.c, was.a)) * 180) / Math.PI - rotate;
	expect(Math.abs(miss - 360 * Math.round(miss / 360)), aboutTurn).toBeLessThan(0.05);

	const { x, y } = { x: within(0.3, 3), y: choose([1, within(0.3, 3)]) };
	const [scaled, aboutScale] = dragged({ scale: { x, y } });
	const stretched = { ...was, a: was.a * x, c: was.c * x, b: was.b * y, d: was.d * y };
	expect(furthest(Object.values(scaled), Object.values(stretched)), aboutScale).toBeLessThan(0.005);
	return true;
}

/** With every key of an animation moved later, each pose comes that much later. */
export function tryMoveAllKeys({ official, choose, within, edit, ofKind }) {
	const animation = choose(ofKind(/./))?.animation;
	if (animation === undefined) return false;
	const moves = ofKind(/./)
		.filter((timeline) => timeline.animation === animation)
		.flatMap(({ keys }) => keys.map(({ node, time }) => ({ key: node.pointer, time: time + 0.5 })));
	const { after } = edit({ kind: "moveKeys", moves });
	for (let sample = 0; sample < 3; sample++) {
		// A multiple of 1/1024 is the same float32 step from every key, before and after.
		const time = (Math.floor(within(0, official.data.findAnimation(animation).duration) * 512) * 2 + 1) / 1024;
		const distance = poseDistance(after.pose(animation, time + 0.5), official.pose(animation, time));
		expect(distance, `${animation} at ${time}`).toBeLessThan(0.05);
	}
	return true;
}

/** Whatever a key passes or lands on, each key keeps what it says, and no handle is left outside its segment. */
export function tryArrangeKey({ text, choose, edit, playhead, ofKind }) {
	// Whether a sequence's delay still fits before the next key is the user's to judge, and they are asked.
	const timeline = choose(ofKind(/^(?!sequence)/));
	if (!timeline) return false;
	const [key, { time }] = [choose(timeline.keys), playhead(timeline)];
	const content = ({ time = 0, curve, c2, c3, c4, ...rest }) => JSON.stringify([Math.fround(time), rest]);
	const keysIn = (json: string) => documentOf(json).json.resolve(timeline.node.pointer)?.items() ?? [];
	const listed = (json: string) => keysIn(json).map((node) => content(JSON.parse(node.text)));
	const landed = content({ ...JSON.parse(key.node.text), time });
	const isReplaced = (index) =>
		timeline.kind.name !== "events" && Math.fround(timeline.keys[index].time) === Math.fround(time);
	for (const copy of [false, true]) {
		const { edited, about } = edit({ kind: "moveKeys", moves: [{ key: key.node.pointer, time }], copy });
		const kept = listed(text).filter((_, index) => !isReplaced(index) && (copy || index !== key.index));
		expect(listed(edited).sort(), about).toEqual([...kept, landed].sort());
	}
	const { edited, about } = edit({ kind: "deleteKeys", keys: [key.node.pointer] });
	if (timeline.kind.name === "drawOrderFolder" && timeline.keys.length === 1) return true;
	expect(listed(edited), about).toEqual(listed(text).toSpliced(key.index, 1));
	return true;
}

/** An ease that is half done at a quarter of the time shows there what a straight line shows half way. */
export function tryEase({ choose, edit, ofKind }) {
	const timeline = choose(
		ofKind(/^(deform|rotate|translate|scale|shear|rgba|color)$/).filter(({ keys }) => keys.length > 1),
	);
	const [key, next] = timeline?.keys.slice(choose(timeline.keys.slice(1)).index - 1) ?? [];
	if (!timeline || next.time === key.time) return false;
	const playedWith = (curve) => {
		const { after } = edit({ kind: "setCurve", key: key.node.pointer, curve });
		const animation = after.data.findAnimation(timeline.animation);
		animation.timelines = [ownTimeline(after, animation, timeline)];
		return (share: number) => after.pose(timeline.animation, key.time + (next.time - key.time) * share);
	};
	const [eased, stepped, linear] = [[0, 0, 1 / 3, 1], "stepped", "linear"].map(playedWith);
	expect(poseDistance(eased(0.25), linear(0.5))).toBeLessThan(0.05);
	expect(poseDistance(stepped(0.9), linear(0))).toBeLessThan(0.001);
	return true;
}

function ownTimeline({ spine, data }, { timelines }, { kind, target }) {
	const name = { color: "RGBA", rgba: "RGBA" }[kind.name] ?? kind.name[0].toUpperCase() + kind.name.slice(1);
	const ofKind = timelines.filter((it) => it instanceof spine[`${name}Timeline`]);
	if (name === "RGBA") return ofKind.find(({ slotIndex }) => data.slots[slotIndex].name === target[0]);
	if (name !== "Deform") return ofKind.find(({ boneIndex }) => data.bones[boneIndex].name === target[0]);
	const attachment = data.findSkin(target[0]).getAttachment(data.findSlot(target[1]).index, target[2]);
	return ofKind.find((it) => it.attachment === attachment);
}

export function tryReorder({ text, official, choose, edit, playhead, ofKind, skins }) {
	const [at, skin] = [playhead(choose(ofKind(/^drawOrder$/))), choose(skins)];
	const orderIn = (rig) => rig.pose(at.animation, at.time, skin).slots.map(({ name }) => name);
	const before = at ? orderIn(official) : [];
	const [slot, side] = [choose(before), choose(["behind", "front"])];
	const others = before.filter((name) => name !== slot);
	if (others.length === 0) return false;
	const intent = { kind: "keyDrawOrder", at, slot, beside: choose(others), side };
	if (/draw order folder/.test(attempt(text, intent).refusal ?? "")) return false;
	const { after, about } = edit(intent);
	expect(orderIn(after), about).toEqual(
		others.toSpliced(others.indexOf(intent.beside) + Number(side === "front"), 0, slot),
	);
	return true;
}

export const TRIALS = {
	tryDragVertices,
	tryBake,
	tryBlend,
	tryDragBone,
	tryMoveAllKeys,
	tryArrangeKey,
	tryEase,
	tryReorder,
};
