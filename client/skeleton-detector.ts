import { commands, Disposable, languages, type TextDocument, type TextDocumentChangeEvent, workspace } from "vscode";
import { mayBeSkeletonName } from "../core/sniff/file-names";
import { isSkeleton } from "../core/sniff/is-skeleton";

/**
 * Finds the skeletons among the open documents, and switches them to our language, which keeps VS Code's JSON
 * formatter away from them. VS Code forgets a switch, so it is made on each open.
 */
export class SkeletonDetector implements Disposable {
	/** Documents that have had our language. When one has another again, the user chose it. */
	private readonly switched = new WeakSet<TextDocument>();
	private readonly listeners = Disposable.from(
		workspace.onDidOpenTextDocument((document) => this.inspect(document)),
		workspace.onDidChangeTextDocument((change) => mayMakeSkeleton(change) && this.inspect(change.document)),
		workspace.onDidSaveTextDocument((document) => this.inspect(document)),
		workspace.onDidCloseTextDocument((document) => skeletons.delete(document) && publishPaths()),
		workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && this.inspectAll()),
	);

	/** `onFound` is called for each rig or atlas, once it has its language. */
	constructor(private readonly onFound: () => void) {
		this.inspectAll();
	}

	dispose(): void {
		this.listeners.dispose();
	}

	private inspectAll(): void {
		for (const document of workspace.textDocuments) this.inspect(document);
	}

	private inspect(document: TextDocument): void {
		if (document.languageId === "spine-json") this.switched.add(document);
		if (document.languageId === "spine-json" || document.languageId === "spine-atlas") this.onFound();
		else if (!hasCandidateLanguage(document)) return;
		else if (!isSkeleton(document.getText())) {
			if (skeletons.delete(document)) publishPaths();
		} else if (this.switched.has(document) || !workspace.getConfiguration(undefined, document).get(SETTING)) {
			skeletons.add(document);
			publishPaths();
			this.onFound();
		} else {
			this.switched.add(document);
			skeletons.add(document);
			// VS Code then opens the document anew. It refuses only when the document has closed meanwhile.
			languages.setTextDocumentLanguage(document, "spine-json").then(undefined, () => undefined);
		}
	}
}

/** True also for a skeleton that has been left in another language. */
export function isRigDocument(document: TextDocument): boolean {
	return document.languageId === "spine-json" || skeletons.has(document);
}

const SETTING = "rigscope.switchLanguage";

/** The open skeletons that do not have our language. */
const skeletons = new Set<TextDocument>();

function publishPaths(): void {
	// `resourcePath` is the system's path for a local file, and the URI's for a remote one.
	const paths = [...skeletons].flatMap(({ uri }) => [uri.fsPath, uri.path]);
	void commands.executeCommand("setContext", "rigscope.skeletonPaths", [...new Set(paths)]);
}

function hasCandidateLanguage({ languageId, isUntitled, uri }: TextDocument): boolean {
	if (languageId === "json" || languageId === "jsonc") return true;
	return languageId === "plaintext" && (isUntitled || mayBeSkeletonName(uri.path));
}

/** A keystroke in a large file that was no skeleton does not make it one, and looking would slow typing down. */
function mayMakeSkeleton({ document, contentChanges }: TextDocumentChangeEvent): boolean {
	if (contentChanges.length === 0 || isRigDocument(document) || !hasCandidateLanguage(document)) return false;
	const length = document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
	return length < SMALL_DOCUMENT || contentChanges.some(({ text }) => text.length > length / 2);
}

const SMALL_DOCUMENT = 50_000;
