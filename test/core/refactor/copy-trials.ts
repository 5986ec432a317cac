import { expect } from "vitest";
import { inOldOrder, newExport } from "../../support/new-export";
import { attempt, edit, furthest, namedPose, play, shotsOf } from "./judge";

export const pasting = (source: string, fields = {}) => ({ kind: "pasteAnimation", source, ...fields });

/** The rig with no animations, but for those that a slider cannot do without. */
export function withoutAnimations(text: string) {
	const json = JSON.parse(text);
	const played = (json.constraints ?? []).flatMap(({ animation }) => animation ?? []);
	return JSON.stringify(
		{ ...json, animations: Object.fromEntries(played.map((name) => [name, json.animations[name]])) },
		null,
		"\t",
	);
}

/** Copies every animation onto a new export of `target`, where each must pose as it does in `target` itself. */
export function tryCopyToNewExport(source: string, seed: number, target = source) {
	const exported = newExport(target, seed);
	const pasted = edit(withoutAnimations(exported.text), pasting(source));
	const [meant, got] = [play(target), play(pasted.text)];
	expect(got.data.animations.map(({ name }) => name).sort()).toEqual(
		meant.data.animations.map(({ name }) => name).sort(),
	);
	for (const shot of shotsOf(meant)) {
		const [was, now] = [namedPose(meant, shot), namedPose(got, shot)];
		expect([...now.slots.keys()], `${shot}`).toEqual([...was.slots.keys()]);
		const moved = [...was.slots].filter(([name, slot]) => {
			const { vertices, color, attachment, region } = now.slots.get(name);
			const ordered = inOldOrder(vertices, oldVerticesOf(exported, got, shot[2], name, attachment));
			const looksAlike =
				attachment === slot.attachment && region === slot.region && furthest(color, slot.color) < 0.001;
			return !(looksAlike && furthest(ordered, slot.vertices) < 0.05);
		});
		expect(
			moved.map(([name]) => name),
			`${shot}`,
		).toEqual([]);
	}
	return pasted;
}

/** A pose tells an attachment's name, and a skin has it under a key. */
function oldVerticesOf(exported, { data }, skin, slot, name) {
	const { index } = data.findSlot(slot);
	for (const owner of [data.findSkin(skin), data.defaultSkin]) {
		const keys = Object.entries(owner?.attachments[index] ?? {});
		const [key] = keys.find(([, attachment]) => attachment.name === name) ?? [];
		if (key !== undefined) return exported.oldVertices(owner.name, slot, key);
	}
}

export const refusalOf = (target: string, source: string, fields = {}) =>
	attempt(target, pasting(source, fields)).refusal;
