import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAtlas } from "../../../core/atlas/parse-atlas";
import { RigDocument } from "../../../core/document/rig-document";
import { findSwatches } from "../../../core/features/colors";
import { insertChildren, removeChildren, reorderChildren, replaceValue, setMember } from "../../../core/json/edits";
import { LARGE_SECTION } from "../../../core/json/placed-scan";
import { buildScene } from "../../../core/preview/scene";
import { timelineRows } from "../../../core/preview/timeline-rows";
import { allAttachments } from "../../../core/rig/attachments";
import { regionNames } from "../../../core/rig/regions";
import { checkRig } from "../../../core/rules/check-rig";
import { FLAG } from "../../../core/rules/example-places";
import { findFaults } from "../../../core/rules/find-faults";
import { everything } from "../../fixtures/everything";
import { showing, smallRigWith } from "../../support/small-rig";

const codesOf = (document) => [...new Set(checkRig(document).problems.map(({ code }) => code))];

/** White space makes each list a small share of the text, and with `LARGE_SECTION` the skins and animations long. */
function padded(text, length) {
	const document = new RigDocument(text);
	const { skins, animations } = document.rig;
	const places = [...skins.all.slice(0, 2), ...animations.all.slice(0, 2)].map(({ node }) => node.start + 1);
	apply(
		document,
		places.map((at) => ({ start: at, end: at, text: " ".repeat(length) })),
	);
	return document.source.toString();
}

function apply(document, edits) {
	for (const edit of [edits].flat().sort((a, b) => b.start - a.start)) document.edit(edit);
}

const set = (pointer, name, json) => (text) => setMember(text.resolve(pointer), name, json);
const add = (pointer, json, index) => (text) => insertChildren(text.resolve(pointer), [json], index);
const replace = (pointer, json) => (text) => replaceValue(text.resolve(pointer), json);
const remove = (pointer) => (text) => removeChildren([text.resolve(pointer)]);

const WAVE = "/animations/wave";
const TWO_COLORS = { rgba2: [{ light: "ffffffff", dark: "000000" }] };
const FLAT = { type: "mesh", uvs: [0, 0, 0, 0, 0, 0], triangles: [0, 1, 2], vertices: [0, 0, 1, 0, 2, 0] };
const CLIP = { type: "clipping", end: "fx", vertexCount: 3, vertices: [0, 0, 9, 0, 0, 9] };

