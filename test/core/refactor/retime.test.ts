import { expect, test } from "vitest";
import { poseDistance } from "../../runtime/official";
import { attempt, edit, everything, play } from "./judge";

const flame = (timelines) =>
	JSON.stringify({
		skeleton: { spine: "4.2" },
		bones: [{ name: "root" }],
		slots: [{ name: "fire", bone: "root", attachment: "fire" }],
		skins: [{ name: "default", attachments: { fire: { fire: { width: 8, height: 8, sequence: { count: 5 } } } } }],
		animations: { burn: timelines },
	});
const turning = (rotate) => flame({ bones: { root: { rotate } } });
const retime = (text, fields) => edit(text, { kind: "retime", animation: "burn", ...fields });

test("a span scales, what follows it shifts, and an inherited delay is written where it must differ", () => {
	const sequence = [
		{ mode: "loop", delay: 0.1 },
		{ time: 1, mode: "loop" },
		{ time: 2, mode: "loop" },
	];
	const rotate = [
		{},
		{ time: 1, curve: [1.25, 0, 1.75, 30] },
		{ time: 2, value: 30, curve: [2.5, 30, 2.5, 0] },
		{ time: 3 },
	];
	const text = flame({ bones: { root: { rotate } }, attachments: { default: { fire: { fire: { sequence } } } } });
	const edited = retime(text, { scale: 3, from: 1, to: 2 });
	expect(edited.sideEffects).toEqual([]);
	expect(edited.json.animations.burn.attachments.default.fire.fire.sequence.map(({ delay }) => delay)).toEqual([
		0.1, 0.3, 0.1,
	]);
	const [before, after] = [play(text), play(edited.text)];
	for (const [was, now] of [
		[0.55, 0.55],
		[1.25, 1.75],
		[1.85, 3.55],
		[2.35, 4.35],
	]) {
		expect(poseDistance(before.pose("burn", was), after.pose("burn", now))).toBeLessThan(0.001);
	}
});

test("a segment across the span's end stretches evenly, and says so", () => {
	const { json, sideEffects } = retime(turning([{ curve: [0.5, 0, 1.5, 9] }, { time: 2, value: 9 }]), {
		scale: 3,
		to: 1,
	});
	expect(json.animations.burn.bones.root.rotate).toEqual([{ curve: [1, 0, 3, 9] }, { time: 4, value: 9 }]);
	expect(sideEffects).toEqual([expect.stringMatching(/not at 1 s, in 1 timeline.*"root rotate"/)]);
});

test("a key is in force at exactly k times its time", () => {
	const text = turning([{ curve: "stepped" }, { time: 0.2333, value: 90 }]);
	for (const scale of [1 / 3, 1 / 7, 1.1]) {
		expect(play(retime(text, { scale }).text).pose("burn", 0.2333 * scale).bones[0].c).toBeCloseTo(1);
	}
});

test("only the numbers change", () => {
	const text = everything("4.2");
	const withoutNumbers = (it) => it.replace(/-?\d[\d.]*/g, "");
	expect(withoutNumbers(edit(text, { kind: "retime", animation: "deform", scale: 1.5 }).text)).toBe(
		withoutNumbers(text),
	);
});

test.each([
	[{ scale: 0 }, /above 0/],
	[{ scale: 2, from: 1, to: 0.5 }, /end after it starts/],
	[{ scale: 2, from: 5 }, /ends at 1 s/],
	[{ scale: 1e30 }, /would break the rig/],
	[{ scale: 2, animation: "burm" }, /Did you mean "burn"/],
])("%j is refused", (fields, reason) => {
	expect(attempt(turning([{}, { time: 1 }]), { kind: "retime", animation: "burn", ...fields }).refusal).toMatch(reason);
});

test("an error in the animation refuses it, and one elsewhere does not", () => {
	const intent = { kind: "retime", animation: "burn", scale: 2 };
	expect(attempt(turning([{ time: "1" }]), intent).refusal).toMatch(/^Fix the problem at line 1 first/);
	expect(attempt(turning([{ time: 1 }]).replace('"bone":"root"', '"bone":"rot"'), intent).edits).toHaveLength(1);
});
