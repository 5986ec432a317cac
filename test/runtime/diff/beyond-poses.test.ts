import { describe, expect, test } from "vitest";
import { diffRigs, hasDifferences, listDifferences } from "../../../runtime";
import { changed, diff, diffOf, sideOf } from "./diff-of";

const flagOf = (rig) => rig.skins[0].attachments.cloth.flag;
const aim = { name: "aim", bones: ["tip"], target: "root", mix: 0 };

/** The fixture with a constraint that is turned off, an event that is never keyed, and a skin's own bone. */
function rigWith(edit) {
	return changed((rig) => {
		rig.ik = [{ ...aim }];
		rig.events.spare = { int: 1 };
		rig.bones.push({ name: "hat", parent: "root", skin: true });
		rig.slots.push({ name: "hat", bone: "hat" });
		rig.skins[0].attachments.hat = { hat: { width: 9, height: 9 } };
		rig.skins[1].bones = ["hat"];
		edit(rig);
	});
}

async function messagesOf(edit, base = (_) => undefined) {
	const both = (rig) => [base, edit].map((step) => step(rig));
	const { setup, animations } = await diff(rigWith(base), rigWith(both));
	return [setup, ...animations].flatMap((entry) => listDifferences(entry).map(({ message }) => message));
}

describe("what no pose shows", () => {
	const inSetup = (rig) => Object.assign(rig, { animations: {} });

	test.each([
		[(rig) => Object.assign(flagOf(rig), { triangles: [0, 1, 3, 1, 2, 3] }), 'slot "cloth" has other triangles'],
		[
			(rig) => Object.assign(rig.ik[0], { name: "look" }),
			'IK constraint "look" was added',
			'IK constraint "aim" was removed',
		],
		[(rig) => Object.assign(rig.ik[0], { target: "arm" }), 'IK constraint "aim" has target "arm", was "root"'],
		[(rig) => delete rig.events.spare, 'event "spare" was removed'],
		[(rig) => Object.assign(rig.events.spare, { float: 0.001 }), 'event "spare" has float 0.001, was 0'],
		[(rig) => Object.assign(rig.bones[3], { parent: "arm" }), 'bone "hat" has parent "arm", was "root"'],
		[(rig) => Object.assign(rig.bones[2], { length: 31 }), 'bone "tip" has length 31, was 30'],
		[(rig) => Object.assign(rig.slots[7], { blend: "screen" }), 'slot "badge" has blend "screen", was "normal"'],
		[(rig) => rig.slots.unshift(...rig.slots.splice(7, 1)), "the skeleton has its slots in another order"],
		[(rig) => Object.assign(rig.skins[2], { bones: ["hat"] }), 'skin "blue" now has "hat" among its bones'],
		[
			(rig) => Object.assign(rig.skins[0].attachments.hat.hat, { x: 3 }),
			'slot "hat" moves by 3',
			'attachment "hat" of slot "hat" has x 3, was 0',
		],
		[
			(rig) => rig.skins[0].attachments.hit.hit.vertices.fill(1, 1, 2),
			'attachment "hit" of slot "hit" has other weights for bone "arm"',
		],
		[
			(rig) => Object.assign(rig.skins[0].attachments.spark.spark.sequence, { count: 4 }),
			'attachment "spark" of slot "spark" has sequence "spark01 to spark04", was "spark01 to spark03"',
		],
	])("edit %# of the setup", async (edit, ...messages) => {
		expect(await messagesOf(edit, inSetup)).toEqual(messages);
	});

	test.each([
		["a key that holds the setup value", { bones: { tip: { rotate: [{}] } } }, 'timeline "tip rotate" was added'],
		[
			"the colour of an empty slot",
			{ slots: { badge: { alpha: [{ value: 0.5 }] } } },
			'timeline "badge alpha" has other keys',
		],
		["a constraint that is off", { ik: { aim: [{ mix: 0, softness: 2 }] } }, 'timeline "aim ik" has other keys'],
	])("%s", async (_, keys, message) => {
		const rest = { slots: { badge: { alpha: [{ value: 1 }] } }, ik: { aim: [{ mix: 0 }] } };
		const messages = await messagesOf(
			(rig) => Object.assign(rig.animations.rest, keys),
			(rig) => Object.assign(rig, { animations: { rest: { ...rest } } }),
		);
		expect(messages).toEqual(["poses alike, but keys other values", message]);
	});

	test("a deform key of an attachment that is not on show", async () => {
		const messages = await messagesOf(
			({ animations }) => animations.wave.attachments.default.cloth.flag.deform[1].vertices.fill(25, 0, 1),
			({ slots }) => delete slots[2].attachment,
		);
		expect(messages).toEqual(['slot "cloth" moves by 5', 'timeline "cloth / flag deform" has other keys']);
	});

	test("a part that is left out since it is broken", async () => {
		const { animations } = await diffOf((rig) => Object.assign(rig.animations.wave.bones, { gone: { rotate: [{}] } }));
		expect(animations[0]).toMatchObject({ status: "changed", changes: [{ kind: "broken" }] });
	});

	test("a renamed constraint changes the setup alone, and not the animations that key it", async () => {
		const named = (name) => (rig) => {
			rig.ik[0].name = name;
			rig.animations.wave.ik = { [name]: [{ mix: 0.5 }] };
		};
		expect(await messagesOf(named("look"), named("aim"))).toHaveLength(2);
	});
});

