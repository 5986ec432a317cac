import type { JsonValue } from "./plain-value";
import { EDITOR_LAYOUT, type Layout, staysOnOneLine } from "./print-layout";

/** A new value, in the Spine editor's layout or another. Throws on a number that JSON cannot hold. */
export function printJson(value: JsonValue, layout: Layout = EDITOR_LAYOUT): string {
	if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`JSON has no number ${value}.`);
	if (!isContainer(value)) return JSON.stringify(value);
	const { indent, step, lineBreak, compact, oneLine, small } = layout;
	const inner = { ...layout, indent: indent + step };
	const kind = Array.isArray(value) ? "array" : "object";
	const [open, close] = kind === "array" ? ["[", "]"] : ["{", "}"];
	const children = Object.entries(value).map(([name, child]) => {
		const label = kind === "array" ? "" : `${JSON.stringify(name)}:${compact ? "" : " "}`;
		return label + printJson(child, inner);
	});
	if (compact || children.length === 0) return open + children.join(",") + close;
	const isSmall = staysOnOneLine(kind, children.length, Object.values(value).some(isContainer));
	if (oneLine || (isSmall && small[kind] !== "broken")) {
		const padding = small[kind] === "padded" ? " " : "";
		return open + padding + children.join(", ") + padding + close;
	}
	return `${open}${children.map((child) => lineBreak + inner.indent + child).join(",")}${lineBreak}${indent}${close}`;
}

export function isContainer(value: JsonValue): value is Extract<JsonValue, object> {
	return typeof value === "object" && value !== null;
}
