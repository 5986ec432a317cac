import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { findReferences } from "../../../core/features/navigation";
import { outline } from "../../../core/features/structure/outline";
import { insertChildren, removeChildren } from "../../../core/json/edits";
import { LARGE_EDITED_SECTION, LARGE_SECTION } from "../../../core/json/placed-scan";
import { buildSplitScene } from "../../../core/preview/split-scene";
import { refactor } from "../../../core/refactor/refactor";
import { allAttachments } from "../../../core/rig/attachments";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything } from "../../fixtures/everything";
import { smallRigWith } from "../../support/small-rig";
import { containersIn, told, undoOf, withPaddingIn } from "./editing";

/** The edits of an editor that closes quotes and brackets as they are typed. */
function keystrokes(at, text) {
	const closers = [];
	return [...text].flatMap((character, index) => {
		if (closers.at(-1) === character) return closers.pop() && [];
		const closer = { "{": "}", "[": "]", '"': '"' }[character] ?? "";
		if (closer) closers.push(closer);
		return { start: at + index, end: at + index, text: character + closer };
	});
}

const LONG_KEYS = `[ {}, ${" ".repeat(LARGE_SECTION)} { "time": 1 } ]`;
const LONG_RIG = smallRigWith({ "/animations/wave/bones": `{ "tip": { "rotate": ${LONG_KEYS} } }` });
const longPart = ({ rig }) => rig.animations.get("wave").parts.find(({ node }) => node.name === "tip");

test.each([
	["an animation", "/animations/rest", ',"hop":{"events":[]}', "empty-timeline /animations/hop/events"],
	["a group of timelines", "/animations/wave/bones", ',"events":[]', "empty-timeline /animations/wave/events"],
	["a bone's timelines", "/animations/wave/bones/tip", ',"pol":{}', "unknown-bone /animations/wave/bones/pol"],
	["a skin", "/skins/1", ',{"name":"fall","bones":["x"]}', "unknown-bone /skins/2/bones/0"],
	["a member of the root", "/bones", ',"colour":1', "unknown-field /colour"],
])("typing %s leaves a long animation as it was read", (_, after, text, problem) => {
	const document = new RigDocument(LONG_RIG);
	expect(told(document)).toEqual([]);
	const before = longPart(document);
	for (const edit of keystrokes(document.json.resolve(after).end, text)) {
		document.edit(edit);
		expect(longPart(document)).toBe(before);
	}
	expect(told(document)).toEqual([problem]);
});

test("a part that was kept is removed with its right comma, once it has a new neighbour", () => {
	const document = new RigDocument(LONG_RIG);
	const { node } = longPart(document);
	for (const edit of keystrokes(node.end, ',"pole":{}')) document.edit(edit);
	const { animations } = JSON.parse(applyEdits(document.source.toString(), removeChildren([node])));
	expect(animations.wave.bones).toEqual({ pole: {} });
});

const SCRAPS = [...'{}[]",: \nx1', '""', "{}", "[]", "//", "/**/", '"x":', '"x":{},', "{},", '},"x":{', "'x'"];
const ENTRIES = ['"x":{}', '"events":[]', '"root":{"shear":[{}]}', '{"name":"x"}'];

/** Each takes a child of a container, another child, and a number. */
const EDITS = {
	scrap({ fullSpan, start, end }, _, n) {
		const at = [fullSpan.start, fullSpan.start + 1, start, start + 1, end - 1, end, end + 1][n % 7];
		return [{ start: at, end: at + Number(n % 5 === 0), text: SCRAPS[n % SCRAPS.length] }];
	},
	type: ({ end }, _, n) => keystrokes(end, `,${ENTRIES[n % ENTRIES.length]}`),
	typeBefore: ({ fullSpan }, _, n) => keystrokes(fullSpan.start, `${ENTRIES[n % ENTRIES.length]},`),
	copy: ({ parent }, { fullSpan, source }, n) => [
		insertChildren(parent, [source.slice(fullSpan.start, fullSpan.end)], n % (parent.length + 1)),
	],
	remove: (child) => removeChildren([child]),
	join: (child, other) => [
		{ start: Math.min(child.end, other.end) - 1, end: Math.max(child.end, other.end) - 1, text: "" },
	],
	rename: (child, other, n) => [{ ...(child.nameSpan ?? child.fullSpan), text: `"${n % 2 ? other.name : "x"}"` }],
	inside: ({ start }) => [{ start: start + 1, end: start + 1, text: " " }],
};

