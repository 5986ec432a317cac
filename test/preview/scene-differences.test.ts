import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import {
	insertChildren,
	insertMember,
	removeChildren,
	renameMember,
	reorderChildren,
	replaceValue,
} from "../../core/json/edits";
import { LARGE_SECTION } from "../../core/json/placed-scan";
import { buildSplitScene } from "../../core/preview/split-scene";
import { differenceBetween } from "../../core/protocol/split-scene";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { checkRig } from "../../core/rules/check-rig";
import { applyEdits } from "../../core/text/apply-edits";
import { SentScenes } from "../../server/lsp/sent-scenes";
import { everything } from "../fixtures/everything";
import { showing, smallRigWith } from "../support/small-rig";
import { pad, SELECTION, seenAfresh, startPreview, within, withPadding } from "./start-preview";

const NAMES = ["pole", "hat", "nobody", "rotate", "shear", "fx", "3", "bones", "torn"];

/** Each takes a pick among some nodes, and a number. */
const EDITS = {
	value: (pick, n) => [
		replaceValue(
			pick((it) => it.kind === "number" && it.name !== "time"),
			`${n % 7}`,
		),
	],
	time: (pick, n) => [
		replaceValue(
			pick((it) => it.name === "time"),
			`${(n % 40) / 10}`,
		),
	],
	spoil: (pick, n) => [replaceValue(pick(Boolean), ['"x"', "[]", "{}", "null", "1 /* c */", "1."][n % 6])],
	remove: (pick) => removeChildren([pick((it) => it.length > 0)]),
	rename: (pick, n) => [
		renameMember(
			pick((it) => it.length > 0 && it.nameSpan),
			NAMES[n % NAMES.length],
		),
	],
	reorder(pick) {
		const children = pick((it) => it.length > 1 && it.children()[0].length > 0).children();
		return reorderChildren(children, children.toReversed());
	},
	add(pick, n) {
		const object = pick((it) => it.kind === "object" && it.nameSpan);
		const keys = `[{ "x": ${n % 9} }, { "time": 1, "x": 5 }]`;
		return [insertMember(object, NAMES[n % NAMES.length], object.name === "bones" ? `{ "shear": ${keys} }` : keys, 0)];
	},
	key(pick) {
		const { end, text } = pick((it) => it.member("time"));
		return [{ start: end, end, text: `,${text.replace(/(?<="time":)[\d.]+/, (time) => +time + 0.125)}` }];
	},
};

const steps = fc.array(
	fc.record({
		kind: fc.constantFrom("value", "value", ...Object.keys(EDITS)),
		place: fc.nat(),
		number: fc.nat(),
		section: fc.constantFrom(...Array(9).fill("/animations/wave"), "/bones", "/skins", "/slots", "/events"),
		fate: fc.constantFrom("kept", "kept", "undone", "undone", "tried"),
		mishap: fc.constantFrom(...Array(6).fill("none"), "answer lost", "server restarted", "worker restarted"),
	}),
	{ minLength: 6, maxLength: 10 },
);

