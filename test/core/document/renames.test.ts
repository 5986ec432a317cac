import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { renameMember, replaceValue } from "../../../core/json/edits";
import { LARGE_EDITED_SECTION, LARGE_SECTION } from "../../../core/json/placed-scan";
import { timelineRows } from "../../../core/preview/timeline-rows";
import { ancestry } from "../../../core/rig/timelines";
import { checkRig } from "../../../core/rules/check-rig";
import { everything } from "../../fixtures/everything";
import { smallRig, smallRigWith } from "../../support/small-rig";
import { containersIn, told, undoOf, withPaddingIn } from "./editing";

/** Types at the end of a name, inside its quotes. */
function typeIn(document, { end }, text) {
	document.edit({ start: end - 1, end: end - 1, text });
}

test("typing in an animation's name leaves the others as they were read, and its slider misses it", () => {
	const long = `{ "bones": { "pole": { "rotate": [ {} ] } }${" ".repeat(LARGE_EDITED_SECTION)}}`;
	const document = new RigDocument(smallRigWith({ "/animations/wave": long, "/animations/rest/events": [] }, "4.3"));
	expect(told(document)).toEqual(["empty-timeline /animations/rest/events"]);
	const { node } = document.rig.animations.get("wave");
	for (const letter of "ing") typeIn(document, document.rig.animations.all[1].node.nameSpan, letter);
	expect(document.rig.animations.get("wave").node).toBe(node);
	expect(told(document)).toEqual([
		"unknown-animation /constraints/1/animation",
		"empty-timeline /animations/resting/events",
	]);
});

test("an animation that takes another's name hides it, until it is renamed again", () => {
	const document = new RigDocument(smallRigWith({}));
	const rename = (name) => document.edit(renameMember(document.rig.animations.all.at(-1).node, name));
	rename("wave");
	expect([[...document.rig.animations.names()], told(document)]).toEqual([["wave"], [expect.stringMatching(/^dupl/)]]);
	rename("sleep");
	expect([[...document.rig.animations.names()], told(document)]).toEqual([["wave", "sleep"], []]);
});

test("the keys of a long timeline that is being edited are told of under the animation's new name", () => {
	const rotate = Array.from({ length: 4000 }, (_, frame) => ({ time: frame / 8, value: frame % 9 }));
	const document = new RigDocument(smallRigWith({ "/animations/wave/bones/pole/rotate": rotate }));
	const keys = "/bones/pole/rotate";
	document.edit(replaceValue(document.json.resolve(`/animations/wave${keys}/7/time`), "0"));
	expect(told(document)).toEqual([`keys-out-of-order /animations/wave${keys}/7/time`]);
	typeIn(document, document.json.resolve("/animations/wave").nameSpan, "s");
	expect(told(document)).toEqual([`keys-out-of-order /animations/waves${keys}/7/time`]);
});

test("keys that reach a mesh through a link are checked again when that mesh's skin gets the name in the link", () => {
	const { flag } = smallRig().skins[0].attachments.cloth;
	const link = { type: "linkedmesh", skin: "summer", parent: "cape", timelines: false };
	const document = new RigDocument(
		smallRigWith({
			"/skins/1/attachments/cloth/cape": link,
			"/skins/2": { name: "summe", attachments: { cloth: { cape: flag } } },
			"/animations/wave/attachments/winter/cloth/cape/deform": [{ offset: 8, vertices: [1, 1] }],
		}),
	);
	expect(told(document)).toEqual(["unknown-skin /skins/1/attachments/cloth/cape/skin"]);
	const { outline } = document.rig;
	typeIn(document, document.json.resolve("/skins/2/name"), "r");
	expect(document.rig.outline).toBe(outline);
	expect(told(document)).toEqual(["deform-overflow /animations/wave/attachments/winter/cloth/cape/deform/0/offset"]);
});

test("typing in the name over a bone's timelines leaves the rest of a long animation as it was read", () => {
	const padded = `[ {}, ${" ".repeat(LARGE_SECTION)} { "time": 1 } ]`;
	const bones = `{ "pol": { "rotate": [ {} ] }, "tip": { "rotate": ${padded} } }`;
	const document = new RigDocument(smallRigWith({ "/animations/wave/bones": bones }));
	expect(told(document)).toEqual(["unknown-bone /animations/wave/bones/pol"]);
	const partOfTip = () => document.rig.animations.get("wave").parts.find(({ node }) => node.name === "tip");
	const before = partOfTip();
	typeIn(document, document.json.resolve("/animations/wave/bones/pol").nameSpan, "e");
	expect(partOfTip()).toBe(before);
	expect(told(document)).toEqual([]);
});

