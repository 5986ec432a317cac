import { expect, test } from "vitest";
import { summariseAnimation } from "../../../core/features/animation-summary";
import { findSwatches, spellColor } from "../../../core/features/colors";
import { DEFAULT_HINTS, inlayHints } from "../../../core/features/inlay-hints";
import { findLenses } from "../../../core/features/lenses";
import { nameTokens } from "../../../core/features/symbols/name-tokens";
import { smallRigWith } from "../../support/small-rig";
import { KNIGHT, marked, pointAt } from "./marked-rig";

const { rig, all, textOf } = marked(KNIGHT);
const NO_HINTS = Object.fromEntries(Object.keys(DEFAULT_HINTS).map((kind) => [kind, false]));

test.each([
	["offsetVertex", ["2 ‹vertex 1›", "5 ‹vertex 1, bone head, y›"]],
	["inheritedDelay", ["2 ‹delay 0.1›", "1 ‹delay 0.1›"]],
	["weightBones", ["0 ‹root›", "0 ‹root›", "1 ‹head›", "1 ‹head›"]],
	["frameNumbers", ["2 ‹frame 60›", "5 ‹frame 15›", "6 ‹frame 18›", "1 ‹frame 30›", "1 ‹frame 30›"]],
])("the %s hints have their own switch", (kind, expected) => {
	const hints = inlayHints(rig, all, { ...NO_HINTS, [kind]: true });
	expect(hints.map(({ position, label }) => `${KNIGHT[position - 1]} ‹${label}›`)).toEqual(expected);
});

test("hints and tokens keep to the stretch asked for", () => {
	const within = { start: KNIGHT.lastIndexOf('"gold"'), end: KNIGHT.length };
	expect(inlayHints(rig, within)).toHaveLength(1);
	expect(nameTokens(rig, within).map((token) => `${token.kind} ${textOf(token)}`)).toEqual([
		'skin "gold"',
		'slot "back"',
		'attachment "cape"',
		'event "clang"',
	]);
});

test("each animation has a lens with its duration, unless the text is minified", () => {
	expect(findLenses(rig).map(textOf)).toEqual(['"wave"']);
	expect(summariseAnimation(rig.animations.get("wave"), rig)).toBe("2 s · 60 frames · 6 timelines");
	expect(findLenses(marked(JSON.stringify(JSON.parse(KNIGHT))).rig)).toEqual([]);
});

test("colours have swatches, and a picked one is spelt as the old one was", () => {
	expect(findSwatches(rig).map(textOf)).toEqual(["FF0000FF", "102030"]);
	expect(findSwatches(rig)[0].color).toEqual([1, 0, 0, 1]);
	const pick = (landmark, source = KNIGHT) => {
		const { rig: picked, at } = pointAt(source, landmark);
		return spellColor(picked, at, [1, 0.5, 0, 0.5]);
	};
	expect(pick("‸FF0000FF")).toBe("FF800080");
	expect(pick("‸102030")).toBe("ff8000");
	expect(pick("#‸102030", KNIGHT.replace('"dark": "', '"color": "#'))).toBe("ff800080");
});

test("the first 500 colours have swatches, and a string that is no colour takes none of their places", () => {
	const colors = Array.from({ length: 600 }, (_, index) => index.toString(16).padStart(8, "0"));
	const rgba = ["red", ...colors].map((color, index) => ({ time: index / 30, color }));
	const long = marked(smallRigWith({ "/animations/wave/slots/cloth/rgba": rgba }));
	expect(findSwatches(long.rig).map(long.textOf)).toEqual(colors.slice(0, 500));
});
