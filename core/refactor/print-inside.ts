import type { JsonNode } from "../json/json-node";
import type { JsonValue } from "../json/plain-value";
import { printJson } from "../json/print-json";
import { layoutBeside } from "../json/print-layout";

/** A new value, laid out to be one more member or item of `container`. What is written on one line stays on one. */
export function printInside(container: JsonNode, value: JsonValue): string {
	const layout = layoutBeside(container.children().at(-1) ?? container);
	const lineOf = (position: number): number => container.source.positionAt(position).line;
	return printJson(value, { ...layout, oneLine: lineOf(container.start) === lineOf(container.end) });
}