describe.each([
	["short", 5000],
	["long", LARGE_SECTION],
])("a %s skin or animation that was in order", (_, padding) => {
	test.each([
		[
			"its bone is renamed",
			{ [`${WAVE}/bones/hat/rotate`]: [{ value: 5 }], "/skins/1/bones": [], "/bones/4/skin": false },
			set("/bones/4", "name", '"cap"'),
			"unknown-bone",
		],
		[
			"a bone in its list is renamed",
			{ "/bones/5": { name: "tail", parent: "root", skin: true }, "/skins/1/bones": ["hat", "tail"] },
			set("/bones/5", "name", '"tale"'),
			"unknown-bone",
		],
		["its event goes", { [`${WAVE}/events`]: [{ name: "clap" }] }, remove("/events/clap"), "unknown-event"],
		["its constraint goes", { [`${WAVE}/ik/aim`]: [{ mix: 0.5 }] }, remove("/constraints/0"), "unknown-constraint"],
		[
			"its slot loses the dark colour",
			{ "/slots/0/dark": '"000000"', [`${WAVE}/slots/cloth`]: TWO_COLORS },
			remove("/slots/0/dark"),
			"two-color-without-dark",
		],
		[
			"its slot comes, with no dark colour",
			{ [`${WAVE}/slots/glow`]: TWO_COLORS },
			add("/slots", '{ "name": "glow", "bone": "root" }'),
			"two-color-without-dark",
		],
		[
			"a place in the draw order goes",
			{ "/slots/3": { name: "top", bone: "root" }, [`${WAVE}/drawOrder`]: [{ offsets: [{ slot: "fx", offset: 2 }] }] },
			remove("/slots/3"),
			"draw-order-has-hole",
		],
		[
			"a new slot moves the one that it reorders",
			{
				[`${WAVE}/drawOrder`]: [
					{
						offsets: [
							{ slot: "cloth", offset: 2 },
							{ slot: "fx", offset: 0 },
						],
					},
				],
			},
			add("/slots", '{ "name": "glow", "bone": "root" }', 1),
			"draw-order-has-hole",
		],
		[
			"its slider gets a bone",
			{
				"/constraints/1": { type: "slider", name: "knob", animation: "rest", property: "x" },
				[`${WAVE}/slider/knob/time`]: [{ value: 0.2 }],
			},
			set("/constraints/1", "bone", '"goal"'),
			"slider-time-keys-ignored",
		],
		[
			"a slider comes to loop over it",
			{ "/constraints/1/animation": '"wave"' },
			set("/constraints/1", "loop", "true"),
			"invalid-slider",
		],
		[
			"its physics constraint gets lighter",
			{
				"/constraints/2": { type: "physics", name: "sway", bone: "tip", x: 1, strength: 1 },
				[`${WAVE}/physics/sway/strength`]: [{ value: 900 }],
			},
			set("/constraints/2", "mass", "0.01"),
			"physics-too-stiff",
		],
		[
			"the last bone, which it is weighted to, goes",
			{
				"/bones/4": { name: "hat", parent: "root" },
				"/bones/5": { name: "last", parent: "root" },
				"/skins/1/attachments/cloth/cape": { ...FLAT, vertices: Array(3).fill([1, 5, 0, 0, 1]).flat() },
			},
			remove("/bones/5"),
			"weight-bone-out-of-range",
		],
		[
			"a bone that it is weighted to becomes a skin bone",
			{ "/skins/1/attachments/cloth/cape": { ...FLAT, vertices: Array(3).fill([1, 3, 0, 0, 1]).flat() } },
			set("/bones/3", "skin", "true"),
			"weight-bone-inactive",
		],
		[
			"a clip comes to reach its slot",
			{ "/skins/0/attachments/cloth/mask": CLIP, "/skins/1/attachments/track/line": FLAT },
			set("/slots/1", "name", '"glow"'),
			"flat-triangle",
		],
		[
			"the attachment that it shows goes",
			showing("sail"),
			remove("/skins/0/attachments/cloth/sail"),
			"unknown-attachment",
		],
		[
			"the skin with the attachment that it shows goes",
			{ "/skins/2": { name: "fall", attachments: { cloth: { cape: FLAT } } }, ...showing("cape") },
			remove("/skins/2"),
			"unknown-attachment",
		],
		[
			"its sequence gets shorter",
			{ [`${WAVE}/attachments/default/fx/spark/sequence`]: [{ index: 3 }] },
			set("/skins/0/attachments/fx/spark/sequence", "count", "2"),
			"invalid-frame-index",
		],
		[
			"the source of the link that it deforms is replaced",
			{
				"/skins/0/attachments/cloth/torn/timelines": false,
				[`${WAVE}/attachments/default/cloth/torn/deform`]: [{ offset: 6, vertices: [1, 1] }],
				"/animations/rest": {},
			},
			replace(FLAG, JSON.stringify(FLAT)),
			"deform-overflow",
		],
		[
			"a bone that it is weighted to leaves its list",
			{
				"/skins/0/bones": ["hat"],
				"/skins/0/attachments/cloth/cape": { ...FLAT, vertices: Array(3).fill([1, 4, 0, 0, 1]).flat() },
			},
			remove("/skins/0/bones/0"),
			"weight-bone-inactive",
		],
	])("is checked again when %s", (_, changes, editOf, code) => {
		const document = new RigDocument(padded(smallRigWith(changes, "4.3"), padding));
		expect(codesOf(document)).not.toContain(code);
		const { outline } = document.rig;
		apply(document, editOf(document.json));
		expect(document.rig.outline).toBe(outline);
		expect(codesOf(document)).toContain(code);
	});
});

