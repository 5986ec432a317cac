import { describe, expect, test } from "vitest";
import { parseAtlas } from "../../../core/atlas/parse-atlas";
import { FLAG } from "../../../core/rules/example-places";
import { EMPTY_PLACEHOLDER, showing, smallRig, smallRigWith } from "../../support/small-rig";
import { fixed, found, problemsIn } from "./problems";

const { flag } = smallRig().skins[0].attachments.cloth;

describe("a slot that no skin fills", () => {
	test.each(["3.8", "4.2", "4.3"])("is only suspected in an export with skins, in %s", (version) => {
		expect(found(EMPTY_PLACEHOLDER, version)).toEqual(Array(2).fill('suspicion unknown-attachment "sword"'));
	});

	test.each([
		["a rig that no editor wrote", { "/skeleton/hash": '""' }],
		["a rig with only the default skin", { "/skins": [{ ...smallRig().skins[0], bones: ["hat"] }] }],
		["a slot that a skin fills under another name", { "/skins/1/attachments/hand/swords": { width: 5, height: 5 } }],
	])("is an error in %s", (_, changes) => {
		expect(found({ ...EMPTY_PLACEHOLDER, ...changes })).toEqual(Array(2).fill('error unknown-attachment "sword"'));
	});
});

describe("deform-misses-other-skin", () => {
	const keys = [{ offset: 2, vertices: [4, 9] }];
	const twoSkins = (spring) => ({
		...showing("cape"),
		"/skins/1/attachments/cloth/cape": flag,
		"/skins/2": { name: "spring", attachments: { cloth: { cape: spring } } },
	});

	test.each([
		["4.0", "/animations/wave/deform/SKIN/cloth/cape"],
		["4.2", "/animations/wave/attachments/SKIN/cloth/cape/deform"],
	])("finds a copy between two skins that are not the default, and copies the keys, in %s", (version, at) => {
		const changes = { ...twoSkins(flag), [at.replace("SKIN", "winter")]: keys };
		expect(found(changes, version)).toEqual([expect.stringMatching(/^suspicion deform-misses-other-skin/)]);
		expect(JSON.parse(fixed(changes, at.replace("SKIN", "spring"), version))).toEqual(keys);
	});

	test("offers the same numbers only to a mesh whose vertices are in the same order", () => {
		const fixesFor = (uvs) =>
			problemsIn(
				smallRigWith({ "/skins/1/attachments/cloth/flag": { ...flag, uvs, triangles: [0, 1, 3, 1, 2, 3] } }),
			).map(({ code, fixes }) => [code, fixes.length]);
		expect(fixesFor(flag.uvs)).toEqual([["deform-misses-other-skin", 1]]);
		expect(fixesFor([...flag.uvs.slice(2), ...flag.uvs.slice(0, 2)])).toEqual([["deform-misses-other-skin", 0]]);
	});

	test("leaves alone another skin's mesh that is cut differently", () => {
		const other = twoSkins({ ...flag, triangles: [0, 1, 3, 1, 2, 3] });
		expect(found({ ...other, "/animations/wave/attachments/winter/cloth/cape/deform": keys })).toEqual([]);
	});
});

