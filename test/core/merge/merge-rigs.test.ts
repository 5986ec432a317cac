import { describe, expect, test } from "vitest";
import { applyIntents, formatText, mergeRigs } from "../../../core";
import { JsonDocument } from "../../../core/json/json-document";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { changed, handEdited } from "../../support/hand-edited";
import { newExport } from "../../support/new-export";
import { smallRig } from "../../support/small-rig";
import { everything, expectSamePoses, play } from "../refactor/judge";
import { cleanlyMerged, merged, withValues } from "./merging";

const rigIn = (version) =>
	withValues(JSON.stringify(smallRig(version), null, "\t"), {
		"/animations/wave": {
			bones: { pole: { rotate: [{ curve: [0.25, 0, 0.75, 40] }, { time: 1, value: 40 }, { time: 2 }] } },
			drawOrder: [{ time: 1, offsets: [{ slot: "cloth", offset: 1 }] }],
		},
	});
const BASE = rigIn("4.2");
const TURNS = "/animations/wave/bones/pole/rotate";
const CLOTH = "/skins/0/attachments/cloth";
const DEFORM = "/animations/rest/attachments/default/cloth/flag/deform";

const having = (values) => withValues(BASE, values);
const edited = (text, ...intents) => {
	const result = applyIntents(text, intents);
	expect(result.refusal).toBeUndefined();
	return result.text;
};
const turns = (rig) => rig.animations.wave.bones.pole.rotate;
const namesOf = (list) => list.map(({ name }) => name);

