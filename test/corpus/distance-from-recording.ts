import { expect } from "vitest";

/** How far a vertex of the rig is, at most, from where the runtime of its old version put it. */
export function distanceFromRecording(shots, rig) {
	const distances = shots.flatMap(({ animation, time, skin, slots }) => {
		// The recordings of 3.6 and 3.7 hold only what is drawn.
		const isRecorded = ({ name, region }) => region || slots.some((slot) => slot.name === name);
		const posed = rig.pose(animation, time, skin).slots.filter(isRecorded);
		const shown = (list) => list.map((slot) => [slot.name, slot.attachment, slot.vertices.length]);
		expect(shown(posed), `${animation} at ${time} in ${skin}`).toEqual(shown(slots));
		return slots.map((slot, at) => Math.max(...slot.vertices.map((it, i) => Math.abs(it - posed[at].vertices[i]))));
	});
	expect(distances).not.toHaveLength(0);
	return Math.max(...distances);
}
