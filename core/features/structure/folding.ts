import type { JsonDocument } from "../../json/json-document";
import type { JsonNode } from "../../json/json-node";

/** Lines count from 0. The line of the closing bracket stays in view. */
export interface Fold {
	readonly startLine: number;
	readonly endLine: number;
}

/** As many as VS Code takes. */
export const MAX_FOLDS = 5_000;

/** The containers that span lines. When there are too many, the outermost are kept. */
export function findFolds({ root, source }: JsonDocument, limit = MAX_FOLDS): Fold[] {
	const folds = new Map<number, Fold>();
	const queue: JsonNode[] = [];
	const consider = (node: JsonNode): void => {
		if (folds.size >= limit || (node.kind !== "object" && node.kind !== "array")) return;
		const [startLine, lastLine] = [source.positionAt(node.start).line, source.positionAt(node.end - 1).line];
		if (lastLine === startLine) return;
		const closerIsAlone = /^\s*[\]}]/.test(source.slice(source.lineStart(lastLine), node.end));
		const endLine = closerIsAlone ? lastLine - 1 : lastLine;
		if (endLine > startLine && !folds.has(startLine)) folds.set(startLine, { startLine, endLine });
		if (!node.isNumberArray) queue.push(node);
	};
	consider(root);
	for (const node of queue) {
		if (folds.size >= limit) break;
		for (const child of node.children(true)) consider(child);
	}
	return [...folds.values()].sort((a, b) => a.startLine - b.startLine);
}