test("the order of triangles counts only where they overlap", async () => {
	const reorder = (rig) => Object.assign(flagOf(rig), { triangles: [3, 0, 2, 0, 1, 2] });
	expect(await messagesOf(reorder)).toEqual([]);
	const fold = (rig) => Object.assign(rig, { animations: {} }) && flagOf(rig).vertices.splice(6, 2, 80, -20);
	expect(await messagesOf(reorder, fold)).toEqual(['slot "cloth" draws its overlapping triangles in another order']);
});

test("other keys for the same values are the same", async () => {
	const result = await diffOf(({ animations: { wave, swing } }) => {
		wave.bones.arm.rotate.splice(1, 0, { time: 0.5, value: 45 });
		wave.slots.cloth.attachment.push({ time: 0.9, name: "patch" });
		const { translate, ...others } = swing.bones.arm;
		const axis = (name) => translate.map((key) => ({ time: key.time, value: key[name] }));
		swing.bones.arm = { ...others, translatex: axis("x"), translatey: axis("y") };
	});
	expect(hasDifferences(result)).toBe(false);
});

describe("what is behind a move", () => {
	test("is each timeline that changed, at the keys that did", async () => {
		const { animations } = await diffOf(({ animations: { swing } }) => {
			swing.bones.arm.translate[1].x = 160;
			swing.bones.arm.rotate[0].curve = "stepped";
			swing.bones.tip = { scale: [{ time: 0.4, x: 1.1 }] };
		});
		expect(animations[2].edits).toMatchObject([
			{ name: "arm", timeline: "rotate", status: "changed", keyTimes: [0] },
			{ name: "arm", timeline: "translate", status: "changed", keyTimes: [0.25] },
			{ name: "tip", timeline: "scale", status: "added", keyTimes: [0.4] },
		]);
	});

	test("is a changed key before a changed setup value, which the setup pose lists", async () => {
		const { animations } = await diffOf((rig) => {
			rig.bones[2].x = 150;
			rig.animations.swing.bones.arm.rotate[0].value = 80;
		});
		expect(animations[2]).toMatchObject({ slot: "spark", cause: { name: "arm", timeline: "rotate" } });
	});

	test("is the bone that changed in the setup pose, and not what hangs on it", async () => {
		const { setup, animations } = await diffOf((rig) => Object.assign(rig.bones[1], { rotation: 10 }));
		expect(setup.edits).toEqual([{ part: "bone", name: "arm", message: 'bone "arm" has rotation 10, was 0' }]);
		for (const { cause } of [setup, ...animations]) expect(cause).toEqual(setup.edits[0]);
		expect(listDifferences(animations[0])[0].message).toMatch(/moves by .*, since bone "arm" changed$/);
	});
});

test("asks for no more slots at once in a rig with more of them", async () => {
	const mostAtOnce = async (count) => {
		const slots = Array.from({ length: count }, (_, at) => ({ name: `s${at}`, bone: "root" }));
		const rig = (x) => ({
			skeleton: { spine: "4.2.00" },
			bones: [{ name: "root" }],
			slots,
			skins: [],
			animations: { slide: { bones: { root: { translate: [{}, { time: 0.8, x }] } } } },
		});
		let most = 0;
		const sides = [await sideOf(rig(1)), await sideOf(rig(9))];
		const { call } = sides[1].poser;
		sides[1].poser.call = (method, ...args) => {
			if (method === "frames") most = Math.max(most, args[1].length * count);
			return call(method, ...args);
		};
		await diffRigs(sides);
		return most;
	};
	expect(await mostAtOnce(2000)).toBeLessThanOrEqual(await mostAtOnce(500));
});
