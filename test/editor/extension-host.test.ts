import { assert, describe, test } from "vitest";
import { runHostSuite } from "../support/editor-host-suite";

// The suite runs first, so that each of its tests can be reported under its own name.
const { launcher, results } = await runHostSuite();

describe(`in the extension host of ${launcher}`, () => {
	for (const { name, failure } of results) test(name, () => assert(failure === undefined, failure));
});
