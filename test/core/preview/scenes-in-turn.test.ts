import { expect, test } from "vitest";
import { RigAnalysis, sceneOf, scenesOf } from "../../../core";
import { smallRigWith } from "../../support/small-rig";

const SOUND = { bones: { pole: { rotate: [{ time: 1 }] } } };
const BREAKS = { bones: { pole: { rotate: [{ time: 1 }] }, nobody: { rotate: [{ time: 1 }] } } };
const rig = (animations, version = "4.2", more = {}) => smallRigWith({ "/animations": animations, ...more }, version);

test.each([
	["a sound rig comes an animation at a time", rig({ a: SOUND, b: SOUND }), ["", "a", "b"]],
	["from a broken animation on, all come at once", rig({ a: SOUND, b: BREAKS, c: SOUND }), ["", "a", "bc"]],
	["a broken setup makes one scene", rig({ a: SOUND, b: SOUND }, "4.2", { "/ik/0/target": '"nobody"' }), ["ab"]],
	["so does a broken animation that a slider plays", rig({ a: SOUND, rest: BREAKS }, "4.3"), ["arest"]],
	["so does a rig that is posed as its upgrade", rig({ a: SOUND, b: SOUND }, "3.8"), ["ab"]],
])("%s, and they hold what the whole scene does", (_, text, turns) => {
	const scenes = [...scenesOf(new RigAnalysis(text))].flatMap(({ scene }) => scene ?? []);
	expect(scenes.map(({ animations }) => animations.map(({ name }) => name).join(""))).toEqual(turns);
	const whole = sceneOf(new RigAnalysis(text)).scene;
	expect(scenes.flatMap(({ animations }) => animations)).toEqual(whole.animations);
	for (const { setup, version } of scenes) expect([setup, version]).toEqual([whole.setup, whole.version]);
});

test("the setup comes unchecked first, and as a scene only if the rules pass it", () => {
	const [sound, passed] = scenesOf(new RigAnalysis(rig({ a: SOUND })));
	expect(passed.scene).toBe(sound.unchecked);
	const [broken, mended] = scenesOf(new RigAnalysis(rig({ a: SOUND }, "4.2", { "/ik/0/target": '"nobody"' })));
	expect([broken.scene, broken.unchecked.setup]).toEqual([undefined, expect.stringContaining("nobody")]);
	expect(mended.scene.setup).not.toContain("nobody");
});

test("text that is no JSON gives the refusal alone", () => {
	const text = rig({ a: SOUND }).slice(0, -20);
	expect([...scenesOf(new RigAnalysis(text))]).toEqual([{ refusal: expect.stringContaining("not JSON") }]);
});
