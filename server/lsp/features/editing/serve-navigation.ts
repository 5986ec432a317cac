import {
	DocumentHighlightKind,
	type Location,
	Range,
	type ReferenceParams,
	type ServerCapabilities,
	type TextDocumentPositionParams,
} from "vscode-languageserver";
import { Utils } from "vscode-uri";
import { editor, SourceText } from "../../../../core";
import { keyOf } from "../../../files/paths";
import type { FoundArt } from "../../../project/find-art";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { artOf, rigHandler } from "./rig-handler";

/** Definitions, references and highlights. */
export function serveNavigation(session: Session): ServerCapabilities {
	const { connection } = session;
	connection.onDefinition(
		rigHandler(session, "textDocument/definition", async ({ position }: TextDocumentPositionParams, document, open) => {
			const at = open.source.offsetAt(position);
			const inRig = editor.definitions(document, at).map((it) => ({ uri: open.id, range: rangeOf(it, open.source) }));
			const region = editor.regionAt(document, at);
			const inArt = region === undefined ? undefined : locateRegion(await artOf(session, document, open), region);
			return inArt ? [inArt] : inRig;
		}),
	);
	connection.onReferences(
		rigHandler(session, "textDocument/references", ({ position, context }: ReferenceParams, rig, { id, source }) =>
			editor
				.references(rig, source.offsetAt(position))
				.filter(({ declares }) => context.includeDeclaration || !declares)
				.map((span) => ({ uri: id, range: rangeOf(span, source) })),
		),
	);
	connection.onDocumentHighlight(
		rigHandler(session, "textDocument/documentHighlight", ({ position }: TextDocumentPositionParams, rig, { source }) =>
			editor.highlights(rig, source.offsetAt(position)).map((span) => ({
				range: rangeOf(span, source),
				kind: span.declares ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
			})),
		),
	);
	return { definitionProvider: true, referencesProvider: true, documentHighlightProvider: true };
}

function locateRegion(art: FoundArt, name: string): Location | undefined {
	if (art.kind === "none") return undefined;
	if (art.kind === "loose") {
		const path = art.files.get(name);
		return path === undefined
			? undefined
			: { uri: keyOf(Utils.joinPath(art.uri, path)), range: Range.create(0, 0, 0, 0) };
	}
	const region = art.atlas.regions.get(name);
	return region && { uri: keyOf(art.uri), range: rangeOf(region.name, new SourceText(art.atlas.text)) };
}
