import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import { removeChildren, replaceValue, setMember } from "../../core/json/edits";
import { buildScene } from "../../core/preview/scene";
import { buildSplitScene } from "../../core/preview/split-scene";
import { smallRig } from "../support/small-rig";
import { pad, SELECTION, seenAfresh, startPreview, withPadding } from "./start-preview";

const SPIN = "/animations/wave/bones/goal/rotate";
const TINT = "/animations/wave/slots/cloth/color";
const RIPPLE = "/animations/wave/deform/default/cloth/flag";

/** The bone turns on and on with its angles kept under 360, so the upgrade adds turns, which a stepped key resets. */
function rigOfManyKeysIn38() {
	const keys = (of) => Array.from({ length: 60 }, (_, at) => ({ time: at / 20, ...of(at), ...pad(4_000) }));
	const rig = smallRig("3.8");
	const rotate = keys((at) => ({ angle: (at * 50) % 360, curve: at % 25 === 24 ? "stepped" : 0.25 }));
	const flag = keys((at) => ({ offset: 2, vertices: [at, 9], ...(at < 30 && { curve: 0.25, c3: 0.75 }) }));
	const color = keys((at) => ({ color: `ffff${at + 10}ff`, curve: 0.5 }));
	rig.animations.wave = {
		bones: { goal: { rotate, scale: [{ x: 2 }] } },
		slots: { cloth: { color } },
		deform: { default: { cloth: { flag } } },
	};
	return withPadding(rig);
}

test.each([
	[SPIN, "3/angle", "151"],
	[TINT, "10/color", '"ff0000ff"'],
	[RIPPLE, "10/vertices/0", "5"],
])("an edit to a long 3.8 timeline has only the runs around it upgraded again: %s", (timeline, field, json) => {
	const document = new RigDocument(rigOfManyKeysIn38());
	const runsAfter = (pointer, value) => {
		document.edit(replaceValue(document.json.resolve(`${timeline}/${pointer}`), value));
		const { pieces } = buildSplitScene(document, SELECTION).scene.animations[0];
		return pieces.filter((piece) => timeline.replace("color", "rgba").endsWith(piece.pointer));
	};
	buildSplitScene(document, SELECTION);
	const [before, after] = [runsAfter("1/time", "0.06"), runsAfter(field, json)];
	const remade = after.filter((run) => !before.includes(run));
	expect(remade.length).toBeGreaterThan(0);
	expect(remade.length).toBeLessThan(after.length / 2);
});

test("long 3.8 timelines are upgraded run by run as they are whole", { timeout: 3_600_000 }, async () => {
	const text = rigOfManyKeysIn38();
	const changes = {
		time: (key, n) => [setMember(key, "time", `${key.member("time").number + 0.001 * (n % 9)}`)],
		angle: (key, n) => [setMember(key, "angle", `${n % 400}`)],
		"a value, which 3.8 ignores": (key, n) => [setMember(key, "value", `${n % 400}`)],
		curve: (key, n) => [setMember(key, "curve", ['"stepped"', "0.5", "[]"][n % 3])],
		remove: (key, n) => removeChildren(key.parent.items().slice(key.key, key.key + (n % 7) + 1)),
		add: ({ end, text }) => [{ start: end, end, text: `,${text.replace(/[\d.]+/, (time) => +time + 0.0001)}` }],
	};
	const edit = fc.tuple(
		fc.constantFrom(SPIN, SPIN, SPIN, TINT, RIPPLE),
		fc.constantFrom(...Object.keys(changes)),
		fc.nat(59),
		fc.nat(),
	);
	const property = fc.asyncProperty(fc.array(edit, { minLength: 8 }), async (series) => {
		const document = new RigDocument(text);
		for (const [timeline, change, index, number] of series) {
			const keys = document.json.resolve(timeline).items();
			const edits = changes[change](keys[index % keys.length], number);
			for (const it of edits.sort((a, b) => b.start - a.start)) document.edit(it);
			const { pieces } = buildSplitScene(document, SELECTION).scene.animations[0];
			const fresh = buildScene(new RigDocument(document.source.copy().toString()), SELECTION).scene.animations[0];
			const whole = JSON.parse(fresh.json);
			const joined = (end) =>
				pieces.filter(({ pointer }) => end.endsWith(pointer)).flatMap((it) => JSON.parse(it.json));
			expect(joined(SPIN)).toEqual(whole.bones.goal.rotate ?? []);
			expect(joined("/slots/cloth/rgba")).toEqual(whole.slots.cloth.rgba ?? []);
			expect(joined(RIPPLE)).toEqual(whole.deform.default.cloth.flag ?? []);
		}
	});
	await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 4), endOnFailure: true });
});

describe.each(["4.1", "4.3"])("in a %s rig with a broken setup", (version) => {
	const SLIDE = "/animations/wave/bones/goal/translatex";
	const SPARK = "/animations/wave/attachments/default/fx/spark/sequence";
	const keys = (of) => Array.from({ length: 40 }, (_, at) => ({ time: at / 10, ...of(at), ...pad(4_000) }));
	const rig = smallRig(version);
	rig.slots[0].color = "red";
	rig.animations.wave = {
		slots: { cloth: { rgba: keys((at) => ({ color: `ffff${at + 10}ff` })) } },
		bones: { goal: { translatex: keys((at) => ({ value: at, curve: [at / 10, 1, at / 10, 2] })) } },
		attachments: {
			default: { fx: { spark: { sequence: keys((at) => ({ mode: "loop", ...(at === 0 && { delay: 0.05 }) })) } } },
		},
	};

	test("long timelines follow their edits", async () => {
		const preview = await startPreview(version, withPadding(rig));
		const { document } = preview;
		for (const timeline of [SLIDE, "/animations/wave/slots/cloth/rgba", SPARK]) {
			for (const index of [3, 22, 39, 0]) {
				document.edit(replaceValue(document.json.resolve(`${timeline}/${index}/time`), `${index / 10 + 0.01}`));
				const { difference: _, ...seen } = await preview.show();
				expect(seen).toEqual(await seenAfresh(document.source.copy().toString()));
			}
		}
	});

	test("only the runs around an edit are copied again", () => {
		// No runtime reads a comment, so the copy takes those out too.
		const document = new RigDocument(withPadding(rig).replaceAll('"value"', '/**/"value"'));
		const runsAfter = (value) => {
			document.edit(replaceValue(document.json.resolve(`${SLIDE}/20/value`), value));
			const { pieces } = buildSplitScene(document, SELECTION).scene.animations[0];
			return pieces.filter(({ pointer }) => SLIDE.endsWith(pointer));
		};
		const [, before, after] = ["1", "2", "3"].map(runsAfter);
		const remade = after.filter((run) => !before.includes(run));
		expect(after.flatMap(({ json }) => JSON.parse(json))[20].value).toBe(3);
		expect(remade.length).toBeLessThan(after.length / 2);
	});
});
