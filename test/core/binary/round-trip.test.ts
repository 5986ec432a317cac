import { describe, expect, test } from "vitest";
import { formatText } from "../../../core";
import { capitalised } from "../../../core/base/wording";
import { BONE_PROPERTIES } from "../../../core/format/table/constraints";
import { SKELETON } from "../../../core/format/table/skeleton";
import { FORMAT_VERSIONS, RUNTIME_VERSIONS, TRAITS } from "../../../core/protocol/version";
import { randomFrom } from "../../differential/mutate";
import { everything } from "../../fixtures/everything";
import { officialRig, readOfficially } from "../../runtime/official";
import { smallRig, smallRigWith } from "../../support/small-rig";
import { expectSamePoses, play } from "../refactor/judge";
import { decoded, encoded, errorsAndWarnings, officialDifferences, sameBytes } from "./judge";

const RUNS = Number(process.env.FUZZ_RUNS ?? 2);

/** The JavaScript reader of JSON passes over these, or spells them differently. */
const NOT_IN_BOTH_READERS = /^\/(hash|audioPath|bones\/\d+\/(visible|icon)|skins\/\d+\/color\/.):/;

test.each(FORMAT_VERSIONS)("a %s rig that uses everything comes back as it was", (version) => {
	const { text } = everything(version);
	const { bytes, losses } = encoded(text);
	const back = decoded(bytes);
	expect(losses.map(({ pointer }) => pointer)).toEqual([
		...(version === "3.8" ? [] : ["/skeleton/hash", "/animations/slots/slots/additive/alpha/1/value"]),
		...(TRAITS.holdsFirstShearMix[version] ? ["/animations/constraints/transform/follow"] : []),
	]);
	expect(errorsAndWarnings(back)).toEqual([]);
	expect(formatText(back).text).toBe(back);
	expect(encoded(back, { isBinary: true }).losses).toEqual([]);
	expect(sameBytes(encoded(back).bytes, bytes)).toBe(true);
	expectSamePoses(play(text), play(back.replace("0.5019608", "0.5")));
});

test.each(RUNTIME_VERSIONS)(
	"the official %s readers find the same values in each form, whatever is set",
	(version) => {
		for (let seed = 0; seed < RUNS; seed++) {
			const text = JSON.stringify(varied(version, seed));
			const { bytes } = encoded(text);
			const differences = officialDifferences(version, text, bytes).filter((it) => !NOT_IN_BOTH_READERS.test(it));
			expect(differences, `seed ${seed}`).toEqual([]);
			const back = decoded(bytes);
			expect(officialDifferences(version, text, back), `seed ${seed}`).toEqual([]);
			expect(sameBytes(encoded(back).bytes, bytes), `seed ${seed}`).toBe(true);
		}
	},
	600_000,
);

