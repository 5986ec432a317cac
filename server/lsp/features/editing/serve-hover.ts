import { type HoverParams, MarkupKind, type ServerCapabilities } from "vscode-languageserver";
import { editor } from "../../../../core";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { RegionPictures } from "./region-pictures";
import { artOf, rigHandler } from "./rig-handler";

export function serveHover(session: Session): ServerCapabilities {
	const pictures = new RegionPictures(session);
	const { textDocument, general } = session.client.capabilities;
	const takesMarkdown = textDocument?.hover?.contentFormat?.[0] === MarkupKind.Markdown;
	// An editor in a terminal takes Markdown too, and would show a picture as a page of base64.
	const showsImages = session.options.showsImages ?? general?.markdown?.allowedTags?.includes("img");
	session.connection.onHover(
		rigHandler(session, "textDocument/hover", async ({ position }: HoverParams, document, open) => {
			const hover = editor.hover(document, open.source.offsetAt(position));
			if (!hover) return null;
			const range = rangeOf(hover, open.source);
			const text = hover.paragraphs.join("\n\n");
			if (!takesMarkdown) return { range, contents: { kind: MarkupKind.PlainText, value: editor.plainText(text) } };
			const { region } = hover;
			const picture =
				showsImages && region && (await pictures.dataUri(open.file, await artOf(session, document, open), region));
			const value = picture ? `${text}\n\n![Its image](${picture})` : text;
			return { range, contents: { kind: MarkupKind.Markdown, value } };
		}),
	);
	return { hoverProvider: true };
}