describe.each(FORMAT_VERSIONS)("a long %s animation that travels as differences", (version) => {
	test("poses as a fresh load does, after any series of edits", { timeout: 3_600_000 }, async () => {
		const property = fc.asyncProperty(steps, async (series) => {
			const preview = await startPreview(version);
			const { document } = preview;
			const expectFresh = async (edits = []) => {
				const { difference: _, ...seen } = await preview.show(edits);
				const fresh = await seenAfresh(applyEdits(document.source.copy().toString(), edits));
				// The rows of a trial that is more than a clean edit to one animation are those of the text.
				if (edits.length > 0) seen.rows = fresh.rows = undefined;
				if (JSON.stringify(seen) !== JSON.stringify(fresh)) expect(seen).toEqual(fresh);
			};
			await preview.show();
			for (const { kind, place, number, section, fate, mishap } of series) {
				const nodes = within(document.json.resolve(section) ?? document.json.root);
				const pick = (suits) => {
					const suitable = (nodes.some(suits) ? nodes : within(document.json.root)).filter(suits);
					return suitable[place % suitable.length];
				};
				const edits = EDITS[kind](pick, number).sort((a, b) => b.start - a.start);
				const isClean = kind !== "spoil" && section === "/animations/wave";
				if (fate === "tried" && isClean)
					for (const step of [EDITS[kind](pick, number + 1), edits]) await expectFresh(step);
				const undo = edits.map(({ start, end, text }) => {
					const old = document.source.slice(start, end);
					document.edit({ start, end, text });
					return { start, end: start + text.length, text: old };
				});
				if (mishap === "answer lost") preview.ask();
				if (mishap === "server restarted") preview.sent = new SentScenes();
				if (mishap === "worker restarted") await preview.restartWorker();
				await expectFresh();
				if (fate === "kept" && document.json.errors.length === 0) continue;
				for (const edit of undo.reverse()) document.edit(edit);
				if (fate === "undone") await expectFresh();
			}
		});
		await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 2), endOnFailure: true });
	});

	test.each([
		["clean", undefined],
		["beside a broken timeline", "/animations/wave/ik/aim/1/mix"],
	])("sends a fraction of one timeline for a changed key, %s", async (_, broken) => {
		const preview = await startPreview(version);
		const put = (pointer, json) => preview.document.edit(replaceValue(preview.document.json.resolve(pointer), json));
		if (broken) put(broken, '"x"');
		const first = await preview.show();
		expect(JSON.stringify(first.difference).length).toBeGreaterThan(2 * LARGE_SECTION);
		put("/animations/wave/bones/goal/translate/2/y", "77");
		const { difference, frames, leftOut } = await preview.show();
		expect(JSON.stringify(difference).length).toBeLessThan(LARGE_SECTION / 2);
		expect(frames).not.toEqual(first.frames);
		expect(leftOut).toEqual(broken ? ["/animations/wave/ik/aim"] : []);
	});
});

test.each(FORMAT_VERSIONS)("a long %s animation follows each edit to what its keys rest on", async (version) => {
	const preview = await startPreview(version);
	const { document } = preview;
	const at = (pointer) => document.json.resolve(pointer);
	const deform = version >= "4.1" ? "attachments/default/cloth/flag/deform" : "deform/default/cloth/flag";
	const slot = '{ "name": "new", "bone": "root" }';
	await preview.show();
	for (const edits of [
		() => [replaceValue(at("/bones/1/length"), "65")],
		// The runs that outlived that edit are joined anew, without the first.
		() => removeChildren(at(`/animations/wave/${deform}`).items().slice(0, 1)),
		() => [replaceValue(at("/skins/0/attachments/cloth/flag/vertices/2"), "77")],
		() => [insertChildren(at("/slots"), [slot])],
		() => reorderChildren(at("/slots").items(), at("/slots").items().toReversed()),
	]) {
		for (const edit of edits().sort((a, b) => b.start - a.start)) document.edit(edit);
		const { difference: _, ...seen } = await preview.show();
		expect(seen).toEqual(await seenAfresh(document.source.copy().toString()));
	}
});

test.each(FORMAT_VERSIONS)(
	"every kind of %s timeline, cut into a run for each key, poses as it does whole",
	async (version) => {
		const rig = JSON.parse(everything(version).text);
		const padKeys = (value) => {
			if (typeof value !== "object") return value;
			if (Array.isArray(value)) return value.map((key) => ({ ...key, ...pad(20_000) }));
			return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, padKeys(inner)]));
		};
		for (const [name, animation] of Object.entries(rig.animations)) {
			const padded = { ...padKeys(animation), ...pad(LARGE_SECTION) };
			const text = withPadding({ ...rig, animations: { ...rig.animations, wave: padded } });
			const { difference, ...seen } = await (await startPreview(version, text)).show();
			expect(difference.animations[0].pieces[0].pointer, name).not.toBe("");
			expect(seen, name).toEqual(await seenAfresh(text));
		}
	},
);