/** Each takes a name with its quotes, another that the rig has had, and a number. */
const EDITS = {
	type: ({ end }, _, n) => ({ start: end - 1, end: end - 1, text: 'ab/é" \\'[n % 7] }),
	erase: ({ end }) => ({ start: end - 2, end: end - 1, text: "" }),
	replace: ({ start, end }, other) => ({ start, end, text: JSON.stringify(other) }),
	space: ({ start, end }, _, n) => ({ start: n % 2 ? start : end, end: n % 2 ? start : end, text: " " }),
};

const STEPS = fc.array(fc.tuple(fc.constantFrom("replace", ...Object.keys(EDITS)), fc.nat(), fc.nat(), fc.boolean()), {
	minLength: 6,
});

function changesOf(edit, document, isUndone) {
	return isUndone ? [edit, undoOf(edit, document)] : [edit];
}

function seenIn(document) {
	const { rig, json } = document;
	const entries = json.root.members().flatMap((list) => list.children(true));
	return JSON.stringify([
		checkRig(document),
		entries.map(({ pointer, nameSpan, start, end }) => [pointer, nameSpan, start, end]),
		rig.animations.all.map((it) => [it.name, it.node.fullSpan, timelineRows(rig, it, [])]),
	]);
}

test("the analysis after each edit to the names of animations, skins and events equals a fresh one", () => {
	// White space makes the animations a small or a large share of the text, and some parts long.
	const paddings = [
		[/"uvs"/, LARGE_SECTION * 4],
		[/"uvs"/, 0],
		[/"deform": *\{/, LARGE_SECTION],
	];
	const texts = ["3.8", "4.3"].flatMap((version) =>
		paddings.map(([place, length]) => everything(version).text.replace(place, `${" ".repeat(length)}$&`)),
	);
	const property = fc.property(fc.constantFrom(...texts), STEPS, (text, steps) => {
		const document = new RigDocument(text);
		const { skins, animations } = document.rig;
		const others = [...skins.names(), ...skins.names(), ...animations.names(), ""];
		const expectFresh = () => expect(seenIn(document)).toBe(seenIn(new RigDocument(`${document.source.copy()}`)));
		seenIn(document);
		for (const [kind, place, number, isUndone] of steps) {
			const { rig } = document;
			const ofSkins = rig.skins.all.flatMap(({ node }) => node.member("name") ?? []);
			const ofMembers = [...rig.animations.all, ...rig.events.all].map(({ node }) => node.nameSpan);
			const names = place % 3 ? ofMembers : ofSkins;
			const name = names[(place >> 2) % names.length] ?? document.json.root;
			const edit = EDITS[kind](name, others[number % others.length], number);
			for (const change of changesOf(edit, document, isUndone)) {
				document.edit(change);
				expectFresh();
			}
		}
	});
	fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 5) });
}, 3_600_000);

test("the analysis after each edit to a name inside a long skin or animation equals a fresh one", () => {
	const texts = fc.constantFrom(...["3.8", "4.2", "4.3"].map((version) => everything(version).text));
	const paddings = fc.constantFrom(LARGE_SECTION, LARGE_SECTION, LARGE_EDITED_SECTION).map((it) => " ".repeat(it));
	const seen = (document) => [seenIn(document), ...containersIn(document.json.root).map(placeOf)].join();
	const placeOf = ({ pointer, fullSpan }) => [pointer, fullSpan.start, fullSpan.end];
	const property = fc.property(texts, fc.nat(), paddings, STEPS, (text, lot, padding, steps) => {
		const document = new RigDocument(withPaddingIn(text, [lot], padding));
		seen(document);
		for (const [kind, place, number, isUndone] of steps) {
			const padded = document.json.nodeAt(`${document.source.copy()}`.indexOf(padding) + padding.length / 2);
			const members = ancestry(padded).flatMap((node) => node.members());
			const [member, other] = [place, number].map((at) => members[at % members.length] ?? padded);
			for (const change of changesOf(EDITS[kind](member.nameSpan ?? member, other.name, number), document, isUndone)) {
				document.edit(change);
				expect(seen(document)).toBe(seen(new RigDocument(`${document.source.copy()}`)));
			}
		}
	});
	fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 6) });
}, 3_600_000);
