import type { JsonNode } from "./json-node";

export type JsonValue =
	null | boolean | number | string | readonly JsonValue[] | { readonly [name: string]: JsonValue };

/** What `JSON.parse` would give. What is not a value becomes null. */
export function plainValue(node: JsonNode): JsonValue {
	if (node.kind === "array") return node.isNumberArray ? node.numbers() : node.items().map(plainValue);
	if (node.kind === "object") {
		return Object.fromEntries(node.members().map((member) => [member.name, plainValue(member)]));
	}
	return node.string ?? node.number ?? node.boolean ?? null;
}
