import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { FLAG_DEFORM } from "../../../core/rules/example-places";
import { RULE_GROUPS } from "../../../core/rules/registry";
import { applyEdits } from "../../../core/text/apply-edits";
import { inProject } from "../../../scripts/project-root";
import { playedProblems } from "../../support/played-problems";
import { smallRig, smallRigWith } from "../../support/small-rig";

const PLAYED = RULE_GROUPS.get("Found by playing");
const WAVE = "/animations/wave";

/** The played problems of the small rig with these changes. Any fix must leave none. */
async function play(changes, version = "4.2") {
	const isPlayed = ({ code }) => PLAYED.some((rule) => rule.code === code);
	const text = smallRigWith(changes, version);
	const problems = (await playedProblems(text)).filter(isPlayed);
	for (const { safe, edits } of problems.flatMap(({ fixes }) => fixes)) {
		expect([safe, (await playedProblems(applyEdits(text, edits))).filter(isPlayed)]).toEqual([false, []]);
	}
	return problems;
}

const blamed = async (changes, version = "4.2") =>
	(await play(changes, version)).map(({ code, pointer, moment }) => `${code} ${pointer} at ${moment?.time}`);

test.each(PLAYED.filter(({ example }) => example.at))(
	"$code reports its bad example only",
	async ({ code, example }) => {
		const { at, bad, good, version } = example;
		expect((await play({ [at]: bad }, version)).map((problem) => problem.code)).toEqual([code]);
		expect(await play({ [at]: good }, version)).toEqual([]);
	},
);

test("our sample plays with no problem", async () => {
	expect(await playedProblems(readFileSync(inProject("examples/lantern-fox/lantern-fox.json"), "utf8"))).toEqual([]);
});

describe("plays-nan", () => {
	test.each(["3.8", "4.0"])("blames a key of 0 that lies between two frames, in %s", async (version) => {
		const scale = [{}, { time: 0.52, y: 0 }, { time: 1 }];
		expect(await blamed({ [`${WAVE}/bones/root/scale`]: scale }, version)).toEqual([
			`plays-nan ${WAVE}/bones/root/scale/1/y at 0.52`,
		]);
	});

	test("finds it only in the skin whose constraint divides", async () => {
		const [problem, ...others] = await play(
			{ "/ik/0/skin": true, "/skins/1/ik": ["aim"], [`${WAVE}/bones/root/scale`]: [{ x: 0 }] },
			"4.0",
		);
		expect([problem.moment, others]).toEqual([{ animation: "wave", time: 0, skins: ["winter"], bone: "pole" }, []]);
	});

	test("finds it in a clipped slot", async () => {
		const problems = await play({
			"/ik": [],
			"/slots": [{ name: "mask", bone: "root", attachment: "mask" }, ...smallRig().slots],
			"/skins/0/attachments/mask/mask": { type: "clipping", vertexCount: 3, vertices: [-9, -9, 50, -9, -9, 50] },
			[`${WAVE}/bones/pole/scale`]: [{}, { time: 0.5, y: 0 }],
		});
		expect(problems).toMatchObject([{ pointer: `${WAVE}/bones/pole/scale/1/y`, moment: { slot: "cloth" } }]);
	});
});

describe("ik-flips", () => {
	const bends = [{}, { time: 0.5, bendPositive: false }, { time: 1, bendPositive: false }];

	test.each(FORMAT_VERSIONS)("blames the key that bends a bent limb the other way, in %s", async (version) => {
		const keys = [{}, { time: 0.5, bendPositive: false }, { time: 1 }];
		expect(await blamed({ [`${WAVE}/ik/aim`]: keys }, version)).toEqual([
			`ik-flips ${WAVE}/ik/aim/1/bendPositive at 0.5`,
		]);
	});

	test("lets a straight limb change sides", async () => {
		expect(await blamed({ "/bones/3/y": 100, [`${WAVE}/ik/aim`]: bends })).toEqual([]);
	});

	test("blames the move that takes the target over the base", async () => {
		const translate = [{ x: 0.5 }, { time: 1, x: 0.5, y: -170 }];
		expect(await blamed({ [`${WAVE}/bones/goal/translate`]: translate })).toEqual([
			`ik-flips ${WAVE}/bones/goal/translate/1 at 0.5333`,
		]);
	});
});

