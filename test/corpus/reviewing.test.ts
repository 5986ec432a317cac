import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../server/cli/run-cli";
import { scratchFolder } from "../server/scratch-folder";
import { CORPUS } from "./posable-exports";

describe("diff finds no change", () => {
	test.each([
		["3.8/goblins/goblins-pro.json", "4.3/goblins/goblins-pro.json"],
		["4.2/goblins/goblins-pro.json", "4.2/goblins/goblins-pro.skel"],
	])("from %s to %s", (before, after) => {
		expect(runCli({ root: CORPUS }, ["diff", before, after]).stdout).toContain("The poses are the same.");
	});

	// The two exports differ in a dark colour's alpha and in the bend of one-bone IK, which nothing uses.
	test.each(["4.2/coin/coin-pro", "4.2/spineboy/spineboy-pro"])("between the JSON and the binary of %s", (name) => {
		const { stdout } = runCli({ root: CORPUS }, ["diff", `${name}.json`, `${name}.skel`, "--tolerance", "3"]);
		expect(stdout).toContain("The poses are the same.");
	});

	test.each(["3.8/raptor/raptor-pro.json", "4.0/coin/coin-pro.json", "4.2/celestial-circus/celestial-circus-pro.json"])(
		"in %s converted to 4.3",
		(name) => {
			const folder = scratchFolder({});
			runCli(folder, ["convert", join(CORPUS, name), "--to", "4.3", "-o", "new.json"]);
			expect(runCli(folder, ["diff", join(CORPUS, name), "new.json"]).stdout).toContain("The poses are the same.");
		},
	);
});