describe("what is merged", () => {
	test("fields one by one, and parts by name", () => {
		const ours = { "/bones/1/x": 5, "/events/__proto__": { int: 1 } };
		const theirs = { "/bones/1/y": 7, "/bones/5": { name: "a/b", parent: "root" } };
		expect(cleanlyMerged(BASE, having(ours), having(theirs))).toEqual(JSON.parse(having({ ...ours, ...theirs })));
	});

	test("another spelling, another layout and a new hash are no change", () => {
		const defaults = { "/bones/1/x": 0, "/bones/1/inherit": "Normal", "/slots/0/color": "FFFFFFFF" };
		const { text } = formatText(having({ ...defaults, "/skeleton/hash": "new" }));
		const ours = { "/bones/1/x": 3, "/bones/1/length": 9, "/bones/1/inherit": "noScale", "/slots/0/color": "ff0000ff" };
		expect(cleanlyMerged(BASE, having(ours), text.replace('"length": 60', '"length": 6.0E1'))).toEqual(
			JSON.parse(having({ ...ours, "/skeleton/hash": "new" })),
		);
	});

	test.each([
		["the editor's", (text) => formatText(text).text],
		["CRLF", (text) => `${text.replaceAll("\n", "\r\n")}\r\n`],
		["a minified", (text) => JSON.stringify(JSON.parse(text))],
	])("%s layout is kept, also where only one side has it", (_, layOut) => {
		const one = { "/bones/5": { name: "one", parent: "root" }, [`${TURNS}/3`]: { time: 3 } };
		const other = { "/animations/new": { bones: { tip: { scale: [{ x: 2 }] } } }, [`${TURNS}/2/value`]: 1 };
		const both = layOut(having({ ...one, ...other }));
		expect(merged(layOut(BASE), layOut(having(one)), layOut(having(other))).text).toBe(both);
		expect(merged(BASE, layOut(having(one)), having(other)).text).toBe(both);
		expect(merged(BASE, having(one), layOut(having(other))).text).toBe(both);
	});

	test("weights follow their bones when each side inserts one", () => {
		const insert = (name, parent, child) => ({ kind: "insertBone", name, parent, child });
		const [first, second] = [insert("hinge", "root", "pole"), insert("wrist", "root", "goal")];
		const both = JSON.parse(edited(BASE, first, second));
		expect(cleanlyMerged(BASE, edited(BASE, first), edited(BASE, second))).toEqual(both);
	});

	test("a bone stays after its parent", () => {
		const theirs = changed(BASE, ({ bones }) => bones.push(...bones.splice(3, 1)));
		const { bones } = cleanlyMerged(BASE, having({ "/bones/4/parent": "goal" }), theirs);
		expect(namesOf(bones).slice(3)).toEqual(["goal", "hat"]);
	});

	test("a draw order key keeps its meaning among the slots of both sides", () => {
		const insert = (name, before) => ({ kind: "insertSlot", name, bone: "root", before });
		const ours = edited(having({ "/animations/wave/drawOrder/0/offsets/0/offset": 2 }), insert("mine", "cloth"));
		const { slots, animations } = cleanlyMerged(BASE, ours, edited(BASE, insert("new", "track")));
		expect(namesOf(slots)).toEqual(["mine", "cloth", "fx", "new", "track"]);
		expect(animations.wave.drawOrder).toEqual([{ time: 1, offsets: [{ slot: "cloth", offset: 3 }] }]);
	});

	test("constraints that each side adds get turns of their own", () => {
		const ours = having({ "/ik/0/order": 1, "/transform": [{ name: "first", bones: ["hat"], target: "goal" }] });
		const theirs = having({ "/ik/1": { name: "last", order: 1, bones: ["tip"], target: "goal" } });
		const { ik, transform } = cleanlyMerged(BASE, ours, theirs);
		expect([transform[0].order, ik[0].order, ik[1].order]).toEqual([undefined, 1, 2]);
	});

	test("keys by time, with a curve fitted to the key that now follows it", () => {
		const eased = having({ [`${TURNS}/0/curve`]: [0.5, 0, 0.5, 40] });
		const raised = having({ [`${TURNS}/1/value`]: 80, [`${TURNS}/0/curve/3`]: 80 });
		expect(turns(cleanlyMerged(BASE, eased, raised))[0].curve).toEqual([0.5, 0, 0.5, 80]);
		const later = having({ [`${TURNS}/1/time`]: 1.6, [`${TURNS}/0/curve`]: [0.4, 0, 1.2, 40] });
		expect(turns(cleanlyMerged(BASE, eased, later))[0].curve).toEqual([0.8, 0, 0.8, 40]);
		expect(turns(cleanlyMerged(BASE, eased, having({ [TURNS]: [{}] })))).toEqual([{}]);
		const longer = having({ [`${TURNS}/3`]: { time: 3, value: 5 } });
		expect(turns(cleanlyMerged(BASE, longer, raised)).map(({ value }) => value)).toEqual([undefined, 80, undefined, 5]);
	});

	test.each([
		["deleted a key", [{}, { time: 2 }], { time: 3, value: 5 }],
		["deleted the last key", [{}, { time: 1, value: 40 }], { time: 3, value: 5 }],
		["moved a key", [{}, { time: 1.5, value: 40 }, { time: 2 }], { time: 3, value: 40 }],
	])("a key that one side adds after both %s", (_, keys, added) => {
		const [both, more] = [keys, [...keys, added]].map((it) => having({ [TURNS]: it }));
		expect(turns(cleanlyMerged(BASE, both, more))).toEqual([...keys, added]);
	});

	test("a retime that gives one key the time of another takes in an edit to a key that stayed", () => {
		const [raised, faster] = [{ [`${TURNS}/0/value`]: 5 }, { kind: "retime", animation: "wave", scale: 0.5 }];
		const keys = turns(cleanlyMerged(BASE, having(raised), edited(BASE, faster)));
		expect(keys.map(({ time = 0, value = 0 }) => [time, value]).join(" ")).toBe("0,5 0.5,40 1,0");
	});

	test.each([
		["added a key before it", [{}, { time: 0.5 }, { time: 1, value: 50 }, { time: 2 }]],
		["moved a key after it", [{}, { time: 1, value: 50 }, { time: 3 }]],
		["added a key before it and deleted one after", [{}, { time: 0.5 }, { time: 1, value: 40 }, { time: 4 }]],
	])("an edit to a key, where the other side %s", (_, keys) => {
		const rig = cleanlyMerged(BASE, having({ [`${TURNS}/1/curve`]: "stepped" }), having({ [TURNS]: keys }));
		expect(turns(rig)).toEqual(keys.map((key) => (key.time === 1 ? { ...key, curve: "stepped" } : key)));
	});

	describe("keys that one side adds under the other's retime", () => {
		const slower = edited(BASE, { kind: "retime", animation: "wave", scale: 2 });
		const scaled = (...keys) => having({ "/animations/wave/bones/tip": { scale: keys } });
		const more = scaled({}, { time: 0.5, x: 2 }, { time: 2 });

		test("keep their times, with a notice", () => {
			const { json, sideEffects } = merged(BASE, more, slower);
			expect(json.animations.wave.bones.tip.scale.map(({ time = 0 }) => time)).toEqual([0, 0.5, 2]);
			expect(sideEffects).toEqual([
				'Their rig has retimed animation "wave", but not the 2 keys that the other side added to it. Look over its timing.',
			]);
			expect(merged(BASE, slower, having({ [`${TURNS}/3`]: { time: 3 } })).sideEffects).toEqual([
				'Our rig has retimed animation "wave", but not the 1 key that the other side added to it. Look over its timing.',
			]);
		});

		test("get it too when most timelines only set a pose at 0", () => {
			const posed = { "/animations/wave/bones/hat": { rotate: [{ value: 1 }], scale: [{ x: 2 }], shear: [{ x: 3 }] } };
			const [base, ours, theirs] = [BASE, more, slower].map((text) => withValues(text, posed));
			expect(merged(base, ours, theirs).sideEffects).toEqual([expect.stringContaining("not the 2 keys")]);
		});

		test("get it in any of several draw order folders", () => {
			const folders = ["cloth", "fx"].map((slot) => ({ slots: [slot], keys: [{ time: 1 }] }));
			const base = withValues(rigIn("4.3"), { "/animations/wave/drawOrderFolder": folders });
			const ours = withValues(base, { "/animations/wave/drawOrderFolder/0/keys/1": { time: 3 } });
			const { sideEffects } = merged(base, ours, edited(base, { kind: "retime", animation: "wave", scale: 2 }));
			expect(sideEffects).toEqual([expect.stringContaining("not the 1 key")]);
		});

		test.each([
			["the added key is at 0", scaled({ x: 2 }), slower],
			["both sides retimed", edited(more, { kind: "retime", animation: "wave", scale: 2 }), slower],
			["only one timeline of two has a moved key", more, having({ [`${TURNS}/2/time`]: 3 })],
			[
				"keys were only added",
				more,
				having({ [`${TURNS}/3`]: { time: 3 }, "/animations/wave/drawOrder/1": { time: 3 } }),
			],
			["another animation was retimed", more, edited(BASE, { kind: "retime", animation: "rest", scale: 2 })],
		])("get no notice when %s", (_, ours, theirs) => {
			expect(merged(BASE, ours, theirs).sideEffects).toEqual([]);
		});
	});

	test("a key that one side moves and the other changes is a conflict of that key alone", () => {
		const sides = [{ [`${TURNS}/2/value`]: 1 }, { [`${TURNS}/2/time`]: 3 }].map(having);
		expect(merged(BASE, ...sides).places).toEqual([`${TURNS}/@2`]);
	});

	test("a key that one side adds before another does not stop an edit to that one", () => {
		const [first, middle, last] = [{}, { time: 1, value: 40 }, { time: 2 }];
		const added = having({ [TURNS]: [first, { time: 0.5, value: 40 }, middle] });
		const base = having({ [TURNS]: [first, middle, last] });
		const keys = turns(cleanlyMerged(base, added, withValues(base, { [`${TURNS}/1/value`]: 7 })));
		expect(keys.map(({ value }) => value)).toEqual([undefined, 40, 7]);
	});

	test("deform keys go onto a mesh that has a vertex more, with a notice", () => {
		const ours = having({ [`${DEFORM}/0/vertices`]: [10, 20] });
		const addVertex = { kind: "addVertex", mesh: { skin: "default", slot: "cloth", key: "flag" }, between: [0, 1] };
		const { json, sideEffects, conflicts } = merged(BASE, ours, edited(BASE, addVertex));
		expect([json, conflicts]).toEqual([JSON.parse(edited(ours, addVertex)), []]);
		expect(sideEffects).toEqual([expect.stringContaining('mesh "flag" are interpolated')]);
	});

	test("a mesh that was reshaped wins over one that was only renumbered, and takes its keys", () => {
		const [reshaped, rekeyed] = [{ [`${CLOTH}/flag/vertices/0`]: -30 }, { [`${DEFORM}/0/vertices`]: [1, 2] }];
		const { skins, animations } = cleanlyMerged(BASE, having(reshaped), newExport(having(rekeyed), 3).text);
		const meant = JSON.parse(having({ ...reshaped, ...rekeyed }));
		expect(skins[0].attachments.cloth.flag).toEqual(meant.skins[0].attachments.cloth.flag);
		expect(animations.rest).toEqual(meant.animations.rest);
	});

	test.each(FORMAT_VERSIONS)("hand edits to a %s rig with every kind of part survive a new export", (version) => {
		const base = everything(version);
		const [ours, theirs] = [handEdited(base, 1), newExport(base, 1).text];
		expectSamePoses(play(newExport(ours, 1).text), play(JSON.stringify(cleanlyMerged(base, ours, theirs))));
	});

	test("a side of a later version takes the others there", () => {
		const base = rigIn("4.0");
		const ours = withValues(base, { "/animations/rest/deform/default/cloth/flag/0/vertices": [1, 2] });
		const exported = (text) => newExport(edited(text, { kind: "upgrade", to: "4.3" }), 2).text;
		expect(cleanlyMerged(base, ours, exported(base))).toEqual(JSON.parse(exported(ours)));
	});

	test("with no base, what one side has is kept, and what both have must agree", () => {
		const ours = having({ "/animations/mine": {} });
		expect(Object.keys(cleanlyMerged("", ours, BASE).animations)).toEqual(["wave", "rest", "mine"]);
		expect(merged("", ours, newExport(BASE, 1).text).places).toEqual([]);
		expect(merged("", ours, having({ "/bones/1/x": 1 })).places).toEqual(["/bones/pole"]);
	});
});