describe.each(RUNTIME_VERSIONS)("a hand-written %s rig", (version) => {
	const expectSameInBinary = (rig) => {
		const text = typeof rig === "string" ? rig : JSON.stringify(rig);
		const { bytes } = encoded(text);
		expectSamePoses(officialRig(version, text, null), officialRig(version, bytes, null));
		const back = decoded(bytes);
		expect(errorsAndWarnings(back)).toEqual(errorsAndWarnings(text));
		expect(sameBytes(encoded(back).bytes, bytes)).toBe(true);
		return { bytes, back };
	};

	test("needs no hull, edges or sizes, and may have its members in any order", () => {
		const reversed = (value) => {
			if (Array.isArray(value)) return value.map(reversed);
			if (typeof value !== "object") return value;
			return Object.fromEntries(
				Object.entries(value)
					.reverse()
					.map(([name, child]) => [name, reversed(child)]),
			);
		};
		const { back } = expectSameInBinary(reversed(smallRig(version)));
		expect(back).not.toMatch(/"(images|edges|stringTable)"/);
	});

	test("may jump at time 0, and only its events then leave that time out", () => {
		const rig = smallRig(version);
		rig.animations.wave = {
			bones: { pole: { rotate: [{}, { time: 0, value: 40 }, { time: 1 }] } },
			events: [{ name: "clap" }, { name: "clap" }],
		};
		const { back } = expectSameInBinary(rig);
		expect(JSON.parse(back).animations.wave).toEqual(rig.animations.wave);
	});

	test("may have a second root, the default skin last, a clip with no end, and a mesh in two pieces", () => {
		const rig = smallRig(version);
		rig.bones.push({ name: "island", x: 30 }, { name: "palm", parent: "island", y: 5 });
		rig.slots.push(
			{ name: "mask", bone: "palm", attachment: "hole" },
			{ name: "two", bone: "palm", attachment: "two" },
		);
		const vertices = [0, 0, 9, 0, 0, 9, 20, 0, 29, 0, 20, 9];
		Object.assign(rig.skins[0].attachments, {
			mask: { hole: { type: "clipping", vertexCount: 3, vertices: vertices.slice(0, 6) } },
			two: { two: { type: "mesh", uvs: vertices.map((it) => it / 32), triangles: [0, 1, 2, 3, 4, 5], vertices } },
		});
		rig.skins.reverse();
		const { bytes, back } = expectSameInBinary(rig);
		const data = readOfficially(version, bytes, null);
		expect(data.findBone("island").parent).toBeFalsy();
		expect([...data.defaultSkin.getAttachment(4, "two").triangles]).toEqual([0, 1, 2, 3, 4, 5]);
		expect(JSON.parse(back).bones.at(-2)).toEqual({ name: "island", x: 30 });
	});

	test("keeps odd names, and their order", () => {
		const names = ["10", "2", "a/b", 'say "hi"\n', "größe 名前 😀", "__proto__"];
		const animations = `{ ${names.map((name) => `${JSON.stringify(name)}: {}`).join(", ")} }`;
		const rig = smallRig(version);
		const { bytes } = encoded(
			JSON.stringify({ ...rig, constraints: undefined, animations: 0 }).replace(/0\}$/, `${animations}}`),
		);
		expect(readOfficially(version, bytes, null).animations.map(({ name }) => name)).toEqual(names);
		expect(decoded(bytes)).toContain(names.map((name) => `\t${JSON.stringify(name)}: {}`).join(",\n"));
	});

	test("gives an event key the values of its event", () => {
		const event = { int: -7, float: 1.5, string: "up", audio: "clap.ogg", volume: 0.5, balance: -0.25 };
		const keys = [{ name: "clap" }, { time: 1, name: "clap", int: 0, float: 0, string: "", volume: 1, balance: 0 }];
		const { bytes } = encoded(smallRigWith({ "/events/clap": event, "/animations/wave/events": keys }, version));
		for (const form of [bytes, decoded(bytes)]) {
			const { events } = readOfficially(version, form, null).findAnimation("wave").timelines[0];
			expect(events.map((it) => [it.intValue, it.floatValue, it.stringValue, it.volume, it.balance])).toEqual([
				[-7, 1.5, "up", 0.5, -0.25],
				[0, 0, "", 1, 0],
			]);
		}
	});
});

test("a large rig, which is printed part by part, gives the same text", () => {
	const rig = smallRig();
	const outline = {
		type: "boundingbox",
		vertexCount: 70_000,
		vertices: Array.from({ length: 140_000 }, (_, at) => at % 99),
	};
	const link = (skin) => ({ type: "linkedmesh", skin, parent: "flag" });
	rig.skins.push(
		{ name: "early", attachments: { cloth: { outline, copy: link("late") } } },
		{ name: "late", attachments: { cloth: { flag: rig.skins[0].attachments.cloth.flag } } },
		{ name: "last", attachments: { cloth: { copy: link("late") } } },
	);
	const back = decoded(encoded(JSON.stringify(rig)).bytes);
	expect(JSON.parse(back)).toMatchObject({ skins: rig.skins, animations: rig.animations });
	expect(formatText(back).text === back).toBe(true);
});

test("names that look alike to the printer stay apart", () => {
	const names = ["walk", "wall", "walk ", 'wa"k', "wälk", "walk-and-run", "walk-and-ran", "walk-and-runs", "\n"];
	const { bytes } = encoded(smallRigWith({ "/animations": Object.fromEntries(names.map((name) => [name, {}])) }));
	for (const text of [decoded(bytes), decoded(bytes)]) expect(Object.keys(JSON.parse(text).animations)).toEqual(names);
});

test("-0 stays -0, and a default is left out", () => {
	const back = decoded(encoded(smallRigWith({ "/bones/1/x": "-0", "/bones/1/y": "0", "/bones/1/scaleX": "1" })).bytes);
	expect(back).toContain('{ "name": "pole", "parent": "root", "length": 60, "x": -0 }');
});

