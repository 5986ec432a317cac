import type { JsonNode } from "./json-node";
import type { JsonValue } from "./plain-value";
import { isContainer, printJson } from "./print-json";
import { type Layout, layoutBeside, staysOnOneLine } from "./print-layout";

/** A new value, laid out like its neighbours, to be the child of `container` at `index` or else its last. */
export function printInside(container: JsonNode, value: JsonValue, index?: number): string {
	return printerInside(container)(value, index);
}

/** The same for many values. */
export function printerInside(container: JsonNode): (value: JsonValue, index?: number) => string {
	const layoutFor = layoutsInside(container);
	return (value, index) => {
		if (!isContainer(value)) return printJson(value);
		const kind = Array.isArray(value) ? "array" : "object";
		const contents = Object.values(value);
		const isSmall = staysOnOneLine(kind, contents.length, contents.some(isContainer));
		return printJson(value, layoutFor(kind, isSmall, index));
	};
}

export type LayoutFor = (kind: "object" | "array", isSmall: boolean, index?: number) => Layout;

/** The layouts for such children, with one walk of those that the container has, and one layout for those in one place. */
export function layoutsInside(container: JsonNode): LayoutFor {
	let children: readonly JsonNode[] | undefined;
	const layouts = new Map<string, Layout>();
	return (kind, isSmall, index) => {
		children ??= container.children();
		const id = `${kind} ${isSmall} ${index}`;
		const layout = layouts.get(id) ?? layoutAmong(container, children, kind, isSmall, index);
		layouts.set(id, layout);
		return layout;
	};
}

function layoutAmong(
	container: JsonNode,
	children: readonly JsonNode[],
	kind: "object" | "array",
	isSmall: boolean,
	index: number | undefined,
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
