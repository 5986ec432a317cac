import { type CancellationToken, LSPErrorCodes, ResponseError, type ServerCapabilities } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { type Origin, preview, RigAnalysis, sceneOf, sniff } from "../../../core";
import { fromBase64 } from "../../../core/base/base64";
import { fileBehind } from "../../../core/protocol/binary-uri";
import type { Refusal } from "../../../core/protocol/intents";
import type { DocumentVersion, Requests, SceneContext } from "../../../core/protocol/requests";
import { decodeRig } from "../../files/decode-rig";
import { FileError } from "../../files/file-system";
import { refuseTooLarge } from "../../files/memory-limit";
import { keyOf } from "../../files/paths";
import type { TextFile } from "../../files/text-file";
import { findSurroundings } from "../../project/find-surroundings";
import { checkDocument, checkRigAt } from "../check-document";
import { LastGoodTexts, type SceneBuilder } from "../last-good-texts";
import { offeredFix } from "../offered-fix";
import { rangeOf } from "../ranges";
import { sceneAssets } from "../scene-assets";
import { SentScenes } from "../sent-scenes";
import { type Session, stopIfCancelled } from "../session";

/** The requests behind the preview: from a place to its subject, back again, and the scene to pose. */
export function servePreview(session: Session): ServerCapabilities {
	const savedRig = new SavedRig(session);
	const lastGood = new LastGoodTexts();
	const sent = new SentScenes();
	const rigOrRefusal = async (textDocument: DocumentVersion): Promise<RigAnalysis | Refusal> => {
		const saved = session.document(textDocument.uri) ? NO_SKELETON : await savedRig.read(URI.parse(textDocument.uri));
		if (!("refusal" in saved)) return saved;
		const open = session.documentAt(textDocument);
		return open?.rig ?? open?.tooLarge ?? saved;
	};
	const rigAt = async (textDocument: DocumentVersion): Promise<RigAnalysis | undefined> => {
		const rig = await rigOrRefusal(textDocument);
		return "refusal" in rig ? undefined : rig;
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

	const sceneFor = async <Built extends object>(
		{ textDocument, atlas, trial, fix, orLastGood, ...selection }: Requests["rigscope/scene"]["params"],
		token: CancellationToken,
		build: SceneBuilder<Built>,
	): Promise<(Built | Refusal) & SceneContext> => {
		await session.inbox.catchUp();
		stopIfCancelled(token);
		const toFix = fix && session.documentAt({ ...textDocument, version: fix.version });
		const fixed = fix && toFix && (await offeredFix(toFix, fix.fix, session));
		const document = await rigOrRefusal(fix ? { ...textDocument, version: fix.version } : textDocument);
		const rig = "refusal" in document ? undefined : document;
		const open = session.document(textDocument.uri);
		const documentVersion = open?.version ?? null;
		const edits = fixed && "edits" in fixed ? fixed.edits : rig && preview.dragEdits(rig, documentVersion, trial);
		// The scene comes first, since the text may change while the disk is read.
		const current = "refusal" in document ? document : build(document, selection, edits);
		const keeps = orLastGood && open;
		const earlier = keeps && "refusal" in current ? lastGood.standIn(open, selection, build) : undefined;
		const art = earlier?.art ?? (rig && preview.artQuery(rig));
		if (keeps && !("refusal" in current)) {
			lastGood.keep(open, edits?.length ? undefined : { selection, build, built: current, art });
		}
		const result = earlier && "refusal" in current ? { ...earlier.built, outdated: current.refusal } : current;
		const query = { uri: textDocument.uri, atlas, regions: [], ...art };
		return { ...result, documentVersion, ...(await sceneAssets(query, session)) };
	};

	session.onRequest("rigscope/scene", (params, token) => sceneFor(params, token, sceneOf));

	session.onRequest("rigscope/sceneDifference", async ({ since, ...params }, token) => {
		const answer = sceneFor(params, token, preview.splitSceneOf);
		// A fix is looked for among all the problems, so it needs the work in the background.
		const result = await (params.fix ? answer : session.inbox.hurry(answer));
		if ("refusal" in result) return result;
		const { scene, ...context } = result;
		const owner = session.document(params.textDocument.uri) ?? savedRig;
		return { difference: sent.differenceSince(since, scene, owner), ...context };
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
		const rig = rigIn(decodeRig(fromBase64(base64)));
		return "refusal" in rig ? rig : sceneOf(rig);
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

function rigIn(file: (TextFile & Origin) | Refusal): RigAnalysis | Refusal {
	if ("refusal" in file) return { refusal: file.refusal };
	if (!sniff.isSkeleton(file.text)) return NO_SKELETON;
	return refuseTooLarge("pose", file.text.length) ?? new RigAnalysis(file.text, file);
}

const NO_SKELETON: Refusal = { refusal: "This file is not a Spine skeleton." };

/** The last rig that was asked for and is not open, such as one too large for the editor. */
class SavedRig {
	private last: { readonly key: string; readonly document: RigAnalysis | Refusal } | undefined;

	constructor(private readonly session: Session) {}

	async read(uri: URI): Promise<RigAnalysis | Refusal> {
		const { files } = this.session;
		const stored = fileBehind(uri);
		files.dependOn(stored);
		const key = `${keyOf(uri)} ${(await files.disk.stat(stored))?.stamp}`;
		if (this.last?.key !== key) {
			this.last = undefined;
			const file = await files.readRig(uri);
			if (!file) throw new FileError(stored, "no such file");
			this.last = { key, document: rigIn(file) };
		}
		return this.last.document;
	}
}
