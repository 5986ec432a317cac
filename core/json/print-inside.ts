import type { JsonNode } from "./json-node";
import type { JsonValue } from "./plain-value";
import { isContainer, printJson } from "./print-json";
import { type Layout, layoutBeside, staysOnOneLine } from "./print-layout";

/** A new value, laid out like its neighbours, to be the child of `container` at `index` or else its last. */
export function printInside(container: JsonNode, value: JsonValue, index?: number): string {
	return printerInside(container)(value, index);
}

/** The same for many values, with one walk of the container's children, and one layout for those in one place. */
export function printerInside(container: JsonNode): (value: JsonValue, index?: number) => string {
	let children: readonly JsonNode[] | undefined;
	const layouts = new Map<string, Layout>();
	return (value, index) => {
		if (!isContainer(value)) return printJson(value);
		const kind = Array.isArray(value) ? "array" : "object";
		const contents = Object.values(value);
		const isSmall = staysOnOneLine(kind, contents.length, contents.some(isContainer));
		children ??= container.children();
		const id = `${kind} ${isSmall} ${index}`;
		const layout = layouts.get(id) ?? layoutInside(container, kind, isSmall, index, children);
		layouts.set(id, layout);
		return printJson(value, layout);
	};
}

/** The layout for such a child. */
export function layoutInside(
	container: JsonNode,
	kind: "object" | "array",
	isSmall: boolean,
	index?: number,
	children: readonly JsonNode[] = container.children(),
): Layout {
	const alike = nearestFirst(children, index ?? children.length).filter((it) => it.kind === kind && it.length > 0);
	// Many layouts break only the larger containers, so a neighbour of the same size is the best model.
	const model = alike.find((it) => isSmallNode(it, kind) === isSmall) ?? alike[0];
	const followsModel = model && isOnOneLine(model) && (isSmall || !isSmallNode(model, kind));
	const layout = layoutBeside(model ?? children.at(-1) ?? container);
	if (!followsModel) return { ...layout, oneLine: isOnOneLine(container) };
	const padding = container.source.slice(model.start + 1, model.start + 2) === " " ? "padded" : "tight";
	return { ...layout, oneLine: true, small: { ...layout.small, [kind]: padding } };
}

const MOST_COMPARED = 8;

function nearestFirst(children: readonly JsonNode[], index: number): JsonNode[] {
	return Array.from({ length: MOST_COMPARED }, (_, far) => [children[index - 1 - far], children[index + far]])
		.flat()
		.filter((it) => it !== undefined);
}

function isSmallNode(node: JsonNode, kind: "object" | "array"): boolean {
	const holdsContainer =
		!node.isNumberArray && node.children().some((it) => it.kind === "object" || it.kind === "array");
	return staysOnOneLine(kind, node.length, holdsContainer);
}

function isOnOneLine({ source, start, end }: JsonNode): boolean {
	return source.positionAt(start).line === source.positionAt(end).line;
}
