import {
	type CompletionItem,
	CompletionItemKind,
	type CompletionParams,
	InsertTextFormat,
	MarkupKind,
	type ServerCapabilities,
	TextEdit,
} from "vscode-languageserver";
import { memoised } from "../../../../core/base/memoised";
import { complete, type Regions, type Suggestion } from "../../../../core/features/completion/complete";
import { withoutTabStops } from "../../../../core/features/completion/snippets";
import { plainText } from "../../../../core/features/hover/markdown";
import type { FoundArt } from "../../../project/find-art";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { artOf, rigHandler, whileUnchanged } from "./rig-handler";

export function serveCompletion(session: Session): ServerCapabilities {
	const support = session.client.capabilities.textDocument?.completion?.completionItem;
	const takesMarkdown = support?.documentationFormat?.includes(MarkupKind.Markdown);
	session.connection.onCompletion(
		rigHandler(session, "textDocument/completion", async ({ position }: CompletionParams, document, open) => {
			const art = await whileUnchanged(session, open, artOf(session, document, open));
			const found = complete(document.rig, open.source.offsetAt(position), regionsOf(art));
			if (!found) return null;
			const range = rangeOf(found, open.source);
			const commaAt = found.missingComma === undefined ? undefined : open.source.positionAt(found.missingComma);
			// Editors match the text from the start of the range, so a typed quote must be in what they match it with.
			const opening = open.source.slice(found.start, found.end).startsWith('"') ? '"' : "";
			return found.suggestions.map(
				({ label, kind, detail, doc, snippet }, index): CompletionItem => ({
					label,
					kind: KINDS[kind],
					detail,
					documentation: doc && (takesMarkdown ? { kind: MarkupKind.Markdown, value: doc } : plainText(doc)),
					filterText: opening + label + opening,
					sortText: String(index).padStart(6, "0"),
					insertTextFormat: support?.snippetSupport ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
					additionalTextEdits: commaAt && [TextEdit.insert(commaAt, ",")],
					textEdit: { range, newText: support?.snippetSupport ? snippet : withoutTabStops(snippet) },
				}),
			);
		}),
	);
	return { completionProvider: { triggerCharacters: ['"'] } };
}

const KINDS: Readonly<Record<Suggestion["kind"], CompletionItemKind>> = {
	field: CompletionItemKind.Property,
	value: CompletionItemKind.EnumMember,
	name: CompletionItemKind.Reference,
	region: CompletionItemKind.File,
	snippet: CompletionItemKind.Snippet,
};

const regionsOf = memoised((art: FoundArt): Regions => {
	if (art.kind === "loose") return new Map([...art.files.keys()].map((name) => [name, undefined]));
	const regions = art.kind === "atlas" ? [...art.atlas.regions] : [];
	return new Map(regions.map(([name, it]) => [name, { width: it.originalWidth, height: it.originalHeight }]));
});
