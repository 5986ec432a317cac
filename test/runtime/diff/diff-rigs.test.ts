import { describe, expect, test } from "vitest";
import { hasDifferences } from "../../../runtime";
import { fixtureRig } from "../fixture-rig";
import { VERSIONS } from "../official";
import { changed, diff, diffOf } from "./diff-of";

describe("is the same", () => {
	test.each([
		["4.1", "4.2"],
		["4.2", "4.3"],
	])("from %s to %s", async (from, to) => {
		expect(hasDifferences(await diff(fixtureRig(from), fixtureRig(to)))).toBe(false);
	});

	test.each(VERSIONS)("with the members of %s in reverse order", async (version) => {
		const reverse = (_, value) =>
			value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
		const rig = fixtureRig(version);
		expect(hasDifferences(await diff(rig, JSON.parse(JSON.stringify(rig, reverse))))).toBe(false);
	});

	test("with renumbered bones", async () => {
		const numbered = (place) => (rig) => {
			rig.bones.splice(place, 0, { name: "spare", parent: "root", x: 9 });
			const arm = place === 1 ? 2 : 1;
			rig.skins[0].attachments.hit.hit.vertices = [1, 0, 0, 0, 1, 1, arm, 50, 0, 1, 1, place, 0, 50, 1];
		};
		expect(hasDifferences(await diff(changed(numbered(1)), changed(numbered(3))))).toBe(false);
	});

	test("with a mesh's vertices renumbered", async () => {
		const result = await diffOf((rig) => {
			const { flag } = rig.skins[0].attachments.cloth;
			for (const pairs of [flag.uvs, flag.vertices]) pairs.push(...pairs.splice(0, 2));
			flag.triangles = flag.triangles.map((vertex) => (vertex + 3) % 4);
			rig.animations.wave.attachments.default.cloth.flag.deform[1].offset = 0;
		});
		expect(hasDifferences(result)).toBe(false);
	});

	test("with a clip that ends at its own slot, as a binary writes one that has no end", async () => {
		const endingAt = (end) => changed(({ skins }) => Object.assign(skins[0].attachments.mask.mask, { end }));
		expect(hasDifferences(await diff(endingAt(undefined), endingAt("mask")))).toBe(false);
	});

	test("with a key's time rounded another way", async () => {
		const at = (time) => changed((rig) => rig.animations.wave.slots.cloth.attachment.unshift({ time }));
		expect(hasDifferences(await diff(at(0.2333), at(0.23333333)))).toBe(false);
	});
});

test("a colour that a curve drives below 0 is written as a file would", async () => {
	const dipping = (y) =>
		changed(({ animations }) => {
			const curve = [0.3, y, 0.6, y, 0.3, 1, 0.6, 1, 0.3, 1, 0.6, 1];
			animations.wave.slots.cloth = {
				rgb: [
					{ color: "ffffff", curve },
					{ time: 1, color: "ffffff" },
				],
			};
		});
	const { animations } = await diff(dipping(1), dipping(-2));
	expect(animations[0].changes[0].message).toMatch(/has the colour 00ffff\w\w, was ffffff\w\w$/);
});

