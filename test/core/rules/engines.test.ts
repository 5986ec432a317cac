import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { checkRig } from "../../../core/rules/check-rig";
import { FLAG, FLAG_DEFORM, POLE_TIMELINES, RAIL } from "../../../core/rules/example-places";
import { fixAll } from "../../../core/rules/fix-all";
import { EVERY_ENGINE } from "../../support/engines";
import { smallRigWith } from "../../support/small-rig";
import { problemsIn } from "./problems";

const under = (text, ...named) => checkRig(new RigDocument(text), { engines: { named } }).problems;
const gravest = (problems) =>
	["error", "warning", "hint"].find((it) => problems.some(({ severity }) => severity === it));

const ROTATE = `${POLE_TIMELINES}/rotate`;
const SLOT = "/animations/wave/slots/cloth";
const TORN = "/skins/0/attachments/cloth/torn";
const RIDE = { name: "ride", order: 1, bones: [], target: "track" };

// The severities are with no engine named, under csharp, and under cpp. The last says whether --fix settles it.
test.each([
	["4.2", { "/skeleton": { spine: "4.2" } }, "hint error hint", true],
	["4.2", { "/skeleton/hash": 7 }, "warning error warning", true],
	["4.2", { "/skeleton/spine": "4.2" }, "warning error error", true],
	["4.2", { "/skeleton/spine": '" 4.2.43"' }, "hint hint error", true],
	["4.3", { "/skeleton": { hash: "" } }, "hint error error", false],
	["4.2", { "/skeleton/x": "null" }, "hint error hint", true],
	["4.3", { "/bones/0/parent": "null" }, "warning error hint", true],
	["4.3", { "/bones/0/parent": '""' }, "warning error error", true],
	["4.3", { "/slots/0/color": '"#ff8800"' }, "warning error hint", true],
	["4.0", { "/slots/0/dark": '"102030ff"' }, "warning error hint", true],
	["4.0", { "/slots/0/dark": '"10203040"' }, "warning error hint", false],
	["4.2", { [`${SLOT}/rgba`]: [{ color: "FF8800" }] }, "warning error hint", true],
	["4.0", { [`${SLOT}/rgb`]: [{ color: "ff8800ff" }] }, "warning error hint", true],
	["4.0", { [`${SLOT}/attachment`]: [{ time: 1 }] }, "warning error error", true],
	["4.2", { [`${FLAG}/edges`]: "null" }, "warning error hint", true],
	["4.2", { [`${FLAG}/sequence`]: "null" }, "warning hint error", true],
	["4.2", { [`${FLAG}/parent`]: "null" }, "warning warning error", true],
	["4.2", { [`${TORN}/skin`]: '""' }, "warning error hint", true],
	["4.2", { [`${RAIL}/lengths`]: [90, 180, 270] }, "warning warning error", false],
	["4.2", { [FLAG_DEFORM]: [{ vertices: null }] }, "warning error hint", true],
	["4.2", { "/animations/wave/drawOrder": [{ offsets: null }] }, "warning error hint", true],
	["4.3", { [ROTATE]: [{ curve: null }, { time: 1 }] }, "warning error error", true],
	["3.8", { [ROTATE]: [{ curve: null }, { time: 1 }] }, "warning error hint", true],
	["3.8", { [ROTATE]: [{ curve: [] }, { time: 1 }] }, "warning error hint", true],
	["3.8", { [ROTATE]: [{}, { time: 1, curve: "stepped" }] }, "warning error error", false],
	["3.8", { "/skins/1": { name: "winter", bones: ["hat"] } }, "hint hint error", true],
	["4.2", { "/path/0": RIDE }, "warning warning error", false],
	["4.2", { "/path/0": { ...RIDE, rotateMode: "chain" } }, "warning warning warning", false],
	["4.1", { "/path/0": { ...RIDE, bones: ["root"] } }, "warning hint error", false],
	["4.2", { "/events/clap": { audio: "clap.ogg", volume: "1" } }, "warning error warning", true],
	["4.2", { "/events/clap": { volume: "1" } }, "warning warning warning", true],
	["4.2", { "/bones/0/icon": 5 }, "warning warning warning", true],
])("%s with %j is %s", (version, changes, severities, isFixed) => {
	const text = smallRigWith(changes, version);
	expect([problemsIn(text), under(text, "csharp"), under(text, "cpp")].map(gravest).join(" ")).toBe(severities);
	const check = (current) => checkRig(new RigDocument(current), EVERY_ENGINE).problems;
	expect(check(fixAll(text, check).text).length === 0).toBe(isFixed);
});

