import { SymbolKind } from "vscode-languageserver";
import type { editor } from "../../../../core";

export type SymbolKinds = Readonly<Record<editor.OutlineItem["kind"], SymbolKind>>;

/** A client that lists no kinds knows only those of the first LSP. */
export function symbolKindsFor(support: { symbolKind?: { valueSet?: SymbolKind[] } } | undefined): SymbolKinds {
	return support?.symbolKind?.valueSet ? SYMBOL_KINDS : { ...SYMBOL_KINDS, event: SymbolKind.Constant };
}

/** LSP's kinds are those of programs, so each is chosen for an icon that tells it from the others. */
const SYMBOL_KINDS: SymbolKinds = {
	group: SymbolKind.Namespace,
	bone: SymbolKind.Class,
	slot: SymbolKind.Field,
	skin: SymbolKind.Enum,
	attachment: SymbolKind.File,
	event: SymbolKind.Event,
	animation: SymbolKind.Function,
	timeline: SymbolKind.Array,
	ik: SymbolKind.Interface,
	transform: SymbolKind.Interface,
	path: SymbolKind.Interface,
	physics: SymbolKind.Interface,
	slider: SymbolKind.Interface,
};
