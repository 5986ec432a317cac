import type {
	DocumentSymbol,
	DocumentSymbolParams,
	FoldingRangeParams,
	SelectionRange,
	SelectionRangeParams,
	ServerCapabilities,
	SymbolInformation,
} from "vscode-languageserver";
import { editor, type SourceText } from "../../../../core";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { hasOwnJsonSupport, rigHandler } from "./rig-handler";
import { type SymbolKinds, symbolKindsFor } from "./symbol-kinds";

/** The outline, folding and selection ranges. */
export function serveStructure(session: Session): ServerCapabilities {
	const { connection } = session;
	const support = session.client.capabilities.textDocument;
	const kinds = symbolKindsFor(support?.documentSymbol);
	connection.onDocumentSymbol(
		rigHandler(session, "textDocument/documentSymbol", (_: DocumentSymbolParams, document, open) => {
			if (hasOwnJsonSupport(session, open)) return null;
			const symbols = editor.outline(document).map((item) => toSymbol(item, open.source, kinds));
			return support?.documentSymbol?.hierarchicalDocumentSymbolSupport ? symbols : flattened(symbols, open.id);
		}),
	);
	connection.onFoldingRanges(
		rigHandler(session, "textDocument/foldingRange", (_: FoldingRangeParams, rig, open) => {
			return hasOwnJsonSupport(session, open) ? null : editor.folds(rig, support?.foldingRange?.rangeLimit);
		}),
	);
	connection.onSelectionRanges(
		rigHandler(session, "textDocument/selectionRange", ({ positions }: SelectionRangeParams, rig, { source }) =>
			positions.map((position) => {
				const chain = editor
					.selections(rig, source.offsetAt(position))
					.reduceRight<SelectionRange | undefined>(
						(parent, span) => ({ range: rangeOf(span, source), parent }),
						undefined,
					);
				return chain ?? { range: { start: position, end: position } };
			}),
		),
	);
	return { documentSymbolProvider: true, foldingRangeProvider: true, selectionRangeProvider: true };
}

function toSymbol(item: editor.OutlineItem, source: SourceText, kinds: SymbolKinds): DocumentSymbol {
	return {
		// VS Code drops the whole outline if one name is blank.
		name: item.name.trim() === "" ? JSON.stringify(item.name) : item.name,
		detail: item.detail,
		kind: kinds[item.kind],
		range: rangeOf(item, source),
		selectionRange: rangeOf(item.nameSpan, source),
		children: item.children.map((child) => toSymbol(child, source, kinds)),
	};
}

function flattened(symbols: readonly DocumentSymbol[], uri: string, containerName?: string): SymbolInformation[] {
	return symbols.flatMap(({ name, kind, range, children = [] }) => [
		{ name, kind, containerName, location: { uri, range } },
		...flattened(children, uri, name),
	]);
}