test.each(FORMAT_VERSIONS)("long %s deform keys of a weighted mesh follow an edit to its vertices", async (version) => {
	const sail = `/animations/wave/${version >= "4.1" ? "attachments/default/cloth/sail/deform" : "deform/default/cloth/sail"}`;
	const keys = [0, 1, 2, 3].map(
		(time) => `{ "time": ${time}, "vertices": [${time}, 9]${" ".repeat(LARGE_SECTION / 3)}}`,
	);
	const preview = await startPreview(version, smallRigWith({ ...showing("sail"), [sail]: `[${keys}]` }, version));
	const { document } = preview;
	const vertices = () => document.json.resolve("/skins/0/attachments/cloth/sail/vertices");
	let last = await preview.show();
	for (const edit of [
		() => replaceValue(vertices().item(2), "77"),
		() => replaceValue(vertices().item(0), `${vertices().item(0).number + 1}, 0, 5, 5, 0.5`),
	]) {
		document.edit(edit());
		const { difference: _, ...seen } = await preview.show();
		expect(seen).toEqual(await seenAfresh(document.source.copy().toString()));
		expect(seen.frames).not.toEqual(last.frames);
		last = seen;
	}
});

test("a 3.8 draw order is upgraded once until it is edited, and gives way to one in the later spelling", async () => {
	const preview = await startPreview("3.8");
	const { document } = preview;
	const at = (pointer) => document.json.resolve(`/animations/wave${pointer}`);
	const orderPiece = () =>
		buildSplitScene(document, SELECTION).scene.animations[0].pieces.find(({ pointer }) => pointer === "/drawOrder");
	const before = orderPiece();
	document.edit(replaceValue(at("/bones/goal/translate/2/y"), "77"));
	expect(orderPiece().json).toContain("cloth");
	expect(orderPiece()).toBe(before);
	for (const edit of [
		() => replaceValue(at("/draworder/0/offsets/0/offset"), "2"),
		() => insertMember(at(""), "drawOrder", '[{ "offsets": [{ "slot": "fx", "offset": 1 }] }]', 0),
		() => replaceValue(at("/draworder/0/offsets/0/offset"), "1"),
	]) {
		document.edit(edit());
		const { difference: _, ...seen } = await preview.show();
		expect(seen).toEqual(await seenAfresh(document.source.copy().toString()));
	}
});

test("the upgraded parts of a 3.8 animation outlive an edit to the setup, unless it breaks or mends them", async () => {
	const preview = await startPreview("3.8");
	const { document } = preview;
	const pieces = () => buildSplitScene(document, SELECTION).scene.animations[0].pieces;
	const before = pieces();
	document.edit(replaceValue(document.json.resolve("/bones/1/length"), "65"));
	expect(pieces().filter((piece) => !before.includes(piece))).toEqual([]);
	for (const [name, lost] of [
		['"8"', ["/animations/wave/bones/7"]],
		['"7"', []],
	]) {
		document.edit(replaceValue(document.json.resolve("/bones/5/name"), name));
		const { difference: _, ...seen } = await preview.show();
		expect(seen.leftOut).toEqual(lost);
		expect(seen).toEqual(await seenAfresh(document.source.copy().toString()));
	}
});

const MANY_KEYS = "/animations/wave/bones/goal/translatex";
const BESIDE_THEM = "/animations/wave/bones/goal/translatey";

function rigOfManyKeys() {
	const key = (at) => `{ "time": ${at}, "value": ${at % 7}, "curve": [${at}.25, 2, ${at}.75, 3]${" ".repeat(250)}}`;
	const keys = `[${Array.from({ length: 400 }, (_, at) => key(at))}]`;
	return smallRigWith({ [MANY_KEYS]: keys, [BESIDE_THEM]: keys });
}

