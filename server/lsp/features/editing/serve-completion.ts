import {
	type CompletionItem,
	CompletionItemKind,
	type CompletionParams,
	InsertTextFormat,
	MarkupKind,
	type ServerCapabilities,
	TextEdit,
} from "vscode-languageserver";
import { editor, preview } from "../../../../core";
import { readLooseSizes } from "../../../project/read-regions";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { artOf, rigHandler, whileUnchanged } from "./rig-handler";

export function serveCompletion(session: Session): ServerCapabilities {
	const { completionItem: support, completionItemKind } = session.client.capabilities.textDocument?.completion ?? {};
	const takesMarkdown = support?.documentationFormat?.[0] === MarkupKind.Markdown;
	// A client that lists no kinds knows only those of the first LSP.
	const kinds = completionItemKind?.valueSet ? KINDS : { ...KINDS, value: CompletionItemKind.Value };
	session.connection.onCompletion(
		rigHandler(session, "textDocument/completion", async ({ position }: CompletionParams, document, open) => {
			const offset = open.source.offsetAt(position);
			// A key typed while the art is read voids the request, and only attachments name regions.
			const needsArt = preview.subjectAt(document, offset).pointer.startsWith("/skins/");
			const art = needsArt ? await whileUnchanged(session, open, artOf(session, document, open)) : undefined;
			const sizes =
				art?.kind === "loose" ? await whileUnchanged(session, open, readLooseSizes(art, session.files)) : undefined;
			const found = editor.completions(document, offset, art ?? { kind: "none" }, sizes);
			if (!found) return null;
			const range = rangeOf(found, open.source);
			const commaAt = found.missingComma === undefined ? undefined : open.source.positionAt(found.missingComma);
			// Editors match the text from the start of the range, so a typed quote must be in what they match it with.
			const opening = open.source.slice(found.start, found.end).startsWith('"') ? '"' : "";
			return found.suggestions.map(
				({ label, foundBy = [label], kind, detail, doc, snippet }, index): CompletionItem => ({
					label,
					kind: kinds[kind],
					detail,
					documentation: doc && (takesMarkdown ? { kind: MarkupKind.Markdown, value: doc } : editor.plainText(doc)),
					filterText: foundBy.map((word) => opening + word + opening).join(" "),
					sortText: String(index).padStart(6, "0"),
					insertTextFormat: support?.snippetSupport && snippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
					additionalTextEdits: commaAt && snippet ? [TextEdit.insert(commaAt, ",")] : undefined,
					textEdit: { range, newText: support?.snippetSupport ? snippet : editor.withoutTabStops(snippet) },
				}),
			);
		}),
	);
	return { completionProvider: { triggerCharacters: ['"'] } };
}

const KINDS: Readonly<Record<editor.Suggestion["kind"], CompletionItemKind>> = {
	field: CompletionItemKind.Property,
	value: CompletionItemKind.EnumMember,
	name: CompletionItemKind.Reference,
	region: CompletionItemKind.File,
	snippet: CompletionItemKind.Snippet,
};
