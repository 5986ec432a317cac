import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { packOutfits } from "../../../runtime/playback/pack-outfits";
import { convert } from "../../../server/library";
import { diff as diffInFull } from "./diff-of";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const HAT = { type: "mesh", uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2], vertices: [0, 0, 9, 0, 0, 9] };

/** Empty slots count towards the limit, and are quick to pose. Each skin fills one slot, so none are worn together. */
function rigOf({ animationAt = (_) => ({}), x = 0, feather = {}, hatAt = (_) => HAT, emptySlots = 0 }) {
	const sway = { bones: { root: { rotate: [{}, { time: 0.5, value: 20 }] } } };
	return {
		skeleton: { hash: "", spine: "4.2.00" },
		bones: [
			{ name: "root", x },
			{ name: "feather", parent: "root", skin: true, ...feather },
		],
		slots: [
			{ name: "hat", bone: "root", attachment: "hat" },
			...many(emptySlots, (index) => ({ name: `empty ${index}`, bone: "root" })),
		],
		skins: many(40, (index) => ({
			name: `skin ${index}`,
			bones: index === 17 ? ["feather"] : [],
			attachments: { hat: { hat: hatAt(index) } },
		})),
		animations: Object.fromEntries(many(12, (index) => [`move ${index}`, { ...sway, ...animationAt(index) }])),
	};
}

/** A limit that a third of the skins would reach, which spares these tests the seconds that the real one takes. */
const diff = (before, after) => diffInFull(before, after, { mostWork: 8000 });

const SPARED = /only some of the skins/;

describe("with too many skins to play every animation in all", () => {
	test("diff says so, and still finds the move in each animation", async () => {
		const { animations, notes } = await diffInFull(...[0, 3].map((x) => rigOf({ x, emptySlots: 1000 })));
		expect(animations.map(({ maxDistance }) => maxDistance)).toEqual(many(12, () => 3));
		expect(notes.join()).toMatch(SPARED);
	});

	test("diff finds changed keys that move something in one skin alone", async () => {
		const turning = (value) =>
			rigOf({ animationAt: () => ({ bones: { feather: { rotate: [{}, { time: 0.5, value }] } } }) });
		const { animations } = await diff(turning(10), turning(90));
		expect(animations.map(({ changes }) => changes.map(({ skin }) => skin))).toEqual(many(12, () => ["skin 17"]));
	});

	test("diff finds a change to the setup that shows in one skin alone", async () => {
		const { animations } = await diff(rigOf({}), rigOf({ feather: { x: 30 } }));
		expect(animations.map(({ changes }) => changes.map(({ skin }) => skin))).toEqual(many(12, () => ["skin 17"]));
	});

	test("diff has no note when it had to play all skins after all", async () => {
		const { animations, notes } = await diff(rigOf({}), { ...rigOf({}), events: { step: {} } });
		expect([animations.map(({ status }) => status), notes]).toEqual([many(12, () => "same"), []]);
	});

	test("diff spares skins between versions when neither the setup nor the keys changed", async () => {
		const { animations, notes } = await diff(rigOf({}), { ...rigOf({}), skeleton: { hash: "", spine: "4.1.00" } });
		expect(animations.map(({ status }) => status)).toEqual(many(12, () => "same"));
		expect(notes.join()).toMatch(SPARED);
	});

	test("diff plays each animation in the skins that it keys", async () => {
		const deforming = (x, by) =>
			rigOf({
				x,
				animationAt: () => ({ attachments: { "skin 17": { hat: { hat: { deform: [{ vertices: [by, 0] }] } } } } }),
			});
		const { animations } = await diff(deforming(0, 1), deforming(3, 50));
		expect(animations.map(({ skin }) => skin)).toEqual(many(12, () => "skin 17"));
	});

	test("a downgrade's measurement says so", async () => {
		const { difference } = await convert(JSON.stringify(rigOf({ emptySlots: 1000 })), { to: "4.1", measure: true });
		expect(difference.message).toMatch(SPARED);
	});
});

test("only the skins that changed count towards that limit", async () => {
	const taller = { ...HAT, vertices: [0, 0, 9, 0, 0, 19] };
	const { animations, notes } = await diff(rigOf({}), rigOf({ hatAt: (index) => (index === 17 ? taller : HAT) }));
	expect([animations.map(({ skin }) => skin), notes]).toEqual([many(12, () => "skin 17"), []]);
});

test("skins whose constraints move one bone are not worn together", async () => {
	const aiming = (y) => ({
		skeleton: { spine: "4.2.00" },
		bones: [{ name: "root" }, ...["arm", "near", "far"].map((name, x) => ({ name, parent: "root", x }))],
		slots: [{ name: "hat", bone: "arm", attachment: "hat" }],
		ik: ["near", "far"].map((name, order) => ({ name, order, skin: true, bones: ["arm"], target: name })),
		skins: [
			{ name: "default", attachments: { hat: { hat: HAT } } },
			...["near", "far"].map((name) => ({ name, ik: [name] })),
		],
		animations: { aim: { bones: { near: { translate: [{ y }] } } } },
	});
	const { animations } = await diff(aiming(0), aiming(5));
	expect(animations).toMatchObject([{ slot: "hat", skin: "near" }]);
});

test("each skin goes in the first outfit that has none of its claims", () => {
	const claimLists = fc.array(fc.subarray(["a", "b", "c", "d"]), { maxLength: 30 });
	fc.assert(
		fc.property(claimLists, (lists) => {
			const expected = [];
			for (const [skin, claims] of lists.entries()) {
				const fits = (outfit) => outfit.every((worn) => !lists[worn].some((claim) => claims.includes(claim)));
				if (!expected.find(fits)?.push(String(skin))) expected.push([String(skin)]);
			}
			expect(packOutfits(new Map(lists.map((claims, skin) => [String(skin), new Set(claims)])))).toEqual(expected);
		}),
		{ seed: 1 },
	);
});
