import type { JsonNode } from "../json/json-node";
import type { JsonValue } from "../json/plain-value";
import { printJson } from "../json/print-json";
import { layoutBeside } from "../json/print-layout";

/** A new value, laid out to stand beside `node` or in its place. */
export function printBeside(node: JsonNode, value: JsonValue): string {
	return printJson(value, layoutBeside(node));
}

/** A new value, laid out to be one more member or item of `container`. */
export function printInside(container: JsonNode, value: JsonValue): string {
	return printBeside(container.children().at(-1) ?? container, value);
}
