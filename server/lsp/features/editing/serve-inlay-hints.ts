import type { InlayHintParams, ServerCapabilities } from "vscode-languageserver";
import { editor } from "../../../../core";
import { spanOf } from "../../ranges";
import type { Session } from "../../session";
import { rigHandler, whileUnchanged } from "./rig-handler";
import { Settings } from "./settings";

export function serveInlayHints(session: Session): ServerCapabilities {
	const feature = session.connection.languages.inlayHint;
	const settings = Settings.of(session);
	feature.on(
		rigHandler(session, "textDocument/inlayHint", async ({ range }: InlayHintParams, document, open) => {
			const kinds = await whileUnchanged(session, open, settings.hintKinds());
			return editor.inlayHints(document, spanOf(range, open.source), kinds).map(({ position, label }) => ({
				position: open.source.positionAt(position),
				label,
				paddingLeft: true,
			}));
		}),
	);
	if (session.client.capabilities.workspace?.inlayHint?.refreshSupport) {
		settings.changed.event(() => session.inBackground("Refreshing the hints", () => feature.refresh()));
	}
	return { inlayHintProvider: true };
}
