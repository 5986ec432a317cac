import {
	type CodeLens,
	type CodeLensParams,
	CodeLensRefreshRequest,
	type ServerCapabilities,
} from "vscode-languageserver";
import { editor } from "../../../../core";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { rigHandler, whileUnchanged } from "./rig-handler";
import { Settings } from "./settings";

/** A lens on each animation. Its keys are read only when the lens comes into view. */
export function serveCodeLenses(session: Session): ServerCapabilities {
	const { connection } = session;
	const settings = Settings.of(session);
	connection.onCodeLens(
		rigHandler(session, "textDocument/codeLens", async (_: CodeLensParams, document, open) => {
			if (!(await whileUnchanged(session, open, settings.showsLenses()))) return [];
			return editor.lenses(document).map((lens) => ({
				range: rangeOf(lens, open.source),
				data: { uri: open.id, animation: lens.animation } satisfies LensData,
			}));
		}),
	);
	connection.onCodeLensResolve(session.guard("codeLens/resolve", (lens) => resolved(lens, session)));
	if (session.client.capabilities.workspace?.codeLens?.refreshSupport) {
		const refresh = (): Promise<void> => connection.sendRequest(CodeLensRefreshRequest.type);
		settings.changed.event(() => session.inBackground("Refreshing the lenses", refresh));
	}
	return { codeLensProvider: { resolveProvider: true } };
}

interface LensData {
	readonly uri: string;
	readonly animation: string;
}

function resolved(lens: CodeLens, session: Session): CodeLens {
	const { uri, animation: name }: LensData = lens.data;
	const rig = session.document(uri)?.rig;
	const summary = rig && editor.animationSummary(rig, name);
	const { playCommand } = session.options;
	if (!playCommand || summary === undefined) return { ...lens, command: { title: summary ?? "", command: "" } };
	return { ...lens, command: { title: `▶ Play · ${summary}`, command: playCommand, arguments: [uri, name] } };
}
