import { describe, expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../../core/protocol/version";
import { everything } from "../judge";
import { bench, TRIALS } from "./trials";

const ROUNDS = 12;

describe.each(FORMAT_VERSIONS)("the %s rig that uses everything", (version) => {
	const text = everything(version);

	test.each(Object.keys(TRIALS))("passes %s", (name) => {
		const rig = bench(text, FORMAT_VERSIONS.indexOf(version));
		const judged = Array.from({ length: ROUNDS }, () => TRIALS[name](rig)).filter(Boolean);
		expect(judged.length).toBeGreaterThan(ROUNDS / 5);
	});
});
