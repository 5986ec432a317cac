import { LSPErrorCodes, ResponseError, type ServerCapabilities } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { preview, RigAnalysis, sceneOf, sniff } from "../../../core";
import { fromBase64 } from "../../../core/base/base64";
import type { DocumentVersion } from "../../../core/protocol/requests";
import type { SceneResult } from "../../../core/protocol/scene";
import { FileError } from "../../files/file-system";
import { keyOf } from "../../files/paths";
import { decodeText } from "../../files/text-file";
import { findSurroundings } from "../../project/find-surroundings";
import { checkDocument, checkRigAt } from "../check-document";
import { offeredFix } from "../offered-fix";
import type { OpenDocument } from "../open-document";
import { rangeOf } from "../ranges";
import { sceneAssets } from "../scene-assets";
import { type Session, stopIfCancelled } from "../session";

/** The requests behind the preview: from a place to its subject, back again, and the scene to pose. */
export function servePreview(session: Session): ServerCapabilities {
	const savedRig = new SavedRig(session);
	const lastGood = new LastGoodTexts();
	const rigAt = async (textDocument: DocumentVersion): Promise<RigAnalysis | undefined> => {
		const saved = session.document(textDocument.uri) ? undefined : await savedRig.read(URI.parse(textDocument.uri));
		return saved ?? session.documentAt(textDocument)?.rig;
	};

	session.onRequest("rigscope/locate", async ({ textDocument, position }) => {
		const document = await rigAt(textDocument);
		return document ? preview.subjectAt(document, document.source.offsetAt(position)) : null;
	});

	session.onRequest("rigscope/reveal", async ({ textDocument, ...what }) => {
		const document = await rigAt(textDocument);
		const span = document && preview.spanOf(document, "target" in what ? what.target : what.pointer);
		return document && span ? rangeOf(span, document.source) : null;
	});

	session.onRequest("rigscope/scene", async ({ textDocument, atlas, trial, fix, orLastGood, ...selection }, token) => {
		await session.inbox.catchUp();
		stopIfCancelled(token);
		const toFix = fix && session.documentAt({ ...textDocument, version: fix.version });
		const fixed = fix && toFix && (await offeredFix(toFix, fix.fix, session));
		const document = await rigAt(fix ? { ...textDocument, version: fix.version } : textDocument);
		const open = session.document(textDocument.uri);
		const documentVersion = open?.version ?? null;
		const edits =
			fixed && "edits" in fixed ? fixed.edits : document && preview.dragEdits(document, documentVersion, trial);
		// The scene comes first, since the text may change while the disk is read.
		const current = document ? sceneOf(document, selection, edits) : { refusal: "This file is not a Spine skeleton." };
		const earlier = orLastGood && open ? lastGood.standInFor(open, current) : undefined;
		const result =
			earlier && "refusal" in current ? { ...sceneOf(earlier, selection), outdated: current.refusal } : current;
		const shown = earlier ?? document;
		const query = { uri: textDocument.uri, atlas, regions: [], ...(shown && preview.artQuery(shown)) };
		return { ...result, documentVersion, ...(await sceneAssets(query, session)) };
	});

	session.onRequest("rigscope/problems", async ({ textDocument }) => {
		await session.inbox.catchUp();
		const [document, uri] = [await rigAt(textDocument), URI.parse(textDocument.uri)];
		const open = session.document(uri);
		const documentVersion = open?.version ?? null;
		if (!document) return { problems: [], documentVersion };
		const checked = open
			? await checkDocument(open, session)
			: checkRigAt(uri, document, await findSurroundings(uri, document, session.files), {});
		if (!checked) throw new ResponseError(LSPErrorCodes.ContentModified, "The document has changed.");
		return { problems: preview.placed(document, checked.problems), documentVersion };
	});

	session.onRequest("rigscope/played", ({ textDocument, played }) => {
		const open = session.documentAt(textDocument);
		if (!open?.rig?.notePlayed(played)) return false;
		session.problemsChanged.fire(open);
		return true;
	});

	session.onRequest("rigscope/curves", async ({ textDocument, timeline }) => {
		const document = await rigAt(textDocument);
		return document ? preview.curves(document, timeline) : null;
	});

	session.onRequest("rigscope/sceneOfFile", ({ base64 }) => {
		const { text } = decodeText(fromBase64(base64));
		if (!sniff.isSkeleton(text)) return { refusal: "This file is not a Spine skeleton." };
		return sceneOf(new RigAnalysis(text));
	});

	session.onRequest("rigscope/art", (query) => {
		session.files.dependOn(URI.parse(query.uri));
		return sceneAssets(query, session);
	});

	session.onRequest("rigscope/replaceFile", async ({ uri, base64 }) => {
		const file = URI.parse(uri);
		if (file.scheme !== "file" || !session.host.replaceFile) return false;
		await session.host.replaceFile(file, fromBase64(base64));
		session.files.clear();
		return true;
	});
	return {};
}

/** For each open document, the last text that gave a scene. It is read again only while the document gives none. */
class LastGoodTexts {
	private readonly texts = new WeakMap<OpenDocument, { readonly source: OpenDocument["source"]; rig?: RigAnalysis }>();

	/** Keeps the document's text if it gave a scene, and otherwise returns the rig that was kept. */
	standInFor(open: OpenDocument, result: SceneResult): RigAnalysis | undefined {
		if ("scene" in result) {
			this.texts.set(open, { source: open.source.copy() });
			return undefined;
		}
		const last = this.texts.get(open);
		if (last) last.rig ??= new RigAnalysis(last.source.toString());
		return last?.rig;
	}
}

/** The last rig that was asked for and is not open, such as one too large for the editor. */
class SavedRig {
	private last: { readonly key: string; readonly document: RigAnalysis | undefined } | undefined;

	constructor(private readonly session: Session) {}

	async read(uri: URI): Promise<RigAnalysis | undefined> {
		const { files } = this.session;
		files.dependOn(uri);
		const key = `${keyOf(uri)} ${(await files.disk.stat(uri))?.stamp}`;
		if (this.last?.key !== key) {
			this.last = undefined;
			const file = await files.readText(uri);
			if (!file) throw new FileError(uri, "no such file");
			this.last = { key, document: sniff.isSkeleton(file.text) ? new RigAnalysis(file.text) : undefined };
		}
		return this.last.document;
	}
}
