import { expect, test } from "vitest";
import { loadTokenizer } from "./tokenize";

const marked = await loadTokenizer("spine-atlas");

test("reads the 4.x layout", () => {
	const text = "a.png\n\tsize: 64, 32\n\tfilter: Linear, Linear\n\tpma: true\nleft eye\n\tbounds: 0, 1, 2, 3";
	expect(marked(text, "markup.heading")).toEqual(["a.png"]);
	expect(marked(text, "entity.name")).toEqual(["left eye"]);
	expect(marked(text, "support.type")).toEqual(["size", "filter", "pma", "bounds"]);
	expect(marked(text, "constant")).toEqual(["64", "32", "true", "0", "1", "2", "3"]);
	expect(marked(text, "string")).toEqual(["Linear", "Linear"]);
});

test("reads the 3.8 layout, which starts with a blank line", () => {
	const text = "\na.png\nsize: 64,32\nformat: RGBA8888\nhead\n  rotate: false\n  xy: 2, 4\n  index: -1";
	expect(marked(text, "markup.heading")).toEqual(["a.png"]);
	expect(marked(text, "entity.name")).toEqual(["head"]);
	expect(marked(text, "constant.numeric")).toEqual(["64", "32", "2", "4", "-1"]);
	expect(marked(text, "string")).toEqual(["RGBA8888"]);
});

test("starts a page after a blank line, whatever the names look like", () => {
	const text = "first\nsize:8,8\nhead.png\nbounds:0,0,1,1\n\nsecond\nsize:8,8\n12\nbounds:0,0,1,1";
	expect(marked(text, "markup.heading")).toEqual(["first", "second"]);
	expect(marked(text, "entity.name")).toEqual(["head.png", "12"]);
});