describe("places", () => {
	test("a deform number", async () => {
		const { animations, setup } = await diffOf((rig) => {
			rig.animations.wave.attachments.default.cloth.flag.deform.splice(1, 0, {
				time: 0.4,
				offset: 2,
				vertices: [8, 7],
			});
		});
		expect(animations[0]).toMatchObject({ status: "changed", time: 0.4, slot: "cloth", skin: "default", changes: [] });
		expect(animations[0].maxDistance).toBeCloseTo(3);
		expect([setup, ...animations.slice(1)].map(({ status }) => status)).toEqual(["same", "same", "same"]);
	});

	test("a curve handle that changes nothing at the keys or halfway", async () => {
		const { animations } = await diffOf((rig) => {
			rig.animations.wave.bones.arm.rotate[0].curve = [0.5, 0, 0.5, 90];
		});
		expect(animations[0].maxDistance).toBeGreaterThan(10);
		expect(Math.abs(animations[0].time - 0.5)).toBeCloseTo(0.27, 1);
	});

	test.each([
		[
			"a delay",
			({ wave }) => Object.assign(wave.attachments.default.spark.spark.sequence[0], { delay: 0.12 }),
			{ kind: "sequence", time: 0.1, slot: "spark" },
		],
		[
			"a colour, where it differs most",
			({ fade }) => Object.assign(fade.slots.cloth.alpha[1], { value: 0.5 }),
			{ kind: "color", time: 1, slot: "cloth" },
		],
		[
			"a draw order",
			({ fade }) => fade.drawOrder.unshift({ time: 0.2, offsets: [{ slot: "screen", offset: -3 }] }),
			{ kind: "drawOrder", time: 0.2, slot: "screen" },
		],
		[
			"an attachment that blinks for less than a frame",
			({ wave }) => wave.slots.cloth.attachment.unshift({ time: 0.305 }, { time: 0.31, name: "flag" }),
			{ kind: "attachment", time: 0.305, slot: "cloth" },
		],
		["a duration", ({ fade }) => fade.drawOrder.push({ ...fade.drawOrder[0], time: 2 }), { kind: "duration", time: 2 }],
		["an event's value", ({ swing }) => Object.assign(swing.events[1], { int: 8 }), { kind: "events", time: 0.2333 }],
	])("%s", async (_, edit, change) => {
		const { animations } = await diffOf((rig) => edit(rig.animations));
		expect(animations.flatMap(({ changes }) => changes)).toMatchObject([change]);
	});

	test("the delay of a sequence whose animation has no length", async () => {
		const flicker = (delay) => (rig) => {
			rig.animations = {
				flicker: { attachments: { default: { spark: { spark: { sequence: [{ mode: "loop", delay }] } } } } },
			};
		};
		const { animations } = await diff(changed(flicker(0.1)), changed(flicker(0.2)));
		expect(animations[0].changes).toMatchObject([{ kind: "sequence", time: 0.1 }]);
	});

	test("a change that only one skin shows", async () => {
		const { setup, animations } = await diffOf((rig) => {
			rig.skins[2].attachments.spark.spark.x = 4;
		});
		for (const entry of [setup, ...animations]) expect(entry).toMatchObject({ slot: "spark", skin: "blue" });
	});

	test("a change that reaches a skin through a linked mesh", async () => {
		const linked = (x) =>
			changed(({ skins }) => {
				const { flag } = skins[0].attachments.cloth;
				skins[1].attachments.cloth = { source: { ...flag, vertices: flag.vertices.with(0, x) } };
				skins[2].attachments.cloth = { flag: { type: "linkedmesh", skin: "red", parent: "source" } };
			});
		const { animations } = await diff(linked(0), linked(5));
		expect(animations[1]).toMatchObject({ maxDistance: 5, slot: "cloth", skin: "blue" });
	});

	test("an attachment that the setup pose does not show", async () => {
		const { setup, animations } = await diffOf((rig) => {
			rig.skins[0].attachments.cloth.patch.y = 2;
		});
		expect(setup).toMatchObject({ status: "changed", maxDistance: 2, slot: "cloth", attachment: "patch" });
		expect(animations[0].spans).toEqual([[0.7, 1]]);
	});

	test.each([
		["a dark colour", ({ slots }) => Object.assign(slots[2], { dark: "204081" }), "color"],
		[
			"an attachment's colour",
			({ skins }) => Object.assign(skins[0].attachments.cloth.flag, { color: "ff0000ff" }),
			"color",
		],
		["a blend mode", ({ slots }) => Object.assign(slots[2], { blend: "screen" }), "blend"],
		["a uv", ({ skins }) => skins[0].attachments.cloth.flag.uvs.fill(0.5, 0, 1), "mesh"],
		["a clipping's end", ({ skins }) => Object.assign(skins[0].attachments.mask.mask, { end: "spark" }), "clipping"],
	])("%s", async (_, edit, kind) => {
		expect((await diffOf(edit)).setup.changes).toMatchObject([{ kind }]);
	});

	test("a bone that holds nothing", async () => {
		const socket = (x) => changed((rig) => rig.bones.push({ name: "socket", parent: "tip", x }));
		expect((await diff(socket(0), socket(5))).setup.changes).toMatchObject([{ kind: "bone", name: "socket" }]);
	});
});

test("lists what was added and removed", async () => {
	const { setup, animations } = await diffOf((rig) => {
		rig.bones.push({ name: "__proto__", parent: "root" });
		rig.skins.pop();
		rig.animations = { wave: rig.animations.wave, rest: {} };
	});
	expect(setup.changes.map(({ message }) => message)).toEqual([
		'bone "__proto__" was added',
		'skin "blue" was removed',
	]);
	expect(animations.map(({ name, status }) => `${name} ${status}`)).toEqual([
		"wave same",
		"rest added",
		"fade removed",
		"swing removed",
	]);
});

test("takes a tolerance", async () => {
	const nudged = changed((rig) => Object.assign(rig.bones[1], { x: 0.3 }));
	expect((await diff(fixtureRig("4.2"), nudged)).setup).toMatchObject({ status: "same", maxDistance: 0.3 });
	expect((await diff(fixtureRig("4.2"), nudged, { tolerance: 0.2 })).setup.status).toBe("changed");
});

test("compares physics within a version, and says that it does not across two", async () => {
	const springy = (version, strength) => {
		const spring = { name: "spring", bone: "tip", rotate: 1, inertia: 0.8, damping: 0.9, strength };
		const constraints = version === "4.3" ? { constraints: [{ type: "physics", ...spring }] } : { physics: [spring] };
		return { ...fixtureRig(version), ...constraints };
	};
	expect((await diff(springy("4.2", 100), springy("4.2", 20))).animations[2]).toMatchObject({ slot: "spark" });
	const across = await diff(springy("4.2", 100), springy("4.3", 100));
	expect([hasDifferences(across), across.notes.length]).toEqual([false, 1]);
});
