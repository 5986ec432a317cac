import { afterEach, expect, test, vi } from "vitest";
import { ProgressLine } from "../../../server/cli/check/progress-line";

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
