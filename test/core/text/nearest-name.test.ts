import { expect, test } from "vitest";
import { quote } from "../../../core/base/wording";
import { nearestName } from "../../../core/text/nearest-name";

test.each([
	["verticies", "vertices"],
	["ofset", "offset"],
	["tiem", "time"],
	["Left_Arm", "left-arm"],
	["ｔｉｍｅ", "time"],
	["z", undefined],
	["banana", undefined],
])("the name nearest to %s is %s", (name, nearest) => {
	expect(nearestName(name, ["x", "time", "offset", "vertices", "left-arm", "left-ear"])).toBe(nearest);
});

test("a quoted name cannot act on a terminal or run over a line", () => {
	expect(quote('a\u001b[2J\n\u009b\u202e"')).toBe(String.raw`"a\u001b[2J\n\u009b\u202e\""`);
});
