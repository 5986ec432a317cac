import type { TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { URI, Utils } from "vscode-uri";
import { CONFIG_FILE_NAME, type Origin, RigAnalysis, SourceText, sniff, type TextEncoding } from "../../core";
import { BINARY_SCHEME, fileBehind, isBinaryName } from "../../core/protocol/binary-uri";
import type { Refusal } from "../../core/protocol/intents";
import type { TextEdit } from "../../core/protocol/problem";
import { isBinaryRig } from "../files/decode-rig";
import type { FileSystem } from "../files/file-system";
import { refuseTooLarge } from "../files/memory-limit";
import { decodeText } from "../files/text-file";
import { spanOf } from "./ranges";

/** A text that the editor has open. Editors send all their JSON, so it is scanned only once it proves to be a rig. */
export class OpenDocument {
	/** As the editor spells it. */
	readonly id: string;
	readonly uri: URI;
	/** Where it is stored, which for the JSON of a binary skeleton is not its `uri`. */
	readonly file: URI;
	readonly languageId: string;
	version: number;
	/** Why `rig` is undefined, when the text is a skeleton all the same. */
	tooLarge: Refusal | undefined;
	private content: SourceText | RigAnalysis;
	private sniffed = false;
	private savedEncoding: Promise<TextEncoding> | undefined;

	constructor(
		{ uri, languageId, version, text }: TextDocumentItem,
		private readonly disk: FileSystem,
	) {
		this.id = uri;
		this.uri = URI.parse(uri);
		this.file = fileBehind(this.uri);
		this.languageId = languageId;
		this.version = version;
		this.content = new SourceText(text);
	}

	get source(): SourceText {
		return this.content instanceof RigAnalysis ? this.content.source : this.content;
	}

	get isAtlas(): boolean {
		return this.languageId === "spine-atlas" || sniff.isAtlasName(this.uri.path);
	}

	get isConfig(): boolean {
		return Utils.basename(this.uri) === CONFIG_FILE_NAME;
	}

	get origin(): Origin {
		return { isBinary: this.uri.scheme === BINARY_SCHEME && isBinaryName(this.file.path) };
	}

	/** Undefined when the text is no skeleton. */
	get rig(): RigAnalysis | undefined {
		if (!this.sniffed && this.content instanceof SourceText && !this.isAtlas) {
			const text = this.content.toString();
			const isRig = this.isDeclaredRig || sniff.isSkeleton(text);
			this.tooLarge = isRig ? refuseTooLarge("check", text.length) : undefined;
			if (isRig && !this.tooLarge) this.content = new RigAnalysis(text, this.origin);
		}
		this.sniffed = true;
		return this.content instanceof RigAnalysis ? this.content : undefined;
	}

	/** How the file is saved, which LSP does not tell. */
	encoding(): Promise<TextEncoding> {
		this.savedEncoding ??= this.disk.read(this.file).then(
			(bytes) => (bytes && !isBinaryRig(bytes, this.file.path) ? decodeText(bytes).encoding : "utf-8"),
			() => "utf-8",
		);
		return this.savedEncoding;
	}

	noteSave(): void {
		this.savedEncoding = undefined;
	}

	change(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
		if (changes.length > MOST_SEPARATE_EDITS) this.edit(asOneEdit(changes, this.source));
		else for (const change of changes) this.edit(editOf(change, this.source));
		this.version = version;
		this.sniffed = false;
	}

	private get isDeclaredRig(): boolean {
		return this.languageId === "spine-json";
	}

	/** A rig stays one however broken it gets, until its very start is replaced. */
	private edit(edit: TextEdit): void {
		if (edit.start === 0) this.content = this.source;
		if (this.content instanceof RigAnalysis) this.content.edit(edit);
		else this.content.replace(edit);
	}
}

/** Each edit to a rig costs a scan of its section, so more than this share one. */
const MOST_SEPARATE_EDITS = 8;

function editOf(change: TextDocumentContentChangeEvent, source: SourceText): TextEdit {
	const span = "range" in change ? spanOf(change.range, source) : { start: 0, end: source.length };
	return { ...span, text: change.text };
}

/** From the first character that the changes touch to the last. */
function asOneEdit(changes: readonly TextDocumentContentChangeEvent[], source: SourceText): TextEdit {
	const edited = source.copy();
	let [keptBefore, keptAfter] = [source.length, source.length];
	for (const change of changes) {
		const edit = editOf(change, edited);
		keptBefore = Math.min(keptBefore, edit.start);
		keptAfter = Math.min(keptAfter, edited.length - edit.end);
		edited.replace(edit);
	}
	return {
		start: keptBefore,
		end: source.length - keptAfter,
		text: edited.slice(keptBefore, edited.length - keptAfter),
	};
}