function placeOf({ pointer, fullSpan, start, damaged, next, parent }) {
	return [pointer, fullSpan, start, damaged, next?.pointer, parent?.end, parent?.length];
}

/** Much of it is read through the nodes that the rig has kept. */
function seenIn(document) {
	const { rig, json } = document;
	const animations = [...rig.animations.names()];
	const parts = rig.animations.all.flatMap((it) => (it.node.end - it.node.start > LARGE_SECTION && it.parts) || []);
	const entries = [...rig.animations.all, ...rig.skins.all, ...allAttachments(rig), ...parts];
	const { scene, refusal } = buildSplitScene(document, { skins: [], animations: animations.slice(0, 1) });
	return JSON.stringify([
		json.errors,
		json.repeatedMembers,
		[...containersIn(json.root), ...entries.map(({ node }) => node)].map(placeOf),
		checkRig(document),
		outline(rig),
		findReferences(rig, json.resolve("/bones/1/name")?.start ?? 0),
		refactor(rig, { kind: "delete", part: { kind: "animation", name: animations[0] } }),
		refusal ?? scene.setup,
	]);
}

test("all that is read after each edit between the children of a container equals a fresh reading", () => {
	const texts = fc
		.tuple(
			fc.constantFrom(...["3.8", "4.2", "4.3"].map((version) => everything(version).text)),
			fc.array(fc.nat(), { maxLength: 4 }),
			fc.constantFrom(LARGE_SECTION, LARGE_EDITED_SECTION),
		)
		.map(([text, lots, length]) => withPaddingIn(text, lots, " ".repeat(length)));
	const kinds = fc.constantFrom("scrap", "scrap", "inside", ...Object.keys(EDITS));
	const steps = fc.array(fc.tuple(kinds, fc.nat(), fc.nat(), fc.nat(), fc.boolean()), { minLength: 6 });
	const property = fc.property(texts, fc.noBias(steps), (text, series) => {
		const document = new RigDocument(text);
		const editAndCompare = (edit) => {
			const undo = undoOf(edit, document);
			document.edit(edit);
			const [seen, fresh] = [seenIn(document), seenIn(new RigDocument(`${document.source.copy()}`))];
			if (seen !== fresh) expect(JSON.parse(seen)).toEqual(JSON.parse(fresh));
			return undo;
		};
		seenIn(document);
		let place = 0;
		for (const [kind, lot, pick, number, isUndone] of series) {
			const lists = containersIn(document.json.root).filter(
				({ path, start, end }) => path.length < 3 - (lot % 2) || end - start > LARGE_EDITED_SECTION,
			);
			// Most edits stay in the container of the one before.
			if (number % 3 === 0 || place === 0) place = lot >> 1;
			const children = lists[place % lists.length]?.children() ?? [];
			const [child, other] = [pick, number].map((at) => children[at % children.length]);
			const edits = child ? EDITS[kind](child, other, number) : [];
			const undos = edits.filter(({ end }) => end <= document.source.length).map(editAndCompare);
			if (isUndone || document.json.structureInDoubt) undos.reverse().forEach(editAndCompare);
		}
	});
	fc.assert(property, {
		seed: 1,
		numRuns: Number(process.env.FUZZ_RUNS ?? 2),
		endOnFailure: true,
	});
}, 3_600_000);
