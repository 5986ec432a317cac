import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { timelinesOf } from "../../../core/rig/timelines";
import { judgeAtOnce } from "../../../core/rules/find-slips";
import { collectGarbage } from "../../support/collect-garbage";
import { smallRigWith } from "../../support/small-rig";

/** Judges an animation. Only the findings and the document can still hold them. */
function judgeAnimation(keyAt, length) {
	const rotate = Array.from({ length }, (_, index) => keyAt(index));
	const animation = { bones: { pole: { rotate }, tip: { rotate } } };
	const { rig } = new RigDocument(smallRigWith({ "/animations/wave": JSON.stringify(animation) }));
	const wave = rig.animations.get("wave");
	const timelines = timelinesOf(rig, wave);
	const findings = judgeAtOnce(wave, rig, { timelines, deforms: new Map() });
	return { rig, findings, keys: timelines.map(({ keys }) => new WeakRef(keys)) };
}

describe.each([
	["times-in-other-unit", (index) => ({ time: index * 250, value: index % 2 })],
	["curve-handle-outside-segment", (index) => ({ time: index / 32, value: index % 2, curve: [0, 0, 0.01, 1] })],
])("%s", (code, keyAt) => {
	test.each([
		["for its fix", 100, true],
		["that is too long to fix", 10_001, false],
	])("does not hold the keys of an animation %s", async (_, length, hasFix) => {
		const judged = judgeAnimation(keyAt, length);
		await collectGarbage();
		expect(judged.findings.map(({ rule }) => rule.code)).toContain(code);
		expect(judged.findings.find(({ rule }) => rule.code === code).report.fix?.() !== undefined).toBe(hasFix);
		expect(judged.keys.filter((keys) => keys.deref()).length).toBe(0);
	});
});