describe("clip-inside-clip", () => {
	const clip = (end) => ({ type: "clipping", end, vertexCount: 3, vertices: [0, 0, 9, 0, 0, 9] });
	const slots = (...names) =>
		names.map((name) => ({ name, bone: "root", attachment: name.endsWith("Clip") ? name : undefined }));
	const rig = (end) => ({
		"/slots": [...slots("aClip"), ...smallRig().slots, ...slots("bClip", "last")],
		"/skins/0/attachments/aClip/aClip": clip(end),
		"/skins/0/attachments/bClip/bClip": clip("last"),
	});
	const NESTED = ['suspicion clip-inside-clip "bClip"'];

	test("ends the first clip before the second", () => {
		expect(found(rig("last"))).toEqual(NESTED);
		expect(fixed(rig("last"), "/skins/0/attachments/aClip/aClip/end")).toBe('"track"');
	});

	test("knows that only 4.3 can end a clip on the slot of the next", () => {
		expect([found(rig("bClip"), "4.2"), found(rig("bClip"), "4.3")]).toEqual([NESTED, []]);
	});

	test("follows attachment keys and the draw order", () => {
		const hidden = { ...rig("last"), "/slots/4": { name: "bClip", bone: "root" } };
		const shown = { "/animations/wave/slots/bClip/attachment": [{ time: 0.5, name: "bClip" }] };
		const moved = { "/animations/wave/drawOrder": [{ time: 1, offsets: [{ slot: "bClip", offset: -2 }] }] };
		const momentsIn = (changes) => problemsIn(smallRigWith(changes)).map(({ moment }) => moment);
		expect(momentsIn(hidden)).toEqual([]);
		expect(momentsIn({ ...hidden, ...shown })).toEqual([{ animation: "wave", time: 0.5, slot: "bClip" }]);
		expect(momentsIn({ ...rig("track"), ...moved })).toEqual([{ animation: "wave", time: 1, slot: "bClip" }]);
	});
});

describe("clip-crosses-itself", () => {
	const MASK = "/skins/0/attachments/cloth/mask";
	const mask = (vertexCount, vertices) => ({ [MASK]: { type: "clipping", vertexCount, vertices } });

	test("untwists a bow tie, and leaves a concave polygon alone", () => {
		expect(JSON.parse(fixed(mask(4, [0, 0, 9, 0, 0, 9, 9, 9]), `${MASK}/vertices`))).toEqual([0, 0, 9, 0, 9, 9, 0, 9]);
		expect(found(mask(5, [0, 0, 9, 0, 9, 9, 4, 2, 0, 9]))).toEqual([]);
	});

	test("places weighted vertices by their bones", () => {
		const onTip = (x) => mask(4, [1, 1, 0, 0, 1, 1, 1, 9, 0, 1, 1, 2, x, 9, 1, 1, 1, 5, 9, 1]);
		expect([found(onTip(0)).length, found(onTip(-60)).length]).toEqual([0, 1]);
	});
});

test("hull-does-not-fit has no fix when the outline does not come first", () => {
	const fan = { ...flag, uvs: [0.5, 0.5, ...flag.uvs], vertices: [50, 0, ...flag.vertices], hull: 3 };
	const problems = problemsIn(smallRigWith({ [FLAG]: { ...fan, triangles: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1] } }));
	expect(problems.map(({ code, fixes }) => [code, fixes])).toEqual([["hull-does-not-fit", []]]);
});

describe("mesh-reaches-stripped-pixels", () => {
	// The 20 pixels on the right of the flag are stripped. Turned counter-clockwise, they lie above it.
	const reaches = (rotate, star, mesh = flag) => {
		const text = `p.png\nsize: 256, 256\nflag\nbounds: 100, 100, 80, 40\noffsets: 0, 0, 100, 40\nrotate: ${rotate}\nstar\nbounds: ${star}, 10, 10`;
		const art = { kind: "atlas", fileName: "p.atlas", atlas: parseAtlas(text), images: new Map() };
		return problemsIn(smallRigWith({ [FLAG]: mesh }), { art }).some(
			({ code, pointer }) => code === "mesh-reaches-stripped-pixels" && pointer === FLAG,
		);
	};

	test.each([
		[0, "185, 100", true],
		[0, "85, 100", false],
		[90, "110, 85", true],
		[90, "185, 100", false],
	])("turned by %d, with a neighbour at %s: %s", (rotate, star, expected) => {
		expect(reaches(rotate, star)).toBe(expected);
	});

	test("goes by the triangles, not by the box around them", () => {
		const lowerLeft = { ...flag, triangles: [0, 1, 3] };
		expect([reaches(0, "185, 100", lowerLeft), reaches(0, "185, 130", lowerLeft)]).toEqual([false, true]);
	});
});
