import {
	type Range,
	type SemanticTokens,
	SemanticTokensBuilder,
	type SemanticTokensParams,
	type ServerCapabilities,
} from "vscode-languageserver";
import { editor, type RigAnalysis } from "../../../../core";
import { spanOf } from "../../ranges";
import type { Session } from "../../session";
import { rigHandler } from "./rig-handler";

export function serveSemanticTokens(session: Session): ServerCapabilities {
	const feature = session.connection.languages.semanticTokens;
	feature.on(rigHandler(session, "textDocument/semanticTokens/full", tokens));
	feature.onRange(rigHandler(session, "textDocument/semanticTokens/range", tokens));
	// An editor that is offered both asks for the whole file after every edit.
	const full = !session.client.capabilities.textDocument?.semanticTokens?.requests.range;
	const legend = { tokenTypes: TOKEN_TYPES, tokenModifiers: ["declaration"] };
	return { semanticTokensProvider: { legend, range: true, full } };
}

const TOKEN_TYPES = ["constraint", "bone", "slot", "skin", "attachment", "event", "animation"];

function tokens({ range }: SemanticTokensParams & { range?: Range }, rig: RigAnalysis): SemanticTokens {
	const { source } = rig;
	const builder = new SemanticTokensBuilder();
	const within = range ? spanOf(range, source) : { start: 0, end: source.length };
	for (const { start, end, kind, declares } of editor.names(rig, within)) {
		const { line, character } = source.positionAt(start);
		const type = TOKEN_TYPES.indexOf(TOKEN_TYPES.includes(kind) ? kind : "constraint");
		builder.push(line, character, end - start, type, declares ? 1 : 0);
	}
	return { data: builder.build().data };
}
