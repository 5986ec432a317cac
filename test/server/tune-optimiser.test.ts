import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { inProject } from "../../scripts/project-root";
import { testedNode } from "./cli/run-cli";

const [{ text: bundle }] = buildSync({
	entryPoints: [inProject("server/tune-optimiser.ts")],
	bundle: true,
	platform: "node",
	write: false,
}).outputFiles;

/** V8's tag for cached code changes with its flags. */
function tuneWith(versions) {
	const script = `
		const module = {};
		Object.defineProperty(process, "versions", { value: { ...process.versions, ...${JSON.stringify(versions)} } });
		${bundle}
		const tag = require("node:v8").cachedDataVersionTag;
		const before = tag();
		module.exports.tuneOptimiser("server");
		console.log(tag() === before ? "left alone" : "tuned");`;
	const { stdout, stderr } = spawnSync(testedNode, ["-e", `{${script}}`], { encoding: "utf8" });
	return `${stderr}${stdout.trim()}`;
}

test("this Node takes the flags for its V8 without a word, if there are any", () => {
	const major = spawnSync(testedNode, ["-p", "parseInt(process.versions.node)"], { encoding: "utf8" }).stdout.trim();
	expect(tuneWith({})).toBe(["20", "22", "24"].includes(major) ? "tuned" : "left alone");
});

test.each([{ v8: "99.1.0" }, { electron: "30.1.2" }, { bun: "1.2.0" }, { deno: "2.1.0" }])(
	"no flag is set under %o",
	(versions) => {
		expect(tuneWith(versions)).toBe("left alone");
	},
);
