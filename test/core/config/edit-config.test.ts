import { expect, test } from "vitest";
import { editConfig } from "../../../core/config/edit-config";
import { applyEdits } from "../../../core/text/apply-edits";

const CONFIG = '{\r\n    "runtime": "4.1",\r\n    "exclude": [ "build" ]\r\n}';

test.each([
	["runtime", "4.2", CONFIG.replace("4.1", "4.2")],
	["runtime", null, '{\r\n    "exclude": [ "build" ]\r\n}'],
	["engines", ["js", "cpp"], CONFIG.replace("]", '],\r\n    "engines": ["js", "cpp"]')],
	["engines", null, CONFIG],
])("setting %s to %j leaves the rest of the text", (setting, value, expected) => {
	expect(applyEdits(CONFIG, editConfig(CONFIG, { setting, value }).edits)).toBe(expected);
});

test("a config that is not JSON is left alone", () => {
	expect(editConfig('{ "runtime": ', { setting: "runtime", value: "4.2" })).toHaveProperty("refusal");
});
