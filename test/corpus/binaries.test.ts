import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { applyIntents, formatText } from "../../core";
import { inProject } from "../../scripts/project-root";
import { decoded, encoded, errorsAndWarnings, sameBytes } from "../core/binary/judge";
import { shotsOf } from "../core/refactor/judge";
import { officialRig, poseDistance } from "../runtime/official";
import { distanceFromRecording } from "./distance-from-recording";

const SHARED = inProject("../shared");
const read = (name) => readFileSync(join(SHARED, name));

const IS_LONG = process.env.FUZZ_RUNS !== undefined;

/** To save time, only those that match `usually`, unless FUZZ_RUNS is set. */
function named(pattern, usually) {
	const names = globSync(pattern, { cwd: SHARED }).filter((name) => IS_LONG || usually.test(name));
	if (names.length === 0) throw new Error(`There is no ${pattern} in ${SHARED}.`);
	return names.sort().map((name) => [name, name.split("/")[1]]);
}

function distance(version, first, second) {
	const [one, other] = [officialRig(version, first, null), officialRig(version, second, null)];
	const shots = shotsOf(one, IS_LONG ? [0, 0.13, 0.31, 0.57, 0.81, 0.99] : [0.57]);
	return Math.max(...shots.map((shot) => poseDistance(one.pose(...shot), other.pose(...shot))));
}

const binaries = named("{corpus,versions}/{3.8,4.*}/*/*.skel", /coin|vine|goblins-pro|spineboy-pro|circus/);

test.each(binaries)("%s is clean JSON, and the same bytes again", (name, version) => {
	const original = new Uint8Array(read(name));
	const text = decoded(original);
	expect(errorsAndWarnings(text)).toEqual([]);
	expect(formatText(text).text === text).toBe(true);
	const { bytes, losses } = encoded(text);
	expect(losses).toEqual([]);
	expect(sameBytes(bytes, original)).toBe(true);
	if (version !== "3.8") expect(distance(version, original, text)).toBeLessThan(0.02);
});

test.each(named("corpus/4.*/*/*.json", /defold|4\.3\/(coin|goblins|vine|spinal)/))(
	"%s poses the same as a binary",
	(name, version) => {
		const text = read(name).toString();
		const { bytes, losses } = encoded(text);
		expect(losses).toEqual([]);
		expect(distance(version, text, bytes)).toBeLessThan(0.02);
	},
);

/** The recordings are of the JSON twins, which are rounded. The next test shows that these differ in nothing else. */
const ROUNDED_FURTHER = new Map([
	["versions/3.6/tank/tank-pro.skel", 3.6],
	["versions/3.8/tank/tank-pro.skel", 4.13],
]);

test.each(named("versions/3.*/*/*.skel", /goblins|vine|coin/))(
	"%s poses as its runtime posed its JSON twin",
	(name, version) => {
		const recording =
			version === "3.8" ? `poses-3.8/${basename(name, "skel")}json` : name.replace(/skel$/, "poses.json");
		const { text } = applyIntents(decoded(read(name)), [{ kind: "upgrade", to: "4.2" }]);
		const furthest = distanceFromRecording(JSON.parse(read(recording)), officialRig("4.2", text, null));
		if (ROUNDED_FURTHER.has(name)) expect(furthest).toBeCloseTo(ROUNDED_FURTHER.get(name), 1);
		else expect(furthest).toBeLessThan(1.5);
	},
);

test.each([...ROUNDED_FURTHER.keys()])("%s has each value of its JSON twin, to two decimals", (name) => {
	const differing = (twin, ours, path) => {
		if (twin && typeof twin === "object") {
			return Object.keys(twin).flatMap((key) => differing(twin[key], ours?.[key], `${path}/${key}`));
		}
		return twin === ours || Math.abs(twin - ours) < 0.0051 ? [] : [path];
	};
	const { skeleton: _, ...twin } = JSON.parse(
		read(name.replace("versions/3.8", "corpus/3.8").replace(/skel$/, "json")),
	);
	expect(differing(twin, JSON.parse(decoded(read(name))), "")).toEqual([]);
});
