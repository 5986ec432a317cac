import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { Constraint, Rig } from "../../rig/rig";
import { tidyTime } from "../../rig/tidy";
import { setNumber, setNumbers } from "../set-numbers";
import { timelinesUnder } from "../timelines-under";

/** Scales every time that a slider asks of the animation, so that each slider shows what it showed. */
export function rescaleSliders(rig: Rig, animation: string, scale: number): TextEdit[] {
	const sliders = slidersPlaying(rig, animation);
	const scaled = (object: JsonNode, name: string, absent: number): TextEdit[] =>
		setNumber(object, name, tidyTime((object.member(name)?.number ?? absent) * scale), absent);
	const inSetup = sliders.flatMap(({ node }) => [
		...["time", "to", "max"].flatMap((name) => scaled(node, name, 0)),
		...(node.member("bone")?.string ? scaled(node, "scale", 1) : []),
	]);
	const names = new Set(sliders.map(({ name }) => name));
	const inKeys = timelinesUnder(rig, "slider")
		.filter(({ kind, target: [name = ""] }) => kind.name === "time" && names.has(name))
		.flatMap(({ keys }) => keys)
		.flatMap(({ node, curve }) => {
			const handles = curve?.numbers().map((it, at) => (at % 2 === 1 ? tidyTime(it * scale) : it));
			return [...scaled(node, "value", 1), ...(curve?.isNumberArray && handles ? setNumbers(curve, handles) : [])];
		});
	return [...inSetup, ...inKeys];
}

export function slidersPlaying(rig: Rig, animation: string): Constraint[] {
	return rig.constraintsByKind.slider.all.filter(({ node }) => node.member("animation")?.string === animation);
}
