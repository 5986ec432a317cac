import {
	type Diagnostic,
	DocumentDiagnosticReportKind,
	LSPErrorCodes,
	ResponseError,
	type ServerCapabilities,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { checkDocument } from "../check-document";
import { checkWorkspace } from "../check-workspace";
import { ClosedFiles } from "../closed-files";
import { isMotionSlow, judgeMotionInPause } from "../judge-motion";
import type { OpenDocument } from "../open-document";
import type { Session } from "../session";
import { toDiagnostics } from "../to-diagnostics";

/** Diagnostics are pulled by a client that asks to pull, and pushed to any other. Neither waits for typing to pause. */
export function serveDiagnostics(session: Session): ServerCapabilities {
	const closedFiles = new ClosedFiles(session);
	session.documentChanged.event(({ uri }) =>
		session.document(uri) ? closedFiles.onOpen(uri) : closedFiles.onClose(uri),
	);
	session.filesChanged.event((uris) => closedFiles.onFilesChanged(uris));
	session.pathsChanged.event((uris) => closedFiles.onPathsChanged(uris));
	session.onRequest("rigscope/checkWorkspace", (_, token) => checkWorkspace(session, closedFiles, token));
	session.onRequest("rigscope/backgroundTabs", ({ uris }) => {
		closedFiles.setBackgroundTabs(uris.map((uri) => URI.parse(uri)));
		return null;
	});

	const diagnose: Diagnose = async (document, again) => {
		const { version } = document;
		await session.inbox.catchUp();
		if (document.version !== version || session.document(document.uri) !== document) return undefined;
		const { rig } = document;
		const isPartial = again && rig && isMotionSlow(rig);
		const checked = await checkDocument(document, session, { motion: isPartial ? "judged" : "all", fixes: false });
		if (!checked || document.version !== version) return undefined;
		closedFiles.setCompanions(document.uri, checked.companions);
		if (isPartial)
			session.inBackground("Judging motion", async () => (await judgeMotionInPause(document, rig, session)) && again());
		return toDiagnostics(checked, document.id, session);
	};
	return session.client.capabilities.textDocument?.diagnostic ? servePulls(session, diagnose) : push(session, diagnose);
}

/**
 * Undefined when the document changed or closed before it was done. With `again`, a large rig's suspicions are left out
 * until they are known, and it is called then.
 */
type Diagnose = (document: OpenDocument, again: (() => void) | undefined) => Promise<Diagnostic[] | undefined>;

function servePulls(session: Session, diagnose: Diagnose): ServerCapabilities {
	const { diagnostics } = session.connection.languages;
	const refresh = session.client.capabilities.workspace?.diagnostics?.refreshSupport
		? (): void => session.inBackground("Refreshing diagnostics", () => diagnostics.refresh())
		: undefined;
	diagnostics.on(
		session.guard("textDocument/diagnostic", async ({ textDocument }) => {
			const document = session.document(textDocument.uri);
			const items = document ? await diagnose(document, refresh) : [];
			if (!items) throw new ResponseError(LSPErrorCodes.ServerCancelled, "Superseded.", { retriggerRequest: true });
			return { kind: DocumentDiagnosticReportKind.Full, items };
		}),
	);
	if (refresh) {
		session.filesChanged.event(refresh);
		session.problemsChanged.event(refresh);
	}
	return { diagnosticProvider: { identifier: "rigscope", interFileDependencies: false, workspaceDiagnostics: false } };
}

function push(session: Session, diagnose: Diagnose): ServerCapabilities {
	const published = new WeakSet<OpenDocument>();
	const latestRun = new WeakMap<OpenDocument, object>();
	const publish = (document: OpenDocument): void =>
		session.inBackground(`Checking ${document.id}`, async () => {
			const { id: uri, version } = document;
			if (session.document(uri) !== document) {
				if (published.has(document)) await session.connection.sendDiagnostics({ uri, diagnostics: [] });
				return;
			}
			const run = {};
			latestRun.set(document, run);
			const diagnostics = await diagnose(document, () => publish(document));
			if (!diagnostics || latestRun.get(document) !== run) return;
			published.add(document);
			await session.connection.sendDiagnostics({ uri, version, diagnostics });
		});
	session.documentChanged.event(publish);
	session.problemsChanged.event(publish);
	session.filesChanged.event(() => session.documents.forEach(publish));
	return {};
}
