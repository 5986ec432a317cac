import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { SEQUENCE_MODES } from "../../../core/format/table/animation";
import { timelineRows } from "../../../core/preview/timeline-rows";
import { valueAlong, valueAt } from "../../../core/rig/curves";
import { displacementsOf, readDeform } from "../../../core/rig/deform";
import { timelinesOf } from "../../../core/rig/timelines";
import { SPARK, SPARK_KEYS } from "../../../core/rules/example-places";
import { loadOfficially } from "../../fixtures/play-officially";
import { officialRuntimes } from "../../runtime/official";
import { smallRigWith } from "../../support/small-rig";
import { edit } from "../refactor/judge";

const REGIONS = ["flag", "sail", "torn", "spark", ...Array.from({ length: 9 }, (_, frame) => `spark${frame + 1}`)];
const ATLAS = `page.png\nsize: 8, 8\n${REGIONS.map((name) => `${name}\nbounds: 0, 0, 8, 8\n`).join("")}`;

const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
/** Frame times as the editor writes them, half of which round up in float32. */
const keyTimes = fc
	.uniqueArray(fc.nat(90), { minLength: 1, maxLength: 4 })
	.map((frames) => frames.sort((a, b) => a - b).map((frame) => Number((frame / 30).toFixed(4))));

/** Our reading of the animation's only timeline, and the official slot at any time. */
function playBoth(version, changes, slotName) {
	const text = smallRigWith(changes, version);
	const { rig } = new RigDocument(text);
	const spine = officialRuntimes[version];
	const data = loadOfficially(version, JSON.parse(text), ATLAS);
	const slotAt = (time) => {
		const skeleton = new spine.Skeleton(data);
		const state = new spine.AnimationState(new spine.AnimationStateData(data));
		Object.assign(state.setAnimation(0, "wave", false), { trackTime: time, animationEnd: 100 });
		state.apply(skeleton);
		const slot = skeleton.findSlot(slotName);
		return slot.pose ?? slot;
	};
	return { rig, timeline: timelinesOf(rig, rig.animations.get("wave"))[0], slotAt };
}

describe.each(["4.1", "4.2", "4.3"])("%s", (version) => {
	const key = fc.record(
		{
			mode: fc.constantFrom(...SEQUENCE_MODES),
			index: fc.nat(10),
			delay: fc.constantFrom(0, 0.0167, 0.0333, 0.1, 0.25),
		},
		{ requiredKeys: [] },
	);
	const sequence = fc.record({ count: fc.integer({ min: 1, max: 9 }), setup: fc.nat(9) });

	test("the frame that the timeline shows is the runtime's", () => {
		const steps = fc.array(fc.nat(190), { minLength: 8, maxLength: 8 });
		fc.assert(
			fc.property(sequence, keyTimes, fc.infiniteStream(key), steps, (settings, times, stream, frames) => {
				const keys = [...times, 5].map((time) => ({ time, ...stream.next().value }));
				const { rig, slotAt } = playBoth(version, { [`${SPARK}/sequence`]: settings, [SPARK_KEYS]: keys }, "fx");
				const [{ frames: changes }] = timelineRows(rig, rig.animations.get("wave"), []);
				// Changes lie on ten-thousandths of a second, and these times between them.
				for (const time of [...times, ...frames.map((frame) => times[0] + frame / 100)].map((at) => at + 0.00005)) {
					const { sequenceIndex } = slotAt(time);
					const drawn = Math.min(sequenceIndex === -1 ? settings.setup : sequenceIndex, settings.count - 1);
					expect(changes.findLast((change) => change.time <= time).index).toBe(drawn);
				}
			}),
			{ seed: 1, numRuns: 200 },
		);
	});
});

describe.each(["4.0", "4.1", "4.2", "4.3"])("%s", (version) => {
	const ease = fc.tuple(hundredths(0, 1), hundredths(-1, 2), hundredths(0, 1), hundredths(-1, 2));
	const key = fc.record(
		{
			offset: fc.nat(7),
			vertices: fc.array(hundredths(-50, 50), { maxLength: 12 }),
			curve: fc.oneof(ease, fc.constant("stepped")),
		},
		{ requiredKeys: [] },
	);

	test.each(["flag", "sail"])("the deform of %s is the runtime's", (mesh) => {
		const at = `/animations/wave/${version === "4.0" ? `deform/default/cloth/${mesh}` : `attachments/default/cloth/${mesh}/deform`}`;
		fc.assert(
			fc.property(keyTimes, fc.infiniteStream(key), hundredths(0.01, 0.99), (times, stream, share) => {
				const written = times.map(() => stream.next().value);
				const keys = times.map((time, index) => {
					const { curve, ...run } = written[index];
					const span = (times[index + 1] ?? time) - time;
					const inSeconds = (value, place) => (place % 2 === 0 ? time + value * span : value);
					return { time, ...run, curve: Array.isArray(curve) ? curve.map(inSeconds) : curve };
				});
				const { rig, timeline, slotAt } = playBoth(
					version,
					{ "/slots/0/attachment": `"${mesh}"`, [at]: keys },
					"cloth",
				);
				const read = readDeform(rig, timeline);
				for (const [index, { curve }] of written.entries()) {
					const [from, to = from] = read.keys.slice(index).map((one) => displacementsOf(one, read.layout));
					const eased = Array.isArray(curve) ? valueAlong({ from: 0, to: 1, handles: curve }, share) : share;
					const ours = from.map((value, at) => value + (to[at] - value) * (curve === "stepped" ? 0 : eased));
					const { deform, attachment } = slotAt(times[index] + ((times[index + 1] ?? 4) - times[index]) * share);
					expect([0, ours.length]).toContain(deform.length);
					for (const [index, value] of ours.entries()) {
						// An unweighted deform holds positions, and a weighted one displacements.
						const theirs =
							deform.length === 0 ? 0 : deform[index] - (attachment.bones ? 0 : attachment.vertices[index]);
						expect(Math.abs(value - theirs)).toBeLessThan(0.002);
					}
				}
			}),
			{ seed: 1, numRuns: 120 },
		);
	});
});

test.each([180, -180, 540])("a 3.8 step of %i° turns clockwise, as its upgrade does", (angle) => {
	const text = smallRigWith({ "/animations/wave/bones/pole/rotate": [{}, { time: 1, angle }] }, "3.8");
	const halfway = [text, edit(text, { kind: "upgrade", to: "4.0" }).text].map((it) => {
		const { rig } = new RigDocument(it);
		return valueAt(timelinesOf(rig, rig.animations.get("wave"))[0], 0, 0.5, rig.version);
	});
	expect(halfway).toEqual([-90, -90]);
});