describe("conflicts", () => {
	const without = (kind, name) => edited(BASE, { kind: "delete", part: { kind, name } });
	const retimed = (scale) => edited(BASE, { kind: "retime", animation: "rest", scale });
	const reordered = (...order) =>
		having({ "/slots": order.map((at) => smallRig().slots[at]), "/animations/wave/drawOrder": undefined });
	const rekeyed = having({ [`${TURNS}/2/value`]: 1 });

	test.each(
		[
			["/bones/pole/x", having({ "/bones/1/x": 1 }), having({ "/bones/1/x": 2 })],
			[`${TURNS}/@2`, rekeyed, having({ [`${TURNS}/2`]: undefined })],
			["/animations/wave", rekeyed, without("animation", "wave")],
			[DEFORM, retimed(2), retimed(3)],
			[
				TURNS,
				having({ [`${TURNS}/1/curve`]: "stepped" }),
				edited(BASE, { kind: "retime", animation: "wave", scale: 0.5 }),
			],
			...[
				[{}, { time: 0.5, value: 50 }, { time: 1 }],
				[{}, { time: 0.5, value: 40 }, { time: 1 }, { time: 1.5, value: 5 }],
			].map((faster) => [TURNS, having({ [`${TURNS}/1/curve`]: "stepped" }), having({ [TURNS]: faster })]),
			[TURNS, having({ [TURNS]: [{}, { time: 2 }] }), having({ [`${TURNS}/1/time`]: 1.5 })],
			[TURNS, having({ [TURNS]: [{}, { time: 2 }] }), edited(BASE, { kind: "retime", animation: "wave", scale: 2 })],
			[`${DEFORM}/@0.5`, having({ [`${DEFORM}/0/vertices/0`]: 1 }), having({ [`${DEFORM}/0/vertices/1`]: 1 })],
			[
				"/skins/default/attachments/cloth/flag",
				having({ [`${CLOTH}/flag/vertices/0`]: 1 }),
				having({ [`${CLOTH}/flag/uvs/0`]: 0.1 }),
			],
			["/slots", reordered(1, 0, 2), reordered(0, 2, 1)],
			["/events/clap", having({ "/animations/wave/events": [{ name: "clap" }] }), without("event", "clap")],
			[
				"/slots/fx",
				having({ "/animations/rest/drawOrder": [{ offsets: [{ slot: "fx", offset: 1 }] }] }),
				without("slot", "fx"),
			],
			[
				"/bones/goal",
				having({ [`${CLOTH}/sail/vertices/1`]: 3 }),
				edited(BASE, { kind: "rename", part: { kind: "bone", name: "goal" }, name: "aim" }),
			],
		].map(([place, ...sides]) => ({ place, sides })),
	)("$place is listed, and can be settled either way", ({ place, sides }) => {
		for (const [ours, theirs] of [sides, sides.toReversed()]) {
			const open = merged(BASE, ours, theirs);
			expect(open.places).toContain(place);
			const [forUs, forThem] = ["ours", "theirs"].map((prefer) => merged(BASE, ours, theirs, { prefer }));
			expect([forUs.text, forUs.places, forThem.places]).toEqual([open.text, [], []]);
			expect(forThem.json).not.toEqual(forUs.json);
			expect(namesOf(forThem.json.bones).sort()).toEqual(namesOf(merged(BASE, theirs, ours).json.bones).sort());
			expect(forThem.json.animations).toEqual(merged(BASE, theirs, ours).json.animations);
		}
	});

	test("each has its pointer and all three values, and is settled by either name or by one above", () => {
		const [ours, theirs] = [1, 2].map((value) => having({ "/bones/2/x": value, [`${TURNS}/2/value`]: value }));
		const { conflicts, text } = merged(BASE, ours, theirs);
		expect(conflicts[0]).toMatchObject({ pointer: "/bones/2/x", place: "/bones/tip/x", base: 60, ours: 1, theirs: 2 });
		expect(conflicts.map(({ pointer }) => new JsonDocument(text).resolve(pointer).number)).toEqual([1, 1]);
		for (const name of ["/bones/2/x", "/bones/tip/x", "/bones"]) {
			const { json, places, settled } = merged(BASE, ours, theirs, { settle: { [name]: "theirs" } });
			expect([json.bones[2].x, turns(json)[2].value, places.length, settled[0].side]).toEqual([2, 1, 1, "theirs"]);
		}
		const { sideEffects } = merged(BASE, ours, theirs, { settle: { "/bone": "ours" } });
		expect(sideEffects).toEqual(['There is no conflict at "/bone" to settle.']);
	});

	test("a deleted part comes back with what it needs, or its uses go", () => {
		const ours = having({ "/animations/rest/slots": { fx: { attachment: [{ name: "spark" }] } } });
		const theirs = without("slot", "fx");
		const { conflicts, json } = merged(BASE, ours, theirs);
		const message = 'Theirs deleted or renamed slot "fx", which ours uses at /animations/rest/slots/fx.';
		expect(conflicts).toMatchObject([{ pointer: "/slots/1", message }]);
		expect(json.skins[0].attachments.fx.spark).toBeDefined();
		expect(merged(BASE, ours, theirs, { prefer: "theirs" }).json).toEqual(JSON.parse(theirs));
	});

	test("a key for the only attachment of a slot, which a new export has left an empty placeholder", () => {
		const base = having({ "/skeleton/hash": "AAAAAAAAAAE" });
		const ours = withValues(base, { "/animations/rest/slots": { fx: { attachment: [{ name: "spark" }] } } });
		const theirs = withValues(base, { "/skins/0/attachments/fx": undefined });
		const { conflicts, json } = merged(base, ours, theirs);
		expect(conflicts).toMatchObject([
			{ message: expect.stringMatching(/^Theirs deleted or renamed attachment "spark"/) },
		]);
		expect(json.skins[0].attachments.fx.spark).toBeDefined();
	});

	test("changes in two places that break the rig together", () => {
		const base = having({ "/slots/0/dark": "000000" });
		const ours = withValues(base, {
			"/animations/rest/slots": { cloth: { rgb2: [{ light: "ffffff", dark: "ff0000" }] } },
		});
		const theirs = having({ "/bones/1/x": 4 });
		const { conflicts, json } = merged(base, ours, theirs);
		expect(conflicts).toMatchObject([{ message: expect.stringContaining("do not go together") }]);
		expect([json.slots[0].dark, json.bones[1].x]).toEqual(["000000", 4]);
		expect(merged(base, ours, theirs, { prefer: "theirs" }).json).toEqual(JSON.parse(theirs));
	});
});

