import type { JsonValue } from "./plain-value";
import { EDITOR_LAYOUT, type Layout, staysOnOneLine } from "./print-layout";

/** A new value, in the Spine editor's layout or another. Throws on a number that JSON cannot hold. */
export function printJson(value: JsonValue, layout: Layout = EDITOR_LAYOUT): string {
	if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`JSON has no number ${value}.`);
	if (!isContainer(value)) return JSON.stringify(value);
	// Vertices are most of a large rig.
	if (Array.isArray(value) && value.every(Number.isFinite))
		return printChildren("array", value.map(String), true, layout);
	const inner = deeper(layout);
	const kind = Array.isArray(value) ? "array" : "object";
	const children = Array.isArray(value)
		? value.map((item) => printJson(item, inner))
		: Object.entries(value).map(([name, child]) => printMember(name, printJson(child, inner), layout));
	const isSmall = staysOnOneLine(kind, children.length, Object.values(value).some(isContainer));
	return printChildren(kind, children, isSmall, layout);
}

export function printMember(name: string, json: string, { compact }: Layout): string {
	return `${JSON.stringify(name)}:${compact ? "" : " "}${json}`;
}

/** The layout of the children of a container that has this one. */
export function deeper(layout: Layout): Layout {
	return { ...layout, indent: layout.indent + layout.step };
}

/** A container of children that are text already. `isSmall` is the answer of `staysOnOneLine`. */
export function printChildren(
	kind: "object" | "array",
	children: readonly string[],
	isSmall: boolean,
	{ indent, step, lineBreak, compact, oneLine, small }: Layout,
): string {
	const [open, close] = kind === "array" ? ["[", "]"] : ["{", "}"];
	if (compact || children.length === 0) return open + children.join(",") + close;
	if (oneLine || (isSmall && small[kind] !== "broken")) {
		const padding = small[kind] === "padded" ? " " : "";
		return open + padding + children.join(", ") + padding + close;
	}
	return `${open}${children.map((child) => lineBreak + indent + step + child).join(",")}${lineBreak}${indent}${close}`;
}

export function isContainer(value: JsonValue): value is Extract<JsonValue, object> {
	return typeof value === "object" && value !== null;
}
