import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import { insertMember, replaceValue } from "../../core/json/edits";
import { JsonDocument } from "../../core/json/json-document";
import { LARGE_SECTION } from "../../core/json/placed-scan";
import { buildScene } from "../../core/preview/scene";
import { buildSplitScene } from "../../core/preview/split-scene";
import { MOST_LEFT_OUT_LISTED } from "../../core/protocol/scene";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { RigRunner } from "../../core/rules/rig-runner";
import { everything } from "../fixtures/everything";
import { smallRig } from "../support/small-rig";
import { pad, SELECTION, seenAfresh, startPreview, within, withPadding } from "./start-preview";

test.each(FORMAT_VERSIONS)(
	"a long %s animation loses just what rests on a broken part of the setup",
	async (version) => {
		const preview = await startPreview(version);
		const { document } = preview;
		const goalPieces = () =>
			buildSplitScene(document, SELECTION).scene.animations[0].pieces.filter(({ pointer }) => pointer.includes("goal"));
		const before = goalPieces();
		const losesKeys = [];
		await preview.show();
		for (const [pointer, json] of [
			["/slots/0/bone", '"nobody"'],
			["/slots/1/bone", '"nobody"'],
			["/skins/0/attachments/cloth/flag/triangles/0", "99"],
			[version === "4.3" ? "/constraints/0/target" : "/ik/0/target", '"nobody"'],
			["/events/clap", "7"],
			["/bones/5/name", '"8"'],
			["/animations/wave/ik/aim/1/mix", "/* half */ 0.5"],
		]) {
			const { start, end, text } = document.json.resolve(pointer);
			document.edit({ start, end, text: json });
			const { difference: _, ...seen } = await preview.show();
			expect(seen, pointer).toEqual(await seenAfresh(document.source.copy().toString()));
			expect(goalPieces().filter((piece) => !before.includes(piece))).toEqual([]);
			losesKeys.push(seen.leftOut.some((it) => it.startsWith("/animations/wave")));
			document.edit({ start, end: start + json.length, text });
		}
		expect(losesKeys).toEqual([true, false, true, true, true, true, false]);
	},
);

test.each(FORMAT_VERSIONS)(
	"every kind of long %s timeline is cut as it is whole, whatever breaks in the setup",
	(version) => {
		const rig = JSON.parse(everything(version).text);
		const animations = Object.keys(rig.animations);
		for (const animation of Object.values(rig.animations)) Object.assign(animation, pad(LARGE_SECTION));
		const document = new RigDocument(withPadding(rig));
		const selection = { skins: rig.skins.map(({ name }) => name), animations };
		const sections = document.json.root.members().filter(({ name }) => name !== "animations" && name !== "skeleton");
		const values = sections.flatMap(within).filter(({ parent }) => !parent.isNumberArray);
		const spoilt = fc.tuple(
			fc.constantFrom(...values.map(({ pointer }) => pointer)),
			fc.constantFrom('"x"', "-1", "null", "[]"),
		);
		const property = fc.property(spoilt, ([pointer, json]) => {
			const { start, end, text } = document.json.resolve(pointer);
			document.edit({ start, end, text: json });
			const split = buildSplitScene(document, selection).scene;
			const whole = buildScene(new RigDocument(document.source.copy().toString()), selection).scene;
			document.edit({ start, end: start + json.length, text });
			const pointersOf = (scene) => scene?.leftOut.map((it) => it.pointer).sort();
			expect(pointersOf(split)).toEqual(pointersOf(whole));
			for (const [index, { pieces }] of split?.animations.entries() ?? []) {
				const written = new JsonDocument(whole.animations[index].json);
				for (const piece of pieces)
					expect(JSON.parse(piece.json)).toEqual(JSON.parse(written.resolve(piece.pointer).text));
			}
		});
		fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 10), endOnFailure: true });
	},
	3_600_000,
);

