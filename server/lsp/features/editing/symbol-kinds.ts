import { SymbolKind } from "vscode-languageserver";
import type { editor } from "../../../../core";

/** LSP's kinds are those of programs, so each is chosen for an icon that tells it from the others. */
export const SYMBOL_KINDS: Readonly<Record<editor.OutlineItem["kind"], SymbolKind>> = {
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
