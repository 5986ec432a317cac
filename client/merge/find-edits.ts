import { type QuickPickItem, type TextDocument, window, workspace } from "vscode";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { Three } from "../../core/protocol/merge";
import { plainText } from "../plain-text";
import { type Commit, GitFile } from "../preview/compare/git-file";
import { type OtherRig, pickRigFile } from "../preview/compare/pick-rig-file";
import { fileName } from "../preview/file-name";
import { exportHash, type PastExports } from "./past-exports";

/** A version of the rig. The document's own has its text, which may be unsaved, beside the bytes of its file. */
export interface Version extends OtherRig {
	readonly text?: string;
}

/**
 * Asks for the old export, the edited rig and the new export, of which the document is one of the last two. Nothing
 * when the user backs out.
 */
export async function findEdits(document: TextDocument, pastExports: PastExports): Promise<Three<Version> | undefined> {
	const [uri, text] = [document.uri, document.getText()];
	const bytes = document.isUntitled ? new TextEncoder().encode(text) : await workspace.fs.readFile(fileBehind(uri));
	const own: Version = { label: fileName(uri), bytes, text };
	const history = await History.of(document);
	const fromFile = (label: string, title: string): Option => ({ label, read: () => pickRigFile(uri, title, "Choose") });

	// The new export may be committed already.
	const lastEdited = await history.firstWithout(exportHash(bytes), 0);
	const inThisFile = { label: "In this file", detail: "You then choose the new export.", read: async () => own };
	const elsewhere = [
		...history.options(lastEdited, "The last commit before this export."),
		{ ...fromFile("In another file…", "The rig with your edits"), detail: "This file is the new export." },
	];
	const edited = await choose(
		"Where are your edits?",
		elsewhere.toSpliced(lastEdited === undefined ? 0 : 1, 0, inThisFile),
	);
	const ours = await edited?.read();
	if (!edited || !ours) return undefined;
	const theirs = ours === own ? await pickRigFile(uri, "The new export", "Choose") : own;
	if (!theirs) return undefined;

	const hash = exportHash(ours.bytes);
	const kept = hash === undefined ? undefined : await pastExports.find(hash);
	const from = edited.commit ?? 0;
	const first = hash === undefined ? -1 : ((await history.firstWithout(hash, from)) ?? history.length) - 1;
	const remembered = kept && { label: "The export that you last reapplied them to", bytes: kept };
	const question = "Which export did you make those edits to?";
	const known = [
		...(remembered ? [{ label: remembered.label, read: async () => remembered }] : []),
		...history.options(first >= from ? first : undefined, "The first commit with the hash that your edited rig has."),
	];
	const inFile = fromFile("A file…", question);
	const base = await (known.length > 0 ? await choose(question, [...known, inFile]) : inFile)?.read();
	return base && { base, ours, theirs };
}

interface Option extends QuickPickItem {
	/** Its place in the history. */
	readonly commit?: number;
	read(): Promise<Version | undefined>;
}

function choose(title: string, options: readonly Option[]): Thenable<Option | undefined> {
	return window.showQuickPick(options, { title, matchOnDescription: true, ignoreFocusOut: true });
}

/** A rig's commits, newest first. There are none where Git is out of reach. */
class History {
	private constructor(
		private readonly git?: GitFile,
		private readonly commits: readonly Commit[] = [],
	) {}

	static of({ uri }: TextDocument): Promise<History> {
		return GitFile.of(uri)
			.then(async (git) => new History(git, await git.commits()))
			.catch(() => new History());
	}

	get length(): number {
		return this.commits.length;
	}

	/** The first commit, from one on, that has another export of the rig. Without a hash to tell by, any has. */
	async firstWithout(hash: string | undefined, from: number): Promise<number | undefined> {
		for (const [index, commit] of this.commits.entries()) {
			const bytes = index < from ? undefined : await this.git?.read(commit.hash);
			if (bytes && (hash === undefined || exportHash(bytes) !== hash)) return index;
		}
		return undefined;
	}

	/** One for each commit, with the likeliest first. */
	options(likeliest: number | undefined, why: string): Option[] {
		const options = this.commits.map(({ hash, message, authorName, authorDate }, commit): Option => {
			const label = `Commit ${hash.slice(0, 7)}`;
			return {
				commit,
				label: plainText(message.split("\n")[0] ?? ""),
				description: plainText([hash.slice(0, 7), authorName, authorDate?.toLocaleString()].filter(Boolean).join(", ")),
				detail: commit === likeliest ? why : undefined,
				read: async () => ({ label, bytes: (await this.git?.read(hash)) ?? new Uint8Array() }),
			};
		});
		return options.toSorted((a, b) => Number(b.commit === likeliest) - Number(a.commit === likeliest));
	}
}
