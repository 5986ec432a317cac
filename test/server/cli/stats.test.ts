import { expect, test } from "vitest";
import { DEFAULT_BUDGETS } from "../../../core/protocol/budgets";
import { inProject } from "../../../scripts/project-root";
import { fixtureBinary } from "../../runtime/fixture-binary";
import { fixtureAtlas, fixtureRig } from "../../runtime/fixture-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

test("holds every cost against the config's budgets, and exits 0 over them", () => {
	const folder = scratchFolder({
		"rig.json": fixtureRig("4.3"),
		"rig.atlas": fixtureAtlas(),
		"rigscope.config.json": { budgets: { bones: { fine: 1, limit: 2 } } },
	});
	const { status, stdout } = runCli(folder, ["stats", "rig.json", "--format", "json"]);
	const { version, path, costs } = JSON.parse(stdout);
	expect([status, version, path]).toEqual([0, 1, "rig.json"]);
	expect(costs.map(({ name }) => name)).toEqual(Object.keys(DEFAULT_BUDGETS));
	expect(costs[0]).toEqual({ name: "bones", value: 3, fine: 1, limit: 2, status: "over", worst: null });
	expect(costs.at(-1)).toMatchObject({ name: "animations", value: 3 });
});

test("prints a table, for a binary skeleton too", () => {
	const { stdout } = runCli(scratchFolder({ "rig.skel": fixtureBinary("4.0") }), ["stats", "rig.skel"]);
	expect(stdout).toMatch(/^ {2}Vertices drawn +8 +800 +1,500 +fine +setup pose$/m);
	expect(stdout).toContain("No atlas was found");
});

test("the sample is within every budget", () => {
	const { stdout } = runCli({ root: inProject("examples/lantern-fox") }, [
		"stats",
		"lantern-fox.json",
		"--format",
		"json",
	]);
	expect(new Set(JSON.parse(stdout).costs.map(({ status }) => status))).toEqual(new Set(["fine"]));
});
