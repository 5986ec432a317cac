import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { FORMAT_VERSIONS, RUNTIME_VERSIONS } from "../../core/protocol/version";
import { fixAll } from "../../core/rules/fix-all";
import { furthest, play, shotsOf } from "../core/refactor/judge";
import { problemsIn } from "../core/rules/problems";
import { poseDistance } from "../runtime/official";
import { CORPUS, posableExports } from "./posable-exports";

// After --fix, an export whose header was changed either still has a problem, or poses as it did.

/** CI tries every 3.8 export as 4.0, and the small rigs as every other version. */
const tries = (name) => process.env.ALL_HEADERS || /goblins-pro|vine|spinal-deform/.test(name);

function fixedAs(version, path) {
	const changed = readFileSync(path, "utf8").replace(/"spine": ?"[^"]*"/, `"spine": "${version}.00"`);
	const { text } = fixAll(changed, problemsIn);
	return problemsIn(text).some(({ severity }) => severity !== "hint") ? undefined : play(text);
}

const oldExports = globSync("3.8/*/*.json", { cwd: CORPUS }).sort();

test.each(oldExports)("%s, fixed as a later version, poses as the 3.8 runtime posed it", (name) => {
	const shots = JSON.parse(readFileSync(join(CORPUS, "../poses-3.8", basename(name)), "utf8"));
	const rigs = (tries(name) ? RUNTIME_VERSIONS : ["4.0"]).map((version) => fixedAs(version, join(CORPUS, name)));
	// These exports hold nothing that 4.0 cannot say, so there the fixes must go all the way.
	expect(rigs[0]).toBeDefined();
	for (const rig of rigs.filter(Boolean)) {
		for (const { animation, time, skin, slots } of shots) {
			const posed = new Map(rig.pose(animation, time, skin).slots.map((slot) => [slot.name, slot]));
			const worst = (field) => Math.max(...slots.map((slot) => furthest(slot[field], posed.get(slot.name)[field])));
			expect(worst("vertices"), `${rig.data.version}: ${animation} at ${time}`).toBeLessThan(0.5);
			expect(worst("color"), `${rig.data.version}: ${animation} at ${time}`).toBeLessThan(0.001);
		}
	}
});

test("a 4.x export, fixed as another version, poses as its own runtime poses it", { timeout: 600_000 }, () => {
	let compared = 0;
	for (const { name, path, version } of posableExports("json").filter(({ name }) => tries(name))) {
		const own = play(readFileSync(path, "utf8"));
		for (const other of FORMAT_VERSIONS.filter((it) => it !== version)) {
			const rig = fixedAs(other, path);
			for (const shot of rig ? shotsOf(own) : []) {
				expect(poseDistance(own.pose(...shot), rig.pose(...shot)), `${name} as ${other}: ${shot}`).toBeLessThan(0.5);
				compared++;
			}
		}
	}
	expect(compared).toBeGreaterThan(100);
});