test("the curve that ends a run follows an edit to the first key of the next", async () => {
	const preview = await startPreview("4.2", rigOfManyKeys());
	const { document } = preview;
	const { difference } = await preview.show();
	const [, secondRun] = difference.animations[0].pieces.filter(({ pointer }) => MANY_KEYS.endsWith(pointer));
	const { time } = JSON.parse(secondRun.json)[0];
	const frameBefore = (poser) => poser.pose({ animation: "wave", time: time - 0.5, skins: [] }).frame;
	const old = structuredClone(frameBefore(preview.poser));
	document.edit(replaceValue(document.json.resolve(`${MANY_KEYS}/${time}/value`), "90"));
	await preview.show();
	const fresh = await startPreview("4.2", document.source.copy().toString());
	await fresh.show();
	expect(frameBefore(preview.poser)).toEqual(frameBefore(fresh.poser));
	expect(frameBefore(preview.poser)).not.toEqual(old);
});

test("a run of keys that is pasted after itself is played twice", async () => {
	const preview = await startPreview("4.2");
	const { document } = preview;
	await preview.show();
	const { end, text } = document.json.resolve("/animations/wave/attachments/default/cloth/flag/deform/2");
	document.edit({ start: end, end, text: `,${text}` });
	const { difference: _, ...seen } = await preview.show();
	expect(seen).toEqual(await seenAfresh(document.source.copy().toString()));
});

test("an edit to a long timeline leaves the runs of the one beside it as they are", () => {
	const document = new RigDocument(rigOfManyKeys());
	const runsAfter = (value) => {
		document.edit(replaceValue(document.json.resolve(`${MANY_KEYS}/9/value`), value));
		const { pieces } = buildSplitScene(document, SELECTION).scene.animations[0];
		return pieces.filter(({ pointer }) => BESIDE_THEM.endsWith(pointer));
	};
	const [before, after] = [runsAfter("1"), runsAfter("2")];
	expect(before.length).toBeGreaterThan(1);
	expect(after.map((run) => before.includes(run))).toEqual(before.map(() => true));
});

test("keys are kept only where the latest edit was", () => {
	const { json } = new RigDocument(rigOfManyKeys());
	const keptAfter = (pointer) => {
		json.edit(replaceValue(json.resolve(pointer), "7"));
		return [MANY_KEYS, BESIDE_THEM].map((timeline) => json.resolve(timeline).keepsItems);
	};
	expect(json.resolve(MANY_KEYS).keepsItems).toBe(false);
	expect(keptAfter(`${MANY_KEYS}/9/value`)).toEqual([true, true]);
	expect(keptAfter("/bones/1/length")).toEqual([false, false]);
});

test("timelines of many keys are checked and posed as fresh ones, key after key", { timeout: 3_600_000 }, async () => {
	const text = rigOfManyKeys();
	const edit = fc.tuple(
		fc.constantFrom(MANY_KEYS, MANY_KEYS, BESIDE_THEM),
		fc.constantFrom(0, 1, 2, 3, 4, 5, 200, 398, 399),
		fc.constantFrom("time", "value", "curve/0", "curve/1", "curve/2"),
		fc.constantFrom("0.5", "2.5", "4", "900", '"x"'),
	);
	const property = fc.asyncProperty(fc.array(edit, { minLength: 8 }), async (series) => {
		const preview = await startPreview("4.2", text);
		const { document } = preview;
		for (const [timeline, index, field, json] of series) {
			const node = document.json.resolve(`${timeline}/${index}/${field}`);
			document.edit(replaceValue(node, json));
			const now = document.source.copy().toString();
			const { difference: _, ...seen } = await preview.show();
			expect(JSON.stringify(seen)).toBe(JSON.stringify(await seenAfresh(now)));
			expect(JSON.stringify(checkRig(document))).toBe(JSON.stringify(checkRig(new RigDocument(now))));
		}
	});
	await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 2), endOnFailure: true });
});

test("a difference from another scene is refused, and the next one is whole", async () => {
	const preview = await startPreview("4.2");
	const { difference: _, ...shown } = await preview.show();
	const late = preview.ask().difference;
	const scene = preview.relay.receive(preview.ask().difference);
	expect(() => preview.relay.receive(late)).toThrow("another scene");
	expect(() => preview.poser.loadDifference(differenceBetween(scene, scene), null)).toThrow("another scene");
	const { difference, ...again } = await preview.show();
	expect([difference.since, again]).toEqual([undefined, shown]);
});
