import { spawnSync } from "node:child_process";
import { inProject } from "../../scripts/project-root";

const ROUNDS = 5;

/** Runs Node to its end, which must be a success. */
export function runNode(args, options = {}) {
	const { status } = spawnSync(process.execPath, args, { stdio: "ignore", ...options });
	if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}`);
}

/** The milliseconds that the command line takes under a heap of 512 MB. It may find problems, but not refuse. */
export function timeOfCommand(args) {
	const start = performance.now();
	const { status, stderr } = spawnSync(
		process.execPath,
		["--max-old-space-size=512", inProject("dist/cli.js"), ...args],
		{ stdio: ["ignore", "ignore", "pipe"], maxBuffer: Number.POSITIVE_INFINITY },
	);
	if (status !== 0 && status !== 1) throw new Error(`rigscope ${args.join(" ")} failed: ${stderr}`);
	return performance.now() - start;
}

/** Each job's best time in milliseconds. They take turns, so that a busy moment does not fall on one alone. */
export async function bestTimes(jobs, rounds = ROUNDS, { now = () => performance.now(), collects = true } = {}) {
	const best = {};
	for (let round = 0; round < rounds; round++) {
		for (const [name, job] of Object.entries(jobs)) {
			if (collects) globalThis.gc();
			const start = now();
			await job();
			best[name] = Math.min(best[name] ?? Number.POSITIVE_INFINITY, now() - start);
		}
	}
	return best;
}

/** The median time of something too quick to time once, in milliseconds. */
export async function medianTime(job, count = 21) {
	const times = [];
	for (let turn = 0; turn < count; turn++) {
		const start = performance.now();
		await job(turn);
		times.push(performance.now() - start);
	}
	return times.sort((a, b) => a - b)[count >> 1];
}

/** The bytes that what `make` returns holds on to. */
export function bytesKept(make) {
	const used = () => {
		// Typed arrays are freed on the collection after the one that finds them dead.
		for (let pass = 0; pass < 3; pass++) globalThis.gc();
		const { heapUsed, arrayBuffers } = process.memoryUsage();
		return heapUsed + arrayBuffers;
	};
	const before = used();
	const holder = [make()];
	const bytes = used() - before;
	holder.pop();
	return bytes;
}

export function printTable(title, rows) {
	const columns = Object.keys(rows[0]);
	const cell = (value) => (typeof value === "number" ? String(Number(value.toPrecision(value >= 1 ? 3 : 2))) : value);
	const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => cell(row[column])))];
	console.log(`\n${title}\n\n${lines.map((line) => `| ${line.join(" | ")} |`).join("\n")}`);
}