test.each([
	["4.1", { "/slots/0/dark": '"102030ff"', [`${SLOT}/attachment`]: [{ time: 1 }] }],
	["4.2", { [ROTATE]: [{}, { time: 1, curve: null }], "/bones/0/color": '"#ff8800"', "/bones/0/visible": "null" }],
	["4.2", { "/skeleton/audio": "null", "/slots/1/attachment": "null", [`${TORN}/skin`]: "null" }],
	["4.0", { "/skeleton/spine": '"v4.0.64"', "/path/0": { ...RIDE, bones: ["root"] } }],
])("every engine of %s takes %j", (version, changes) => {
	expect(problemsIn(smallRigWith(changes, version), EVERY_ENGINE)).toEqual([]);
});

test("what spine-cpp loads but misreads is a suspicion under it", () => {
	expect(under(smallRigWith({ "/slots/0/blend": '"Additive"' }), "cpp")).toMatchObject([
		{ suspicion: true, message: 'The editor writes "additive". Godot or Unreal (spine-cpp) misreads "Additive".' },
	]);
});

test("a fault of JavaScript's keeps its code, and names an engine only when the user has", () => {
	const text = smallRigWith({ "/bones/1/x": '"3"' });
	expect(under(text)[0].message).not.toContain("Unity");
	const [{ code, message }] = under(text, "csharp");
	expect(code).toBe("wrong-type");
	expect(message).toContain("Unity (spine-csharp) throws on a number in quotes.");
});

test("a project's kind raises the header's faults of its own engine, and gives that engine its name", () => {
	const text = smallRigWith({ "/skeleton": { spine: "v4.2" } });
	const found = (engines) => problemsIn(text, { engines }).map(({ severity, message }) => `${severity} ${message}`);
	expect(found({ project: "Defold" })).toEqual([
		'hint This header has no "hash". Unity (spine-csharp) throws on that.',
		'warning The version does not start with "4.2". Defold (spine-cpp) throws on it.',
	]);
	expect(found({ project: "Unity", named: ["js"] }).map((line) => line.split(" ")[0])).toEqual(["hint", "hint"]);
});

test("the header that a fix adds loads in every engine", () => {
	const { skeleton: _, ...headless } = JSON.parse(smallRigWith({}));
	const text = JSON.stringify(headless);
	const [{ start, end, text: header }] = under(text)[0].fixes[0].edits;
	expect(problemsIn(text.slice(0, start) + header + text.slice(end), EVERY_ENGINE)).toEqual([]);
});

test.each([
	[16_777_216, []],
	[16_777_217, ["csharp"]],
	[2 ** 31, ["csharp", "cpp"]],
])("an event's int of %d is misread by %j", (int, misreading) => {
	const text = smallRigWith({ "/events": { step: { int } }, "/animations/stomp": { events: [{ name: "step", int }] } });
	for (const engine of ["csharp", "cpp"]) {
		const suspected = problemsIn(text, { engines: { named: [engine] } }).filter(({ suspicion }) => suspicion);
		const expected = misreading.includes(engine) ? ["/events/step/int", "/animations/stomp/events/0/int"] : [];
		expect(suspected.map(({ pointer }) => pointer).sort()).toEqual(expected.sort());
	}
});
