import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { reveal } from "../../../core/preview/reveal";
import { locate } from "../../../core/rig/locate";
import { FLAG, POLE_TIMELINES, SAIL, SPARK_KEYS } from "../../../core/rules/example-places";
import { smallRigWith } from "../../support/small-rig";

const SAIL_KEYS = "/animations/wave/attachments/default/cloth/sail/deform";
const sail = { skin: "default", slot: "cloth", key: "sail" };

/** The subject at the `$` in one of the changes. */
function subjectAt(changes) {
	const marked = smallRigWith(changes);
	return locate(new RigDocument(marked.replace("$", "")).rig, marked.indexOf("$"));
}

function subjectOf(pointer) {
	const { rig } = new RigDocument(smallRigWith({}));
	return locate(rig, rig.json.resolve(pointer).start);
}

test("a key of any timeline gives its animation, its time as written and its timeline", () => {
	expect(subjectAt({ [`${POLE_TIMELINES}/rotate`]: '[ {}, { "time": 0.2333, "va$lue": 3 } ]' })).toMatchObject({
		animation: "wave",
		time: 0.2333,
		bone: "pole",
		timeline: { kind: "rotate", label: "pole rotate", keyTimes: [0, 0.2333], keyIndex: 1 },
	});
	expect(subjectAt({ "/animations/wave/events": '[ { "name": "cl$ap" } ]' })).toMatchObject({
		animation: "wave",
		time: 0,
	});
});

test("a number of a weighted run gives its vertex, and the key the vertices that it moves", () => {
	const subject = subjectAt({
		[SAIL_KEYS]: '[ { "time": 1, "offset": 3, "vertices": [ 1, 0, 0, $0, 0, 0, 0, 0, 2 ] } ]',
	});
	expect(subject).toMatchObject({ time: 1, attachment: sail, vertex: 2, movedVertices: [1, 3] });
});

test("a number of a weighted run gives the bone that it pulls by, and an unweighted one none", () => {
	const keys = '[ { "offset": 2, "vertices": [ 0, 0, $5 ] } ]';
	expect(subjectAt({ [SAIL_KEYS]: keys })).toMatchObject({ vertex: 1, bone: "tip" });
	const unweighted = subjectAt({ [SAIL_KEYS.replace("sail", "flag")]: keys });
	expect([unweighted.vertex, unweighted.bone]).toEqual([2, undefined]);
});

test("a sequence key gives the frame that it starts on", () => {
	expect(subjectAt({ [SPARK_KEYS]: '[ { $"mode": "loopReverse", "index": 1, "delay": 0.1 } ]' }).sequenceFrame).toEqual(
		{
			index: 2,
			count: 4,
			region: "spark3",
		},
	);
});

test("setup data gives the setup pose, and what the number there is", () => {
	expect(subjectOf(`${SAIL}/vertices/12`)).toMatchObject({ attachment: sail, vertex: 1, bone: "tip" });
	expect(subjectOf(`${FLAG}/triangles/4`)).toMatchObject({ vertex: 3, corners: [2, 3, 0] });
	expect(subjectOf("/bones/4/name")).toEqual({ pointer: "/bones/4/name", bone: "hat", anyOfSkins: ["winter"] });
});

test("a vertex leads back to its numbers, in the setup or in a key", () => {
	const text = smallRigWith({ [SAIL_KEYS]: '[ { "offset": 3, "vertices": [ 1, 2, 3, 4 ] } ]' });
	const { rig } = new RigDocument(text);
	const shown = (target) => {
		const { start, end } = reveal(rig, target);
		return text.slice(start, end).replace(/\s+/g, " ");
	};
	expect(shown({ attachment: sail, vertex: 3 })).toBe("1, 1, 0, 20, 1");
	expect(shown({ attachment: sail, vertex: 1, deformKey: `${SAIL_KEYS}/0` })).toBe("1, 2, 3");
	expect(shown({ attachment: sail, vertex: 0, deformKey: `${SAIL_KEYS}/0` })).toBe('"vertices": [ 1, 2, 3, 4 ]');
	expect(shown("/bones/1/length")).toBe('"length": 60');
});