describe("refusals", () => {
	const orphaned = having({ "/bones/3/parent": "nobody" });

	test.each([
		[/^The base: Fix the problem at line/, { base: BASE.slice(0, 300) }],
		[/^Our rig: Fix the problem at line 1 first/, { ours: `<<<<<<< HEAD\n${BASE}` }],
		[/^Their rig: Fix the problem at line \d+ first. There is no bone "nobody"/, { theirs: orphaned }],
		[/has "length" twice/, { ours: BASE.replace('"length": 60', '"length": 60, "length": 61') }],
		[/merges Spine 3.8 to 4.3, and this is 5.0/, { theirs: BASE.replace("4.2.43", "5.0.1") }],
		[/^Their rig and the base are not versions of one rig/, { theirs: everything("4.2") }],
		[/^Their rig and our rig are not versions of one rig/, { base: "", theirs: everything("4.2") }],
	])("%s", (reason, texts) => {
		expect(mergeRigs({ base: BASE, ours: BASE, theirs: BASE, ...texts }).refusal).toMatch(reason);
	});

	test("an error that the base has too is no obstacle", () => {
		const [ours, theirs] = ["x", "y"].map((name) => withValues(orphaned, { [`/bones/3/${name}`]: 1 }));
		expect(cleanlyMerged(orphaned, ours, theirs).bones[3]).toMatchObject({ parent: "nobody", x: 1, y: 1 });
	});
});