test.each([
	["a new bone", add("/bones", '{ "name": "tail", "parent": "root" }', 2), true],
	["a bone's parent", set("/bones/3", "parent", '"tip"'), true],
	["a new event", set("/events", "step", "{}"), true],
	["the hash", set("/skeleton", "hash", '"abc"'), true],
	["a new attachment", set("/skins/0/attachments/cloth", "cape", JSON.stringify(FLAT)), true],
	["a new clip", set("/skins/0/attachments/cloth", "mask", JSON.stringify(CLIP)), false],
	["a skin's name", set("/skins/1", "name", '"autumn"'), true],
	["the default skin's name", set("/skins/0", "name", '"plain"'), false],
	["the version", set("/skeleton", "spine", '"4.1.24"'), false],
	["the frame rate", set("/skeleton", "fps", "24"), false],
	["a new skin", add("/skins", '{ "name": "summer" }'), true],
	["a skin before the default one", add("/skins", '{ "name": "summer" }', 0), false],
	["a new animation", set("/animations", "hop", "{}"), true],
])("after %s, the animations are read again only if they may mean something else", (_, editOf, isKept) => {
	const document = new RigDocument(padded(smallRigWith({}), 5000));
	const { node } = document.rig.animations.get("rest");
	apply(document, editOf(document.json));
	expect(document.rig.animations.get("rest").node === node).toBe(isKept);
	expect(codesOf(document)).toEqual(codesOf(new RigDocument(document.source.toString())));
});

test.each([
	["short", 5000],
	["long", LARGE_SECTION],
])("a renamed bone is missed in a %s animation, whose keys keep their findings", (_, padding) => {
	const keys = {
		[`${WAVE}/bones/goal/rotate`]: [{ curve: "stepped" }],
		[`${WAVE}/slots/goal/rgba`]: [{ color: "ffffffff" }],
	};
	const document = new RigDocument(
		padded(smallRigWith({ "/slots/3": { name: "goal", bone: "root" }, ...keys }), padding),
	);
	const hint = () => findFaults(document.rig, {}).find(({ rule }) => rule.code === "curve-on-last-key");
	const unknown = () =>
		checkRig(document).problems.filter(({ pointer, code }) => code === "unknown-bone" && pointer.startsWith(WAVE));
	const first = hint();
	expect(first).toBeDefined();
	for (const name of ["goa", "goals"]) {
		apply(document, set("/bones/3", "name", `"${name}"`)(document.json));
		expect(unknown()).toMatchObject([
			{
				pointer: `${WAVE}/bones/goal`,
				message: `There is no bone "goal"; the runtime throws. Did you mean "${name}"?`,
			},
		]);
	}
	apply(document, set("/bones/3", "name", '"goal"')(document.json));
	expect(unknown()).toEqual([]);
	expect(hint()).toBe(first);
});

test.each([
	["short", 5000],
	["long", LARGE_SECTION],
])(
	"the faults in a %s animation's times and curves outlive an edit to a bone, and their fixes follow",
	(_, padding) => {
		const keys = {
			[`${WAVE}/bones/goal/rotate`]: [{ curve: 0.25 }, { time: 1, value: 9 }],
			[`${WAVE}/bones/pole/rotate`]: [{ time: 1 }, { time: 0.5, value: 9 }],
		};
		const document = new RigDocument(padded(smallRigWith(keys), padding));
		const before = findFaults(document.rig, {});
		expect(codesOf(document)).toEqual(["other-version-curve", "keys-out-of-order"]);
		apply(document, set("/bones/1", "length", "60.125")(document.json));
		expect(findFaults(document.rig, {}).map((finding) => before.includes(finding))).toEqual([true, true]);
		expect(checkRig(document)).toEqual(checkRig(new RigDocument(document.source.copy().toString())));
	},
);

