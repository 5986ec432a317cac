import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { applyIntents, RigAnalysis, sceneOf } from "../../core";
import { inProject } from "../../scripts/project-root";
import { officialRig } from "../runtime/official";
import { distanceFromRecording } from "./distance-from-recording";

const VERSIONS = inProject("../shared/versions");
const recordings = globSync("3.[67]/*/*.poses.json", { cwd: VERSIONS }).sort();
if (recordings.length === 0) throw new Error(`There are no exports in ${VERSIONS}.`);

test.each(recordings.map((name) => name.replace(".poses.json", "")))("%s keeps its poses", (name) => {
	const read = (extension) => readFileSync(join(VERSIONS, name + extension));
	const shots = JSON.parse(read(".poses.json"));
	const original = read(".json").toString();

	const { text } = applyIntents(original, [{ kind: "upgrade", to: "4.2" }]);
	expect(new RigAnalysis(text).check().problems.filter(({ severity }) => severity !== "hint")).toEqual([]);
	expect(distanceFromRecording(shots, officialRig("4.2", text, null))).toBeLessThan(0.5);

	const { scene } = sceneOf(new RigAnalysis(original));
	const animations = Object.fromEntries(scene.animations.map(({ name, json }) => [name, JSON.parse(json)]));
	const previewed = officialRig(scene.version, { ...JSON.parse(scene.setup), animations }, null);
	expect(distanceFromRecording(shots, previewed)).toBeLessThan(0.5);
});
