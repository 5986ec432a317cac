import { existsSync, readFileSync } from "node:fs";

interface VitestReport {
	readonly numPassedTests: number;
	readonly numFailedTests: number;
}

// Usage: count-tests.ts FAILED_STEPS REPORT… Sums Vitest's JSON reports into one line.
const [failedSteps, ...paths] = process.argv.slice(2);
const reports = paths
	.filter((path) => existsSync(path))
	.map((path): VitestReport => JSON.parse(readFileSync(path, "utf8")));
const passed = reports.reduce((sum, report) => sum + report.numPassedTests, 0);
const failed = reports.reduce((sum, report) => sum + report.numFailedTests, 0);
// A step can fail with no test to show for it, and the line must not then read as a success.
console.log(`${passed} passed, ${Math.max(failed, Number(failedSteps))} failed`);