test("a draw order is not checked again for a slot that is added last, or renamed", () => {
	const keys = {
		[`${WAVE}/bones/goal/rotate`]: [{ curve: "stepped" }],
		[`${WAVE}/drawOrder`]: [{ offsets: [{ slot: "cloth", offset: 1 }] }],
	};
	const document = new RigDocument(padded(smallRigWith(keys), 5000));
	const hint = () => findFaults(document.rig, {}).find(({ rule }) => rule.code === "curve-on-last-key");
	const first = hint();
	expect(first).toBeDefined();
	for (const editOf of [add("/slots", '{ "bone": "root" }'), set("/slots/3", "name", '"top"')]) {
		apply(document, editOf(document.json));
		expect(hint()).toBe(first);
	}
});

test("a fix that rewrites a timeline of many keys follows each edit to another of its keys", () => {
	const at = `${WAVE}/bones/goal/translatex`;
	const key = (_, time) => `{ "time": ${time}, "value": 1${time === 300 ? ', "curve": 0.25' : ""}${" ".repeat(300)}}`;
	const document = new RigDocument(smallRigWith({ [at]: `[${Array.from({ length: 400 }, key)}]` }));
	for (const value of ["2", "2.5", "2.25"]) {
		apply(document, replace(`${at}/50/value`, value)(document.json));
		const { problems } = checkRig(document);
		expect(problems).toMatchObject([{ code: "other-version-curve", fixes: [{}] }]);
		expect(problems).toEqual(checkRig(new RigDocument(document.source.copy().toString())).problems);
	}
});

test("physics keys are checked again after an edit to their own constraint, and to no other part", () => {
	const physics = ["sway", "bob"].map((name, at) => ({ name, order: at + 1, bone: "tip", x: 1 }));
	const keys = { [`${WAVE}/physics/sway/strength`]: [{ value: 5, curve: "stepped" }] };
	const document = new RigDocument(padded(smallRigWith({ "/physics": physics, ...keys }), 5000));
	const hint = () => findFaults(document.rig, {}).find(({ rule }) => rule.code === "curve-on-last-key");
	const first = hint();
	const keepsHint = ["/bones/1", "/physics/1", "/physics/0"].map((pointer) => {
		apply(document, set(pointer, "y", "0.5")(document.json));
		return hint() === first;
	});
	expect(keepsHint).toEqual([true, true, false]);
});

test("keys are checked again after more renames than are compared, with no check between", () => {
	const text = smallRigWith({ [`${WAVE}/events`]: [{ name: "clap" }] });
	const document = new RigDocument(padded(text, 5000));
	expect(codesOf(document)).toEqual([]);
	apply(document, remove("/events/clap")(document.json));
	for (let turn = 0; turn < 40; turn++) apply(document, set("/ik/0", "name", `"aim${turn}"`)(document.json));
	expect(codesOf(document)).toEqual(["unknown-event"]);
});

test("a hint about a weight goes with the last skin bone", () => {
	const cape = { ...FLAT, vertices: Array(3).fill([1, 4, 0, 0, 1]).flat() };
	const text = smallRigWith({ "/skins/1": { name: "winter", attachments: { cloth: { cape } } } });
	const document = new RigDocument(padded(text, 5000));
	expect(codesOf(document)).toContain("weight-bone-inactive");
	apply(document, remove("/bones/4/skin")(document.json));
	expect(codesOf(document)).not.toContain("weight-bone-inactive");
});

test("an unknown attachment goes unsaid once a skin's slot is unknown, as it may be there", () => {
	const document = new RigDocument(padded(smallRigWith({ "/slots/0/attachment": '"banner"' }), 5000));
	expect(codesOf(document)).toEqual(["unknown-attachment"]);
	apply(document, set("/slots/1", "name", '"glow"')(document.json));
	expect(codesOf(document)).not.toContain("unknown-attachment");
});

test("an attachment's new image keeps the outline, and is among the rig's regions", () => {
	const document = new RigDocument(smallRigWith({}));
	const { outline } = document.rig;
	expect(regionNames(document.rig)).not.toContain("banner");
	apply(document, set(FLAG, "path", '"banner"')(document.json));
	expect(document.rig.outline).toBe(outline);
	expect(regionNames(document.rig)).toContain("banner");
});

