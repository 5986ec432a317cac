import { expect, test } from "vitest";
import { binary, RigAnalysis } from "../../../core";
import { copy } from "../../../server/library";
import { smallRigWith } from "../../support/small-rig";
import { merged } from "../merge/merging";
import { attempt, edit, expectSamePoses, play } from "./judge";

const DOUBLED = '"translateMix": 0.25, "translateMix": 0.5';

const exportOf = (spine, mixes = DOUBLED) =>
	smallRigWith(
		{
			"/skeleton/spine": JSON.stringify(spine),
			"/transform/0": `{ "name": "lean", "order": 1, "bones": [ "tip" ], "target": "goal", ${mixes} }`,
			"/animations/wave/transform/lean": `[ { ${mixes} }, { "time": 1, "translateMix": 0 } ]`,
		},
		"3.8",
	);

const EXPORTED_DOWN = exportOf("3.8-from-4.0-from-4.1.24");
const AS_READ = exportOf("3.8-from-4.0-from-4.1.24", '"translateMix": 0.5');
const REMOVED = "Where the editor wrote a mix twice, the first is removed. 3.8 reads only the second.";

const repeatsIn = (text) => new RigAnalysis(text).check().problems.filter(({ code }) => code === "duplicate-member");

test("a mix that the editor doubled is a hint, and any other repeat an error", () => {
	expect(repeatsIn(EXPORTED_DOWN)).toMatchObject([
		{ severity: "hint", message: expect.stringContaining("for x and again for y"), fixes: [{ safe: false }] },
		{ severity: "hint" },
	]);
	for (const text of [exportOf("3.8.99"), exportOf("3.8-from-4.0.64", '"rotateMix": 0.25, "rotateMix": 0.5')])
		expect(repeatsIn(text)).toMatchObject([{ severity: "error" }, { severity: "error" }]);
});

test("an upgrade keeps the one that 3.8 reads, and says so", () => {
	const [doubled, single] = [EXPORTED_DOWN, AS_READ].map((text) => edit(text, { kind: "upgrade", to: "4.2" }));
	expect(doubled.text).toBe(single.text);
	expect(doubled.sideEffects).toEqual([REMOVED, ...single.sideEffects]);
	expect(attempt(exportOf("3.8.99"), { kind: "upgrade", to: "4.2" }).refusal).toMatch(/"translateMix" twice/);
});

test.each([
	{ kind: "reverseAnimation", animation: "wave" },
	{ kind: "retime", animation: "wave", scale: 2 },
	{ kind: "delete", part: { kind: "transform", name: "lean" } },
])("$kind poses as if the ignored one were not there", (intent) => {
	expectSamePoses(play(edit(AS_READ, intent).text), play(edit(EXPORTED_DOWN, intent).text));
});

test.each([undefined, ["transform"], ["deform"]])("its timelines %j can be copied", (timelines) => {
	const target = smallRigWith({ "/transform/0": JSON.parse(AS_READ).transform[0], "/animations": {} }, "3.8");
	const [doubled, single] = [EXPORTED_DOWN, AS_READ].map((source) => copy(source, target, { timelines }));
	expect(single.refusal).toBeUndefined();
	expect(doubled).toEqual(single);
});

test("hand edits go onto such an export", () => {
	const longer = (text) => text.replace('"length": 60', '"length": 61');
	const later = (text) => text.replace('"time": 1,', '"time": 2,');
	const { text, conflicts, sideEffects } = merged(EXPORTED_DOWN, longer(EXPORTED_DOWN), later(EXPORTED_DOWN));
	expect([text, conflicts, sideEffects]).toEqual([longer(later(AS_READ)), [], [REMOVED]]);
});

test("its binary holds the one that 3.8 reads", () => {
	const [doubled, single] = [EXPORTED_DOWN, AS_READ].map((text) => binary.encode(new RigAnalysis(text)));
	expect(doubled.bytes).toBeInstanceOf(Uint8Array);
	expect(doubled.bytes).toEqual(single.bytes);
});
