import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { BaselineFile } from "../../../server/cli/check/baseline-file";
import { checkInThreads } from "../../../server/cli/check/check-in-threads";
import { CheckResults } from "../../../server/cli/check/check-results";
import { CheckRun } from "../../../server/cli/check/check-run";
import { FLAG_ATLAS, flagRig, OVERFLOWING_KEY } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";

/** Rigs with and without errors that share faulty atlases across batches, and files that fail or are passed over. */
function project() {
	const folder = scratchFolder({ "3/rigscope.config.json": "{" });
	const inputs = Array.from({ length: 64 }, (_, index) => {
		const name = `${index % 4}/flag-${index}.json`;
		folder.write(name, index % 11 === 5 ? "{}" : flagRig(index % 3 ? {} : { keys: [OVERFLOWING_KEY] }));
		folder.write(`${index % 4}/flag.atlas`, FLAG_ATLAS);
		return { path: folder.path(name), named: index % 2 === 0 };
	});
	return { folder, inputs: [...inputs, ...inputs.slice(0, 3)] };
}

async function outcomeOf(folder, check) {
	folder.write("baseline.json", "");
	const flags = { baseline: folder.path("baseline.json"), updateBaseline: true };
	const baseline = await BaselineFile.read(flags.baseline, true);
	const results = new CheckResults(baseline);
	await check(flags, baseline, (outcome) => results.add(outcome));
	await baseline.write();
	return { reports: results.reports, failures: [...results.failures], baseline: folder.read("baseline.json") };
}

const HELPER = `require(${JSON.stringify(inProject("dist/cli/check-thread.cjs"))})`;
const LOST = `Atomics.add(require("node:worker_threads").workerData.taken, 0, 2); throw new Error("lost")`;

test.each([
	["helps", HELPER],
	["is lost with its batches", LOST],
])("the result is that of one thread when another %s", async (_, script) => {
	const { folder, inputs } = project();
	const alone = await outcomeOf(folder, async (flags, baseline, add) => {
		const run = new CheckRun(flags, baseline, add);
		for (const input of inputs) await run.check(input);
	});
	expect(alone.reports.filter(({ path }) => path.endsWith(".atlas"))).toHaveLength(3);
	expect(alone.failures.length).toBeGreaterThan(1);

	// This thread is far quicker than a new one starts, so after its first batch it waits until the other has run.
	const gate = `process.on("exit", () => require("node:fs").writeFileSync(__dirname + "/ran", ""));`;
	folder.write("thread.cjs", gate + script);
	const shared = await outcomeOf(folder, (flags, baseline, add) => {
		const tell = (outcomes) => {
			for (const outcome of outcomes) add(outcome);
			while (!existsSync(folder.path("ran"))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
		};
		return checkInThreads(inputs, flags, baseline, tell, { count: 2, script: folder.path("thread.cjs") });
	});
	expect(shared).toEqual(alone);
});
