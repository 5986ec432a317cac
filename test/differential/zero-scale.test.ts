import { createRequire } from "node:module";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { nodeOptions } from "../../scripts/build/targets";
import { inProject } from "../../scripts/project-root";
import { problemsIn } from "../core/rules/problems";
import { playedProblems } from "../support/played-problems";
import { zeroScaleRig } from "./zero-scale-rigs";

const RIGS = Number(process.env.FUZZ_RUNS ?? 60);

// Vitest takes far longer to transform the four runtimes than esbuild to bundle them.
const BUNDLE = inProject(".cache/draw-officially.cjs");
await build({ ...nodeOptions, entryPoints: ["test/differential/draw-officially.ts"], outfile: BUNDLE });
const { drawOfficially } = createRequire(import.meta.url)(BUNDLE);

function givesNaN(version, text) {
	try {
		drawOfficially(version, text, "");
		return false;
	} catch (error) {
		expect(error.message).toMatch(/^(NaN|-?Infinity) in bone/);
		return true;
	}
}

function severityIn(text) {
	const severities = problemsIn(text).flatMap(({ code, severity }) => (code === "zero-scale-above" ? [severity] : []));
	return severities.includes("error") ? "error" : severities[0];
}

test.each(["4.0", "4.1", "4.2", "4.3"])("a scale of 0 is an error only where runtime %s gives NaN", (version) => {
	const rigs = Array.from({ length: RIGS }, (_, seed) => zeroScaleRig(version, seed));
	const refused = rigs.filter((text) => severityIn(text) === "error");
	expect(refused.length).toBeGreaterThan(0);
	expect(refused.filter((text) => !givesNaN(version, text))).toEqual([]);
});

test.each(["4.0", "4.1", "4.2", "4.3"])(
	"with --play, it is an error exactly where runtime %s gives NaN",
	async (version) => {
		const wrong = [];
		for (let seed = 0; seed < RIGS; seed++) {
			const text = zeroScaleRig(version, seed);
			const errors = (await playedProblems(text)).filter(
				({ code, severity }) => severity === "error" && /zero|nan/.test(code),
			);
			if (errors.length > 0 !== givesNaN(version, text) || errors.some(({ pointer }) => !/scale/.test(pointer)))
				wrong.push(seed);
		}
		expect(wrong).toEqual([]);
	},
);

test.each([
	["4.2", ["physics", "ik"], "error"],
	["4.2", ["ik", "physics"], undefined],
	["4.3", ["physics", "ik"], "error"],
	["4.3", ["ik", "physics"], undefined],
	["4.3", ["ik", "physics", "slider"], "error"],
])("below a flat bone in %s, %j in that order gives: %s", (version, kinds, severity) => {
	const settings = {
		ik: { bones: ["feather"], target: "root" },
		physics: { bone: "feather", rotate: 1 },
		slider: { animation: "tip" },
	};
	const constraints = kinds.map((type) => ({ type, name: type, ...settings[type] }));
	const lists = constraints.map(({ type, ...constraint }, order) => [type, [{ ...constraint, order }]]);
	const text = JSON.stringify({
		skeleton: { spine: version },
		bones: [
			{ name: "root" },
			{ name: "hat", parent: "root", scaleY: 0 },
			{ name: "feather", parent: "hat", x: 20, length: 15 },
		],
		...(version === "4.3" ? { constraints } : Object.fromEntries(lists)),
		animations: { tip: { bones: { hat: { rotate: [{ value: 20 }] } } } },
	});
	expect([severityIn(text), givesNaN(version, text)]).toEqual([severity, severity === "error"]);
});

test.each([
	["translate", { y: 20 }, "error"],
	["scale", { x: 2 }, "error"],
	["shear", { x: 20 }, "error"],
	["rotate", { value: 20 }, "hint"],
])("a bone that undoes a flat parent's scale, under a slider's %s key %j, gives: %s", (timeline, key, severity) => {
	const text = JSON.stringify({
		skeleton: { spine: "4.3" },
		bones: [
			{ name: "root" },
			{ name: "hat", parent: "root", scaleX: 0 },
			{ name: "pin", parent: "hat", inherit: "noScale" },
		],
		constraints: [{ type: "slider", name: "slider", animation: "move" }],
		animations: { move: { bones: { pin: { [timeline]: [key] } } } },
	});
	expect([severityIn(text), givesNaN("4.3", text)]).toEqual([severity, severity === "error"]);
});
