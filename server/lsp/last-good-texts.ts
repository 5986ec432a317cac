import { preview, RigAnalysis, type SourceText } from "../../core";
import type { Refusal } from "../../core/protocol/intents";
import type { TextEdit } from "../../core/protocol/problem";
import type { SceneSelection } from "../../core/protocol/scene";
import type { OpenDocument } from "./open-document";

export type SceneBuilder<Built> = (
	rig: RigAnalysis,
	selection: SceneSelection,
	edits?: readonly TextEdit[],
) => Built | Refusal;

interface Answer<Built> {
	readonly selection: SceneSelection;
	readonly build: SceneBuilder<Built>;
	readonly built: Built | Refusal;
	readonly art: ReturnType<typeof preview.artQuery> | undefined;
}

/** For each open document, the last text that gave a scene. It is read again only when asked for another scene than that. */
export class LastGoodTexts {
	private readonly texts = new WeakMap<
		OpenDocument,
		{ readonly source: SourceText; readonly answer: Answer<unknown> | undefined; rig?: RigAnalysis }
	>();

	/** Keeps the document's present text, and the answer if that is of this very text. */
	keep(open: OpenDocument, answer: Answer<unknown> | undefined): void {
		this.texts.set(open, { source: open.source.copy(), answer });
	}

	standIn<Built>(open: OpenDocument, selection: SceneSelection, build: SceneBuilder<Built>): Answer<Built> | undefined {
		const last = this.texts.get(open);
		if (!last) return undefined;
		const { answer } = last;
		if (answer?.build === build && JSON.stringify(answer.selection) === JSON.stringify(selection)) {
			return answer as Answer<Built>;
		}
		last.rig ??= new RigAnalysis(last.source.toString(), open.origin);
		return { selection, build, built: build(last.rig, selection), art: preview.artQuery(last.rig) };
	}
}
