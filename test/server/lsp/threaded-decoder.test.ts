import { PNG } from "pngjs";
import { expect, test, vi } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { threadedDecoder } from "../../../server/lsp/threaded-decoder";

const imageOf = (width) => PNG.sync.write(new PNG({ width, height: 1 }));

test("each image gets its own answer, also after a damaged one and after the thread has ended", async () => {
	vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
	const decode = threadedDecoder(inProject("dist/image-thread.js"));
	const answers = await Promise.allSettled([imageOf(900), imageOf(5).subarray(0, -9), imageOf(2)].map(decode));
	expect(answers.map(({ value, reason }) => value?.width ?? reason.message)).toEqual([900, "the PNG is cut short", 2]);
	vi.runAllTimers();
	expect((await decode(imageOf(3))).width).toBe(3);
	vi.runAllTimers();
	vi.useRealTimers();
});

test("a thread that cannot start is an error each time", async () => {
	const decode = threadedDecoder(inProject("dist/absent.js"));
	for (const width of [1, 2]) await expect(decode(imageOf(width))).rejects.toThrow(/absent\.js/);
});