describe("mesh-turns-inside-out", () => {
	const fold = [{}, { time: 0.5, offset: 2, vertices: [-180, 5] }, { time: 1 }];

	test.each(["4.1", "4.3"])("names the frame, the key and the triangles, in %s", async (version) => {
		const attachment = { skin: "default", slot: "cloth", key: "flag" };
		expect(await play({ [FLAG_DEFORM]: fold }, version)).toMatchObject([
			{ pointer: `${FLAG_DEFORM}/1`, moment: { time: 0.5, attachment, triangles: [0] } },
		]);
	});

	test("sees a mesh that only another skin has", async () => {
		const at = FLAG_DEFORM.replace("default", "winter");
		const flag = { ...smallRig().skins[0].attachments.cloth.flag, triangles: [0, 1, 2, 0, 2, 3] };
		const changes = { "/skins/1": { name: "winter", attachments: { cloth: { flag } } }, [at]: fold };
		expect(await blamed(changes)).toEqual([`mesh-turns-inside-out ${at}/1 at 0.5`]);
	});

	test("blames the bone that folds a weighted mesh, and not the one that carries it", async () => {
		const out = (x) => ({ translate: [{}, { time: 0.5, x }, { time: 1 }] });
		const changes = {
			"/ik": [],
			"/slots/0/attachment": '"sail"',
			[`${WAVE}/bones`]: { pole: out(900), tip: out(-400) },
		};
		expect((await play(changes)).map(({ pointer }) => pointer)).toEqual([`${WAVE}/bones/tip/translate/1`]);
	});

	test("leaves a mirrored mesh alone", async () => {
		const mirror = { "/slots/0/attachment": '"sail"', [`${WAVE}/bones/root/scale`]: [{}, { time: 0.5, x: -1.1 }] };
		expect(await blamed(mirror)).toEqual([]);
	});
});

describe("pops-at-seam", () => {
	const swing = (last) => [{}, { time: 0.5, value: 30 }, { time: 1, value: last }];
	const loop = { [`${WAVE}/bones/root/rotate`]: swing(0) };

	test("follows a popping limb through its IK to the target's key", async () => {
		const translate = [{}, { time: 0.5, x: 30 }, { time: 1, x: 20 }];
		// Beside a swing of the full length, `loop-does-not-close` would tell of it first.
		const shortSwing = { [`${WAVE}/bones/root/rotate`]: [{}, { time: 0.25, value: 30 }, { time: 0.5 }] };
		expect(await play({ ...shortSwing, [`${WAVE}/bones/goal/translate`]: translate })).toMatchObject([
			{ pointer: `${WAVE}/bones/goal/translate/2`, moment: { time: 1, seam: true, bone: "pole" } },
		]);
	});

	test("finds an attachment that does not come back, but not a flip book", async () => {
		const keys = (...names) => ({
			...loop,
			[`${WAVE}/bones/goal/rotate`]: swing(0),
			[`${WAVE}/slots/cloth/attachment`]: names.map((name, index) => ({ time: index / 4, name })),
		});
		expect(await blamed(keys("flag", "sail"))).toEqual([`pops-at-seam ${WAVE}/slots/cloth/attachment/1 at 1`]);
		expect(await blamed(keys("flag", "sail", "flag", "torn"))).toEqual([]);
	});

	test("leaves alone an action, a full turn, a rig that travels, and what carries nothing", async () => {
		const others = { [`${WAVE}/bones/goal/rotate`]: swing(0), [`${WAVE}/bones/goal/shearx`]: swing(0) };
		expect(await blamed({ [`${WAVE}/bones/root/rotate`]: swing(20) })).toEqual([]);
		expect(await blamed({ ...others, [`${WAVE}/bones/root/rotate`]: [{}, { time: 1, value: 360 }] })).toEqual([]);
		expect(await blamed({ ...others, [`${WAVE}/bones/root/translate`]: [{}, { time: 1, x: 300 }] })).toEqual([]);
		expect(await blamed({ ...loop, [`${WAVE}/bones/goal/rotate`]: swing(20) })).toEqual([]);
	});
});
