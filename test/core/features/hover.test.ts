import { expect, test } from "vitest";
import { hoverAt } from "../../../core/features/hover/hover";
import { plainText } from "../../../core/features/hover/markdown";
import { thumbnail } from "../../../core/features/hover/thumbnail";
import { KNIGHT, pointAt } from "./marked-rig";

function hover(landmark, source = KNIGHT) {
	const { rig, at } = pointAt(source, landmark);
	const found = hoverAt(rig, at);
	const markdown = found?.paragraphs.join("\n") ?? "";
	return { markdown, text: plainText(markdown), region: found?.region };
}

test.each([
	["[ ‸3, 4, 4", "vertex 1, bone root, x"],
	["4, ‸-3", "vertex 1, bone head, y"],
	["-3, ‸0, 2", "vertex 2, bone head, x"],
	['"offset": ‸5', "The run starts at vertex 1, bone head, y"],
	["‸2, 0, 10", "vertex 1, bone count"],
	["0.25, ‸1", "vertex 1, bone head, bone index"],
	["‸-10", "vertex 1, bone head, y"],
	["‸0.75", "vertex 1, bone head, weight"],
	["‸0.5, 1 ]", "vertex 2, u"],
	["[ 0, ‸1, 2 ]", "triangle 0, vertex 1"],
	["2, 2, ‸4 ]", "edge 1, vertex 2"],
	["0.1, 0, ‸0.4", "channel x, handle 2, time"],
	["0.2, ‸1, 0.3", "channel y, handle 1, value"],
	['"rot‸ation"', "rotation · degrees"],
	['"bone": "he‸ad"', "bone head"],
	['"name": "he‸ad", "bone"', "slot head"],
])("%s is %s", (landmark, title) => {
	expect(hover(landmark).text.split("\n")[0].trim()).toBe(title);
});

test("a vertex lists the keys that move it, through a link too, by how far they move it", () => {
	// Both of the vertex's pairs in the first key are (3, 4) in the world; the second moves only the bone of weight 0.75.
	expect(hover("‸0.75").text).toContain(
		"Moved by 2 deform keys:\n- 5 units in wave at 1 s\n- 6 units in wave at 0 s (on cape of skin gold)",
	);
	expect(hover("[ ‸8 ]").text).toMatch(/This key moves it 6 units.\s+Moved by 1 other key:\n- 5 units/);
	expect(hover("[ ‸1, 0, 0, 0").text).toContain("No deform key moves this vertex.");
});

test("a key and a mesh give their largest move", () => {
	expect(hover('"off‸set": 2').text).toContain("The key moves 2 of 3 vertices.  \nLargest move: 5 units, vertex 1.");
	expect(hover('"ca‸pe": {').text).toContain("Largest move over 3 deform keys: 6 units, vertex 1, in wave at 0 s");
});

test("the index follows an edit to an animation", () => {
	const { document, at } = pointAt(KNIGHT, "‸0.75");
	hoverAt(document.rig, at);
	const start = KNIGHT.indexOf("[ 8 ]") + 2;
	document.edit({ start, end: start + 1, text: "40" });
	expect(hoverAt(document.rig, at).paragraphs.join()).toContain("30 units");
});

test("with very many keys, a hover says how far it has read", () => {
	const rig = JSON.parse(KNIGHT);
	for (let copy = 1; copy < 200; copy++) rig.animations[`wave${copy}`] = rig.animations.wave;
	expect(hover("‸0.75", JSON.stringify(rig)).text).toContain("only the first 167 of 200 animations");
});

test("a number past the end of the deform belongs to no vertex", () => {
	expect(hover("‸8 ]", KNIGHT.replace('"offset": 5', '"offset": 8')).text).toMatch(/^no vertex/);
});

test("a sequence key gives its delay, where that is from, and its frames", () => {
	expect(hover('"lo‸op"').text).toMatch(/^Delay 0.1 s: 10 frames a second.\s+Plays frames 0, 1, 2, 3, 0, 1 until/);
	expect(hover('"ping‸pong"').text).toMatch(/inherited from key 0 at 0 s.*\s+Plays frames 2, 3, 2, 1 until/);
	expect(hover('"on‸ce"').text).toContain("Plays frames 1, 2, 3, then holds");
});

test("a field's default is that of the rig's version", () => {
	const physics = (version, list) =>
		`{ "skeleton": { "spine": "${version}" }, "${list}": [ { "type": "physics", "damping": 1 } ] }`;
	expect(hover('"damp‸ing"', physics("4.2", "physics")).text).toContain("Default in 4.2: 1.");
	expect(hover('"damp‸ing"', physics("4.3", "constraints")).text).toContain("Default in 4.3: 0.85.");
});

test("a curve has a plot, in 3.8 too", () => {
	const old = `{ "skeleton": { "spine": "3.8" }, "animations": { "a": { "bones": { "b": { "rotate": [ { "curve": 0.2, "c3": 0.7 }, {} ] } } } } }`;
	expect(hover("‸0.4, 5").markdown).toContain("](data:image/svg+xml,");
	expect(hover("‸0.7", old).markdown).toMatch(/handle 2, time.*data:image\/svg/s);
});

test("an attachment names the region to show", () => {
	expect(hover('"name": "fi‸re"').region).toBe("fire1");
	expect(hover('"gold-‸head"').region).toBe("gold-head");
});

test("a name stays text", () => {
	const name = "[a](command:b) <img src=x> **c** `d` www.e.f &amp; \\";
	const { markdown, text } = hover("‸0.75", KNIGHT.replace('"name": "head"', `"name": ${JSON.stringify(name)}`));
	expect(text).toContain(`bone ${name}, weight`);
	expect(markdown.split("\n")[0].replace(/\\./g, "")).toMatch(/^\*\*[\w ,]*\*\*$/);
});

test("a thumbnail is upright, with straight alpha", () => {
	const page = { width: 1, height: 2, data: Uint8Array.of(0, 0, 128, 128, 255, 0, 0, 255) };
	const { data } = thumbnail(page, { x: 0, y: 0, width: 2, height: 1, degrees: 90 }, true);
	expect([...data]).toEqual([255, 0, 0, 255, 0, 0, 255, 128]);
});