test("the skin to open with and the setup's colours follow an edit to the slots, which keeps the skins", () => {
	const coats = { cloth: { coat: { width: 9, height: 9 } }, fx: { coat: { width: 9, height: 9 } } };
	const document = new RigDocument(smallRigWith({ "/skins/1/attachments": coats }));
	const { skins } = document.rig;
	const seen = () => [buildScene(document).scene.openingSkin, findSwatches(document.rig).length];
	expect(seen()).toEqual([undefined, 0]);
	for (const slot of ["/slots/0", "/slots/1"]) apply(document, set(slot, "attachment", '"coat"')(document.json));
	apply(document, set("/slots/2", "color", '"ff0000ff"')(document.json));
	expect(document.rig.skins).toBe(skins);
	expect(seen()).toEqual(["winter", 1]);
});

test("a new skin brings its images", () => {
	const document = new RigDocument(padded(smallRigWith({}), 5000));
	expect(regionNames(document.rig)).not.toContain("cape");
	apply(
		document,
		add("/skins", JSON.stringify({ name: "fall", attachments: { cloth: { cape: FLAT } } }))(document.json),
	);
	expect(regionNames(document.rig)).toContain("cape");
});

test('a rig that says "1.0" becomes an old one when it gets a map of skins', () => {
	const document = new RigDocument(padded(smallRigWith({ "/skeleton/spine": '"1.0"', "/skins": [] }), 5000));
	expect(document.rig.version).not.toBe("3.8");
	apply(document, replace("/skins", "{}")(document.json));
	expect([document.rig.header.basis, document.rig.version]).toEqual(["too-old", "3.8"]);
});

test("the row of a deform timeline names a linked mesh only while that inherits it", () => {
	const document = new RigDocument(smallRigWith({}));
	const deformed = ({ rig }) => timelineRows(rig, rig.animations.get("rest"), [])[0].deforms.map(({ key }) => key);
	expect(deformed(document)).toEqual(["flag", "torn"]);
	apply(document, set("/skins/0/attachments/cloth/torn", "deform", "false")(document.json));
	expect(deformed(document)).toEqual(["flag"]);
});

test("in a list of animations that was scanned again, an edit leaves the others as they were, unless it makes one", () => {
	const document = new RigDocument(smallRigWith({ "/skins/1": `{ "name": "winter"${" ".repeat(9000)}}` }));
	checkRig(document);
	apply(document, set("/animations", "hop", "{}")(document.json));
	const rest = document.rig.animations.get("rest");
	apply(document, set("/animations/hop", "events", "[]")(document.json));
	expect(document.rig.animations.get("rest")).toBe(rest);
	expect(codesOf(document)).toContain("empty-timeline");
	const start = document.json.resolve("/animations/hop/events").end;
	document.edit({ start, end: start, text: '}, "skip": {' });
	expect([...document.rig.animations.names()]).toEqual(["wave", "rest", "hop", "skip"]);
});

test.each([
	["a key that fits every version", set(WAVE, "events", '[{ "name": "clap" }]'), true],
	["a key that fits only 3.8", set(WAVE, "bones", '{ "pole": { "rotate": [{ "angle": 5 }] } }'), false],
	["a mesh's image", set(FLAG, "path", '"banner"'), true],
	["a sequence", set(FLAG, "sequence", '{ "count": 2 }'), false],
	["a bone's length", set("/bones/1", "length", "5"), true],
	["a bone's field that 4.2 renamed", set("/bones/1", "transform", '"noScale"'), false],
])("with no stated version, %s keeps the outline only if the same versions fit", (_, editOf, isKept) => {
	const text = smallRigWith({ "/skeleton": {}, "/animations/rest": {}, "/skins/0/attachments/fx": {} });
	const document = new RigDocument(padded(text, 5000));
	const { outline, header } = document.rig;
	apply(document, editOf(document.json));
	const fresh = new RigDocument(document.source.copy().toString());
	expect(checkRig(document)).toEqual(checkRig(fresh));
	expect(fresh.rig.header.formats.join() === header.formats.join()).toBe(isKept);
	expect(document.rig.outline === outline).toBe(isKept);
});

