import { describe, expect, test } from "vitest";
import { SPARK, SPARK_KEYS } from "../../../core/rules/example-places";
import { found } from "./problems";

describe.each(["4.1", "4.2", "4.3"])("sequences in %s", (version) => {
	test.each([
		['[ { "delay": 0.1 }, { "time": 1, "mode": "pingpongReverse", "index": 3 }, { "time": 2 } ]', []],
		['[ { "mode": "once", "delay": 0.0333 }, { "time": 0.0333 } ]', []],
		['[ { "mode": "bounce" } ]', ['error unknown-value "bounce"']],
		['[ { "mode": 2 } ]', ["error wrong-type 2"]],
		['[ { "index": -1 } ]', ["error invalid-frame-index -1"]],
		['[ { "index": 1.5 } ]', ["warning invalid-frame-index 1.5"]],
		['[ { "mode": "loop", "delay": "0.1" }, { "time": 1, "mode": "loop" } ]', ['error wrong-type "0.1"']],
		['[ { "mode": "loop", "delay": -1 }, { "time": 1, "mode": "loop" } ]', ["error invalid-delay -1"]],
		['[ { "mode": "loop", "dealy": 0.1 }, { "time": 1 } ]', ['warning unknown-field "dealy"']],
		['[ { "mode": "loop", "delay": 0 }, { "time": 1, "mode": "once" } ]', ["warning sequence-never-advances 0"]],
		['[ { "delay": 12 }, { "time": 1, "mode": "loop" }, { "time": 2 } ]', ["warning delay-longer-than-key 12"]],
		['[ { "mode": "loop", "delay": 0.2 }, { "time": 0.1 } ]', ["warning delay-longer-than-key 0.2"]],
		['[ { "mode": "loop", "delay": 0.2 }, { "time": 1, "mode": "loop" }, { "time": 1.1 } ]', []],
		[
			'[ { "mode": "loop", "delay": 2 }, { "time": 8, "mode": "loop" }, { "time": 9 } ]',
			["warning delay-longer-than-key 2"],
		],
		['[ { "curve": "stepped" }, { "time": 1 } ]', ['warning unknown-field "curve"']],
	])("keys %s", (keys, expected) => {
		expect(found({ [SPARK_KEYS]: keys }, version)).toEqual(expected);
	});

	test.each([
		['{ "count": 4, "start": 0, "digits": 3, "setup": 3 }', []],
		["{}", ["error missing-field {}"]],
		['{ "count": 1e9 }', ["error invalid-sequence 1e9"]],
		['{ "count": 4, "digits": 1e9 }', ["error invalid-sequence 1e9"]],
		['{ "count": 4, "setup": 4 }', ["warning invalid-frame-index 4"]],
	])("sequence %s", (sequence, expected) => {
		expect(found({ [`${SPARK}/sequence`]: sequence, [SPARK_KEYS]: [{ index: 3 }] }, version)).toEqual(expected);
	});

	test("keys on an inheriting link are ignored only from 4.3", () => {
		const changes = {
			"/skins/0/attachments/cloth/torn/sequence": { count: 2 },
			"/animations/wave/attachments/default/cloth/torn/sequence": [{ index: 1 }],
		};
		expect(found(changes, version)).toEqual(version === "4.3" ? ['warning keys-on-inheriting-link "sequence"'] : []);
	});
});
