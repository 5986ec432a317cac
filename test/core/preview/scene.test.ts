import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { buildScene } from "../../../core/preview/scene";
import { DRAW_ORDER, FLAG, FLAG_DEFORM, POLE_TIMELINES, SPARK_KEYS } from "../../../core/rules/example-places";
import { smallRigWith } from "../../support/small-rig";

function sceneOf(changes, selection = {}, version = "4.2") {
	return buildScene(new RigDocument(smallRigWith(changes, version)), { skins: [], animations: ["wave"], ...selection });
}

const skinsIn = ({ scene }) => JSON.parse(scene.setup).skins.map(({ name }) => name);

test("only the skins and animations that are needed are sent", () => {
	const linked = {
		name: "linked",
		attachments: { cloth: { flag: { type: "linkedmesh", skin: "base", parent: "flag" } } },
	};
	const base = {
		name: "base",
		attachments: { cloth: { flag: JSON.parse(smallRigWith({})).skins[0].attachments.cloth.flag } },
	};
	const changes = { "/skins/2": linked, "/skins/3": base };
	expect(skinsIn(sceneOf(changes))).toEqual(["default"]);
	expect(skinsIn(sceneOf(changes, { skins: ["linked"] }))).toEqual(["default", "linked", "base"]);
	expect(sceneOf(changes).scene).toMatchObject({ animations: [{ name: "wave" }], animationNames: ["wave", "rest"] });
	expect(Object.keys(JSON.parse(sceneOf({}, {}, "4.3").scene.setup).animations)).toEqual(["rest"]);
});

test("a draw order that would never load is left out, and the rest plays", () => {
	const offsets = [
		{ slot: "fx", offset: -1 },
		{ slot: "cloth", offset: 1 },
	];
	const { scene } = sceneOf({ [DRAW_ORDER]: [{ offsets }], [`${POLE_TIMELINES}/rotate`]: [{ value: 5 }] });
	expect(Object.keys(JSON.parse(scene.animations[0].json))).toEqual(["bones"]);
	expect(scene.leftOut).toMatchObject([{ pointer: DRAW_ORDER, why: expect.stringContaining("never returns") }]);
});

test("a broken mesh takes its links and its keys with it", () => {
	const { scene } = sceneOf({ [`${FLAG}/vertices`]: [1e8, 0], [FLAG_DEFORM]: [{}] });
	expect(Object.keys(JSON.parse(scene.setup).skins[0].attachments.cloth)).toEqual(["sail"]);
	expect(scene.animations[0].json).not.toContain("flag");
});

test("the constraints after one that is left out still run", () => {
	const changes = { "/ik/0/order": 1, "/physics/0": { name: "sway", bone: "tip", fps: -1 } };
	expect(JSON.parse(sceneOf(changes).scene.setup)).toMatchObject({ ik: [{ order: 0 }], physics: [] });
});

test("a mistake that only plays wrongly is shown as it plays", () => {
	const { scene } = sceneOf({ [FLAG_DEFORM]: [{ offset: 7, vertices: [1, 2] }] });
	expect([scene.leftOut, scene.animations[0].json]).toEqual([[], expect.stringContaining("offset")]);
});

test("comments do not stop the picture, but broken text and a nameless bone do", () => {
	expect(JSON.parse(sceneOf({ "/bones/0": '{ "name": "root", /* here */ }' }).scene.setup).bones[0]).toEqual({
		name: "root",
	});
	expect(sceneOf({ "/bones/0": '{ "name" "root" }' }).refusal).toMatch(/line 7\b.*colon/);
	expect(sceneOf({ "/bones/3": "{}" }).refusal).toContain('needs "name"');
});

test("the dopesheet's rows mark the keys at fault, and give a sequence's frames", () => {
	const changes = {
		[FLAG_DEFORM]: [{}, { time: 0.5, offset: 9, vertices: [1] }],
		[SPARK_KEYS]: [{ mode: "once", delay: 0.125, index: 1 }],
	};
	const frames = [
		{ time: 0, index: 1 },
		{ time: 0.125, index: 2 },
		{ time: 0.25, index: 3 },
	];
	expect(sceneOf(changes, { timelines: true }).scene.animations[0].timelines).toMatchObject([
		{ label: "cloth / flag deform", keyTimes: [0, 0.5], problemKeys: [1], broken: false },
		{ kind: "sequence", problemKeys: [], frames },
	]);
});

test("a row is broken by a fault in its timeline or in what holds it, and not by one in a key", () => {
	const bones = { nobody: { rotate: [{}] }, pole: { rotate: [{ value: "far" }], translate: [] } };
	const { timelines } = sceneOf({ "/animations/wave": { bones } }, { timelines: true }).scene.animations[0];
	expect(timelines).toMatchObject([
		{ label: "nobody rotate", broken: true, problemKeys: [] },
		{ label: "pole rotate", broken: false, problemKeys: [0] },
		{ label: "pole translate", broken: true, problemKeys: [] },
	]);
});

test("a rig whose default skin shows little opens with a skin that shows more", () => {
	expect(sceneOf({}).scene.openingSkin).toBeUndefined();
	expect(
		sceneOf({ "/skins/0/name": '"summer"', "/animations": {}, "/skins/0/attachments/cloth/torn/skin": '"summer"' })
			.scene.openingSkin,
	).toBe("summer");
});

test.each([
	["3.8", "angle"],
	["4.2", "value"],
])("in %s, an ignored twin of a timeline that is left out stays ignored", (version, field) => {
	const twins = `{ "rotate": [ { "${field}": 5 } ], "rotate": [ { "curve": "bouncy" }, { "time": 1 } ] }`;
	const { scene } = sceneOf({ [POLE_TIMELINES]: twins }, {}, version);
	expect(JSON.parse(scene.animations[0].json)).toEqual({ bones: { pole: {} } });
	expect(scene.leftOut).toMatchObject([{ pointer: `${POLE_TIMELINES}/rotate` }]);
});

test("a 3.8 timeline that is written many times plays as the last, though its upgrade has another name", () => {
	const twins = Array.from(
		{ length: 20 },
		(_, at) => `"color": [ { "color": "ffffff${10 + at}", "color": "ffffff${30 + at}" } ]`,
	);
	const { scene } = sceneOf({ "/animations/wave/slots/cloth": `{ ${twins.join()} }` }, {}, "3.8");
	expect(scene.leftOut).toEqual([]);
	expect(JSON.parse(scene.animations[0].json)).toEqual({ slots: { cloth: { rgba: [{ color: "ffffff49" }] } } });
});
