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

function recordingOf(name) {
	const isOlder = !name.includes("/3.8/");
	return JSON.parse(read(isOlder ? name.replace(/skel$/, "poses.json") : `poses-3.8/${basename(name, "skel")}json`));
}

function distanceFromTwin(name) {
	const { text } = applyIntents(decoded(read(name)), [{ kind: "upgrade", to: "4.2" }]);
	return distanceFromRecording(recordingOf(name), officialRig("4.2", text, null));
}

test.each(named("versions/3.*/!(tank)/*.skel", /goblins|vine|coin/))(
	"%s poses as its runtime posed its JSON twin",
	(name) => expect(distanceFromTwin(name)).toBeLessThan(1.5),
);

// The recordings are of the JSON twins, and the tank's long tread magnifies their rounded path positions and curves.

test("the 3.8 tank is as far from its JSON twin as it is in the official 3.8 binary reader", () => {
	expect(distanceFromTwin("versions/3.8/tank/tank-pro.skel")).toBeCloseTo(4.135, 2);
});

test.each(["versions/3.6/tank/tank-pro.skel", "versions/3.8/tank/tank-pro.skel"])(
	"%s differs from its JSON twin in nothing but the twin's rounding",
	(name) => {
		const twinName = name.replace("versions/3.8", "corpus/3.8").replace(/skel$/, "json");
		const [{ skeleton: _, ...twin }, { skeleton: __, ...ours }] = [read(twinName), decoded(read(name))].map((text) =>
			JSON.parse(text),
		);
		expect(unrounded(twin, ours, "")).toEqual([]);
	},
);

/** The places where `twin` is not `ours` with fewer digits. */
function unrounded(twin, ours, path) {
	if (typeof twin === "object" && typeof ours === "object" && twin !== null) {
		return Object.keys({ ...twin, ...ours }).flatMap((key) => unrounded(twin[key], ours[key], `${path}/${key}`));
	}
	// An export leaves out a number that rounds to its default.
	const stated = twin ?? (/\/(scale[XY]|c[34])$|\/scale\/\d+\/[xy]$/.test(path) ? 1 : 0);
	const decimals = Math.max(2, String(stated).split(".")[1]?.length ?? 0);
	return twin === ours || Math.abs(stated - ours) < 0.51 * 10 ** -decimals ? [] : [`${path}: ${twin}, ${ours}`];
}