test("a part with a warning is not checked again for each scene of a broken setup", async () => {
	const { document } = await startPreview("4.2");
	document.edit(insertMember(document.json.resolve("/animations/wave/bones/goal/translate/1"), "z", "1"));
	document.edit(replaceValue(document.json.resolve("/slots/1/bone"), '"nobody"'));
	buildSplitScene(document, SELECTION);
	const walk = vi.spyOn(RigRunner.prototype, "walk");
	document.edit(replaceValue(document.json.resolve("/animations/wave/ik/aim/1/mix"), "0.25"));
	buildSplitScene(document, SELECTION);
	const walked = walk.mock.calls.map(([node]) => node.pointer);
	expect(walked).toContain("/animations/wave/ik/aim");
	expect(walked).not.toContain("/animations/wave/bones/goal");
});

describe("an animation with a mistake that breaks each of its timelines", () => {
	const BONES = Array.from({ length: MOST_LEFT_OUT_LISTED + 2 }, (_, index) => `b${index}`);
	const timelinesOf = (bone) => `/animations/wave/bones/${bone}`;

	const hasKeysOf = ({ animations }, name) => animations[0].pieces.some(({ pointer }) => pointer.endsWith(`/${name}`));

	function open(otherGroups = {}, version = "4.2") {
		const rig = smallRig(version);
		rig.slots[1].dark = null;
		rig.bones.push(...BONES.map((name) => ({ name, parent: "root" })));
		const bones = Object.fromEntries(BONES.map((name) => [name, { translate: [{ y: "5" }], scale: [{ x: 2 }] }]));
		rig.animations.wave = { bones: { ...bones, ...pad(LARGE_SECTION) }, ...otherGroups };
		const document = new RigDocument(withPadding(rig));
		const show = () => buildSplitScene(document, { skins: [], animations: ["wave"] }).scene;
		const set = (pointer, json) => document.edit(replaceValue(document.json.resolve(pointer), json));
		return { show, set };
	}

	test.each([
		["in one of them", `${timelinesOf("b1")}/scale/0/x`, ["/bones/b1"]],
		["in the setup", "/bones/1/length", []],
	])("is not copied again after an edit %s", (_, pointer, copied) => {
		const { show, set } = open();
		const before = show().animations[0].pieces;
		set(pointer, "3");
		const { animations, leftOut } = show();
		expect(animations[0].pieces.filter((it) => !before.includes(it)).map((it) => it.pointer)).toEqual(copied);
		expect(leftOut).toHaveLength(MOST_LEFT_OUT_LISTED);
	});

	test("lists the later ones as the first are mended", () => {
		const { show, set } = open();
		show();
		for (const bone of BONES.slice(0, 3)) set(`${timelinesOf(bone)}/translate/0/y`, "5");
		const listed = show().leftOut.map(({ pointer }) => pointer);
		expect(listed.sort()).toEqual(
			BONES.slice(3)
				.map((bone) => `${timelinesOf(bone)}/translate`)
				.sort(),
		);
	});

	test("loses all the keys of a bone that is renamed, and gets them back", () => {
		const { show, set } = open();
		const name = `/bones/${smallRig().bones.length + BONES.length - 1}/name`;
		expect(hasKeysOf(show(), BONES.at(-1))).toBe(true);
		set(name, '"other"');
		expect(hasKeysOf(show(), BONES.at(-1))).toBe(false);
		set(name, `"${BONES.at(-1)}"`);
		expect(hasKeysOf(show(), BONES.at(-1))).toBe(true);
	});

	test("loses all the keys of a slot while that is left out", () => {
		const { show, set } = open({ slots: { fx: { rgba: [{ color: 5 }], attachment: [{ name: "spark" }] } } });
		expect(hasKeysOf(show(), "fx")).toBe(true);
		set("/slots/1/bone", '"nobody"');
		expect(hasKeysOf(show(), "fx")).toBe(false);
	});

	test("gets back a timeline of 3.8 whose cut was not listed", () => {
		const unknown = Object.fromEntries(BONES.map((name) => [`not ${name}`, { scale: [{ x: 2 }] }]));
		const fx = { twoColor: [{ light: "ffffffff", dark: "000000" }], color: [{ color: "ffffffff" }] };
		const { show, set } = open({ bones: { ...unknown, ...pad(LARGE_SECTION) }, slots: { fx } }, "3.8");
		const hasTwoColors = () => show().animations[0].pieces.some(({ json }) => json.includes("dark"));
		expect(hasTwoColors()).toBe(false);
		set("/slots/1/dark", '"000000"');
		expect(hasTwoColors()).toBe(true);
	});
});