test.each(["", "x", "1234567", "0123456789abcdef0123456789abcdef", "é".repeat(200)])(
	"3.8 keeps the hash %j",
	(hash) => {
		const { bytes, losses } = encoded(smallRigWith({ "/skeleton/hash": JSON.stringify(hash) }, "3.8"));
		expect(losses).toEqual([]);
		expect(JSON.parse(decoded(bytes)).skeleton.hash).toBe(hash);
	},
);

test("the string table keeps its order and its repeats, and one that is out of date does no harm", () => {
	const withTable = (order) => smallRigWith({ "/skeleton/stringTable": order });
	const order = [4, 0, 0, 3, 1, 2, 1];
	expect(JSON.parse(decoded(encoded(withTable(order)).bytes)).skeleton.stringTable).toEqual(order);
	const { bytes, losses } = encoded(withTable([99, -1, 0.5, 2]));
	expect(losses).toEqual([]);
	expect(officialDifferences("4.2", encoded(smallRigWith({})).bytes, bytes)).toEqual([]);
});

test("the string table keeps the names that nothing uses, in their places", () => {
	const header = { stringTable: [-1, 0, 1, -2, 2, 3, 4], unusedStrings: ["background", "sketch"] };
	const text = smallRigWith({
		"/skeleton/stringTable": header.stringTable,
		"/skeleton/unusedStrings": header.unusedStrings,
	});
	const { bytes, losses } = encoded(text);
	expect([losses, errorsAndWarnings(decoded(bytes))]).toEqual([[], []]);
	expect(JSON.parse(decoded(bytes)).skeleton).toMatchObject(header);
	expect(officialDifferences("4.2", encoded(smallRigWith({})).bytes, bytes)).toEqual([]);
});

/** The rig that uses everything, with its settings drawn anew from the values that flags and defaults turn on. */
function varied(version, seed) {
	const random = randomFrom(seed);
	const pick = (...values) => values[Math.floor(random() * values.length)];
	const valueFor = ({ name, type }, noun) => {
		// The reader of JSON has other defaults than the editor for these.
		if (type.kind === "color" && !/key|slot|region|mesh/.test(noun)) return "123456ff";
		if (name === "volume" || name === "balance") return pick(0, 0.5, 1);
		if (name === "mixShearY" && TRAITS.holdsFirstShearMix[version] && noun.endsWith("key")) return 0.5;
		if (noun === "alpha key" && name === "value") return pick(undefined, 1, 0.2);
		// At 0, these would make a bone NaN.
		const divides = /^(bone|mass key|scale.? key)$/.test(noun) || name === "mass";
		if (divides && type.kind === "number") return pick(1, 0.3, 7);
		if (type.kind === "boolean" && name !== "skin") return pick(undefined, true, false);
		if (type.kind === "choice" && type.lenient) return pick(undefined, ...type.values);
		if (type.kind === "number" && !type.whole) return pick(undefined, 0, 1, 0.3);
		return KEEP;
	};
	const visit = (value, type) => {
		if (!value) return;
		if (type.kind === "list") for (const item of value) visit(item, type.item);
		if (type.kind === "map") for (const member of Object.values(value)) visit(member, type.value);
		if (type.kind === "union") visit(value, type.variants.get(value.type ?? type.implied));
		if (type.kind !== "object" || type.noun === "header") return;
		for (const field of type.fields[version].values()) {
			const isFixed = field.required || /^(time|fps|index|delay|offset|timelines|deform)$/.test(field.name);
			const drawn = isFixed ? KEEP : valueFor(field, type.noun);
			if (drawn === KEEP) visit(value[field.name], field.type);
			else value[field.name] = drawn;
		}
		// The reader of JSON passes over the mix of a property that nothing drives.
		for (const name of type.fields[version].has("properties") ? BONE_PROPERTIES : []) {
			if (!Object.values(value.properties).some(({ to }) => to[name])) value[`mix${capitalised(name)}`] = undefined;
		}
		// A binary has no place for the mode without the scale.
		if (type.noun === "physics constraint" && value.bone && !value.scaleX) value.scaleY = undefined;
	};
	const rig = JSON.parse(everything(version).text);
	visit(rig, SKELETON);
	rig.skeleton.hash = "AAAAAAAAAAA";
	return rig;
}

const KEEP = Symbol("keep");
