import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { applyEdits, refactoring, type SourceText } from "../../../core";
import type { IntentResult, Question, Refusal } from "../../../core/protocol/intents";
import type { TextEdit } from "../../../core/protocol/problem";
import type { Requests } from "../../../core/protocol/requests";
import { refuseTooLargeToEdit } from "../../files/memory-limit";
import { offeredFix } from "../offered-fix";
import type { OpenDocument } from "../open-document";
import { spanOf } from "../ranges";
import { type Session, stopIfCancelled } from "../session";
import { readImagesFor } from "./read-images-for";

export type EditParams = Requests["rigscope/edit"]["params"];

/** An edit that a client has asked for. It is void once the client cancels it, or its document changes or closes. */
export class AskedEdit {
	private readonly version: number;

	private constructor(
		readonly open: OpenDocument,
		private readonly params: EditParams,
		private readonly session: Session,
		private readonly token: CancellationToken,
	) {
		this.version = open.version;
	}

	static of(params: EditParams, session: Session, token: CancellationToken): AskedEdit | Refusal {
		const open = session.documentAt(params.textDocument);
		return open ? new AskedEdit(open, params, session, token) : NO_SKELETON;
	}

	/** Other messages are served between its stages. */
	async workOut(): Promise<IntentResult | { readonly question: Question }> {
		await this.pause();
		const { params, open } = this;
		const { rig, source } = open;
		if (!rig) return NO_SKELETON;
		if ("fix" in params) return this.fix(params.fix);
		const completed =
			"intent" in params
				? params
				: refactoring.complete(rig, params.sketch, params.range && spanOf(params.range, source));
		if (!("intent" in completed)) return completed;
		const tooLarge = refuseTooLargeToEdit([completed.intent], source.length);
		if (tooLarge) return tooLarge;
		const request = refactoring.imagesNeeded(rig, completed.intent);
		const images = request && (await readImagesFor(open.uri, rig, request, this.session));
		this.stopIfVoid();
		if (images && "refusal" in images) return images;
		const work = refactoring.planInStages(rig, completed.intent, images);
		let stage = work.next();
		for (; !stage.done; stage = work.next()) await this.pause();
		const result = stage.value;
		return "refusal" in result ? result : { ...result, edits: fewEnough(result.edits, source) };
	}

	/** Call it after every wait: edits that were made for another text would damage the file. */
	stopIfVoid(): void {
		stopIfCancelled(this.token);
		const { open, session } = this;
		// A file that is closed and opened again may well have the same version, and another text.
		if (session.document(open.uri) !== open || open.version !== this.version) {
			throw new ResponseError(LSPErrorCodes.ContentModified, "The document has changed.");
		}
	}

	private async fix(id: string): Promise<IntentResult> {
		const fix = await offeredFix(this.open, id, this.session);
		this.stopIfVoid();
		return "refusal" in fix
			? fix
			: { title: fix.title, edits: fewEnough(fix.edits, this.open.source), sideEffects: [] };
	}

	private async pause(): Promise<void> {
		await this.session.inbox.catchUp();
		this.stopIfVoid();
	}
}

export const NO_SKELETON: Refusal = { refusal: "This is not an open Spine skeleton." };

/** An upgrade of a huge rig is a million edits, which would freeze the editor. It gets one that gives the same text. */
function fewEnough(edits: readonly TextEdit[], source: SourceText): readonly TextEdit[] {
	if (edits.length <= MOST_EDITS) return edits;
	const start = edits.reduce((first, edit) => Math.min(first, edit.start), source.length);
	const end = edits.reduce((last, edit) => Math.max(last, edit.end), 0);
	const edited = applyEdits(source.toString(), edits);
	return [{ start, end, text: edited.slice(start, edited.length - (source.length - end)) }];
}

const MOST_EDITS = 5_000;
