import { expect } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { refactor } from "../../../core/refactor/refactor";
import { runAtOnce } from "../../../core/refactor/staged";
import { upgrade } from "../../../core/refactor/upgrade/upgrade";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything as fixture } from "../../fixtures/everything";
import { officialRig } from "../../runtime/official";
import { EVERY_ENGINE } from "../../support/engines";

export const everything = (version: string) => fixture(version).text;

/** Many edits start from one text, and an edited one is read for several purposes, so the last few results are kept. */
function remembered(make) {
	const recent = new Map();
	return (text: string) => {
		const result = recent.get(text) ?? make(text);
		recent.delete(text);
		recent.set(text, result);
		if (recent.size > 4) recent.delete(recent.keys().next().value);
		return result;
	};
}

export const documentOf = remembered((text) => new RigDocument(text));

export const attempt = (text: string, intent) => refactor(documentOf(text).rig, intent);

/** Carries out an intent that must not be refused, and after which `check` must find no new error or warning. */
export function edit(text: string, intent) {
	return accepted(text, attempt(text, intent), intent);
}

export function accepted(text: string, result, intent) {
	expect(result.refusal, JSON.stringify(intent)).toBeUndefined();
	const edited = applyEdits(text, result.edits);
	const [before, after] = [problemsOf(text), problemsOf(edited)];
	// Another version may settle what only some engines failed on.
	const kept = /^(up|down)grade$/.test(intent.kind) ? before.filter((message) => after.includes(message)) : before;
	expect(after, JSON.stringify(intent)).toEqual(kept);
	return { ...result, text: edited, json: JSON.parse(edited) };
}

const problemsOf = remembered((text) =>
	checkRig(documentOf(text), EVERY_ENGINE)
		.problems.filter(({ severity }) => severity !== "hint")
		// What follows the first sentence is advice, which may differ between versions.
		.map(({ message }) => message.split(". ")[0]),
);

/** A rig in the official runtime of its version. 3.8 has none, so it is played as its 4.0 upgrade. */
export function play(text: string) {
	const json = JSON.parse(text);
	const version = json.skeleton.spine.slice(0, 3);
	if (version !== "3.8") return officialRig(version, json, null);
	const { edits } = runAtOnce(upgrade.plan(documentOf(text).rig, { kind: "upgrade", to: "4.0" }));
	return officialRig("4.0", applyEdits(text, edits), null);
}

/** The same for a rig that many edits are compared with: it is loaded once, and each pose is made once. */
export const playOriginal = remembered((text) => {
	const rig = play(text);
	const poses = new Map();
	const pose = (...shot) => {
		const key = JSON.stringify(shot);
		return poses.get(key) ?? poses.set(key, rig.pose(...shot)).get(key);
	};
	return { ...rig, pose };
});

/** The setup pose in each skin, and moments of every animation. */
export function shotsOf({ data }, parts = [0.13, 0.57, 0.81]) {
	const skins = data.skins.map(({ name }) => name);
	return [
		...skins.map((skin) => [undefined, 0, skin]),
		...data.animations.flatMap(({ name, duration }, index) =>
			parts.map((part, at) => [name, part * duration, skins.at(-1 - ((index + at) % skins.length))]),
		),
	];
}

/** A pose's bones and slots by name, so that rigs with different parts compare. */
export function namedPose(rig, shot) {
	const { bones, slots } = rig.pose(...shot);
	return {
		bones: new Map(bones.map((bone, index) => [rig.data.bones[index].name, Object.values(bone)])),
		slots: new Map(slots.map((slot) => [slot.name, slot])),
	};
}

export function furthest(first: number[], second: number[]) {
	if (first.length !== second.length) return Number.POSITIVE_INFINITY;
	return first.reduce((worst, value, index) => Math.max(worst, Math.abs(value - second[index])), 0);
}

/** Every bone and slot that is not excused has the same place, picture, colour and turn in the draw order. */
export function expectSamePoses(before, after, excused: { bones?: string[]; slots?: string[]; order?: string[] } = {}) {
	const { bones = [], slots = [], order = [] } = excused;
	const exists = ([animation, , skin]) =>
		(!animation || after.data.findAnimation(animation)) && (!skin || after.data.findSkin(skin));
	for (const shot of shotsOf(before).filter(exists)) {
		const [was, now] = [namedPose(before, shot), namedPose(after, shot)];
		const kept = (pose) => [...pose.slots.keys()].filter((name) => !slots.includes(name));
		const inOrder = (pose) => kept(pose).filter((name) => !order.includes(name));
		expect(inOrder(now), `${shot}`).toEqual(inOrder(was));
		const differing = [
			...[...was.bones].filter(
				([name, at]) => !bones.includes(name) && !(furthest(at, now.bones.get(name) ?? []) < 0.05),
			),
			...[...was.slots].filter(([name, slot]) => !slots.includes(name) && !looksTheSame(slot, now.slots.get(name))),
		];
		expect(
			differing.map(([name]) => name),
			`${shot}`,
		).toEqual([]);
	}
}

function looksTheSame(was, now) {
	const showsTheSame = was.attachment === now?.attachment && was.region === now.region;
	return showsTheSame && furthest(was.vertices, now.vertices) < 0.05 && furthest(was.color, now.color) < 0.001;
}