test("with no stated version, a key in one part of a long animation can settle it", () => {
	const bones = { pole: { rotate: [{}] }, tip: { translate: [{ x: 1 }] } };
	const changes = { "/skeleton": {}, "/animations/rest": {}, "/skins/0/attachments/fx": {}, [`${WAVE}/bones`]: bones };
	const document = new RigDocument(padded(smallRigWith(changes), LARGE_SECTION));
	const formatsWith = (name) => {
		apply(document, replace(`${WAVE}/bones/pole/rotate/0`, `{ "${name}": 5 }`)(document.json));
		const { formats } = document.rig.header;
		expect(formats).toEqual(new RigDocument(document.source.copy().toString()).rig.header.formats);
		return formats;
	};
	expect(formatsWith("angle")).toEqual(["3.8"]);
	expect(formatsWith("value")).not.toContain("3.8");
	expect(formatsWith("time")).toContain("3.8");
});

const FIELDS = ["name", "name", "parent", "bone", "target", "skin", "dark", "type", "fps", "source", "path"];

/** Each takes a list, an entry of it, and some JSON. */
const EDITS = {
	set: (_, entry, json, n) => (entry.kind === "object" ? setMember(entry, FIELDS[n % FIELDS.length], json) : []),
	unset: (_, entry, __, n) => removeChildren(entry.children().slice(n % 4, (n % 4) + 1)),
	replace: (_, entry, json) => replaceValue(entry, json),
	remove: (_, entry) => removeChildren([entry]),
	copy: (list, { fullSpan, source }, _, n) =>
		insertChildren(list, [source.slice(fullSpan.start, fullSpan.end)], n % (list.length + 1)),
	reverse: (list) => reorderChildren(list.children(), list.children().toReversed()),
	type: (_, { end }, __, n) => ({ start: end, end, text: [",", " ", ", {}", "}", '"', "]"][n % 6] }),
};

test("the analysis after each edit to the entries of the setup equals a fresh one", () => {
	const rigs = ["3.8", "4.2", "4.3"]
		.map(everything)
		.flatMap((rig) => [rig, { ...rig, text: rig.text.replace('"spine"', '"made-by"') }])
		.flatMap(({ text, atlas }) => [0, 20_000, LARGE_SECTION].map((length) => ({ text: padded(text, length), atlas })));
	const step = fc.tuple(fc.constantFrom("set", "set", ...Object.keys(EDITS)), fc.nat(), fc.nat(), fc.nat());
	const property = fc.property(fc.constantFrom(...rigs), fc.array(step, { minLength: 4 }), ({ text, atlas }, steps) => {
		const art = { kind: "atlas", fileName: "rig.atlas", atlas: parseAtlas(atlas), images: new Map() };
		const document = new RigDocument(text);
		const { bones, slots } = document.rig;
		const keys = allAttachments(document.rig).map(({ key }) => key);
		const values = [...bones.names(), ...slots.names(), ...keys, "linkedmesh", "000000", true, true, null, 24];
		checkRig(document, { art });
		for (const [kind, place, value, number] of steps) {
			const slotMaps = allAttachments(document.rig).map(({ node }) => node.parent);
			const lists = value % 3 ? document.json.root.members().filter(({ length }) => length > 0) : slotMaps;
			const list = lists[place % lists.length];
			const entry = list?.children()[(place >> 8) % list.length];
			if (entry)
				apply(document, EDITS[kind](list, entry, JSON.stringify(values[(value >> 2) % values.length]), number));
			const fresh = checkRig(new RigDocument(document.source.copy().toString()), { art });
			expect(JSON.stringify(checkRig(document, { art }))).toBe(JSON.stringify(fresh));
		}
	});
	fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 10) });
}, 3_600_000);
