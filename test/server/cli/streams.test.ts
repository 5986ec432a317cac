import { afterEach, expect, test, vi } from "vitest";
import { jsonReport } from "../../../server/cli/json-report";
import { ProgressLine } from "../../../server/cli/progress-line";
import { readStream } from "../../../server/cli/read-input";

afterEach(() => vi.useRealTimers());

function written(isTTY, milliseconds) {
	vi.useFakeTimers();
	const parts = [];
	const progress = new ProgressLine({ isTTY, columns: 11, write: (part) => parts.push(part) });
	vi.advanceTimersByTime(milliseconds);
	progress.show("Checking 1 of 2");
	progress.clear();
	return parts;
}

test("a long run on a terminal shows one line that fits, and erases it", () => {
	expect(written(true, 1000)).toEqual(["\r\x1b[KChecking 1", "\r\x1b[K"]);
});

test("a short run and a pipe show nothing", () => {
	expect([...written(true, 10), ...written(false, 1000)]).toEqual([]);
});

test("a pipe that never ends is refused at the limit for a file", async () => {
	const chunk = new Uint8Array(2 ** 20);
	const endless = { [Symbol.asyncIterator]: () => ({ next: async () => ({ value: chunk }) }) };
	await expect(readStream("-", endless)).rejects.toThrow("standard input: it is over the limit of 256 MiB");
});

test("a JSON report holds no character that a terminal obeys, and parses to the same", () => {
	const report = { name: "\u009b2J\u202e\u2028" };
	expect(jsonReport(report)).toMatch(/^[ -~\n]+$/);
	expect(JSON.parse(jsonReport(report))).toEqual(report);
});
