import { commands, Disposable, type ExtensionContext, type TextDocument, Uri, window, workspace } from "vscode";
import { toBase64 } from "../../core/base/base64";
import { errorMessage } from "../../core/base/error-message";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { RigContent, Three } from "../../core/protocol/merge";
import { plainText } from "../plain-text";
import { GitFile } from "../preview/compare/git-file";
import { pickRigFile } from "../preview/compare/pick-rig-file";
import type { RigServer } from "../rig-server";
import { isRigDocument } from "../skeleton-detector";
import { findEdits, type Version } from "./find-edits";
import { type MergeJob, OpenMerge } from "./open-merge";
import { PastExports } from "./past-exports";

/** The commands that merge into the active rig. `show` lists a merge's conflicts in that rig's preview. */
export function registerMerge(
	context: ExtensionContext,
	server: RigServer,
	show: (merge: OpenMerge) => void,
): Disposable {
	const pastExports = new PastExports(Uri.joinPath(context.storageUri ?? context.globalStorageUri, "exports"));
	const merges = new WeakMap<TextDocument, OpenMerge>();

	const start = async (document: TextDocument, job: MergeJob): Promise<OpenMerge | undefined> => {
		const { version } = document;
		const merge = await OpenMerge.start(document, job, server);
		if (!merge) return undefined;
		if (merge.shown.conflicts.length > 0) {
			merges.set(document, merge);
			show(merge);
		} else {
			merges.delete(document);
			const isIdle = document.version === version;
			void window.showInformationMessage(
				isIdle ? "There is nothing new to merge into this file." : "Merged, with no conflicts.",
			);
		}
		return merge;
	};

	return Disposable.from(
		onActiveRig("rigscope.reapplyEdits", async (document) => {
			const versions = await findEdits(document, pastExports);
			if (!versions) return;
			if (versions.theirs.text !== undefined && versions.theirs.text !== document.getText())
				throw new Error("The file has changed meanwhile.");
			const job = { ...jobOf(versions), title: "Reapply your edits", names: { ours: "Mine", theirs: "Export" } };
			if (await start(document, job)) await pastExports.keep(versions.theirs.bytes);
		}),
		onActiveRig("rigscope.settleConflicts", async (document) => {
			const [open, stopped] = [merges.get(document), await stoppedMerge(document)];
			const isSame = JSON.stringify(stopped?.contents) === JSON.stringify(open?.job.contents);
			if (open && (!stopped || isSame)) return show(open);
			const job = stopped ?? (await mergeOfFiles(document));
			if (job) await start(document, job);
		}),
		workspace.onDidChangeTextDocument(({ document, reason }) => reason && merges.get(document)?.followHistory()),
	);
}

function onActiveRig(command: string, run: (document: TextDocument) => Promise<void>): Disposable {
	return commands.registerCommand(command, async () => {
		const document = window.activeTextEditor?.document;
		if (!document || !isRigDocument(document))
			return void window.showWarningMessage("Put the cursor in a Spine skeleton first.");
		await run(document).catch((error) => {
			void window.showWarningMessage(plainText(`Rigscope cannot merge. ${errorMessage(error)}`));
		});
	});
}

/** The merge that git stopped on, from the three versions in its index. */
async function stoppedMerge(document: TextDocument): Promise<MergeJob | undefined> {
	const git = await GitFile.of(document.uri).catch(() => undefined);
	const [base = new Uint8Array(), ours, theirs] = await Promise.all(
		[":1", ":2", ":3"].map((stage) => git?.read(stage)),
	);
	if (!ours || !theirs) return undefined;
	const job = jobOf({
		base: { label: "The base", bytes: base },
		ours: { label: "Our version", bytes: ours },
		theirs: { label: "Their version", bytes: theirs },
	});
	// Without our merge driver, git leaves its markers in a text, and our version in a binary.
	const saved = toBase64(await workspace.fs.readFile(fileBehind(document.uri)));
	const isUnmerged = /^<{7}/m.test(document.getText()) || (!document.isDirty && saved === toBase64(ours));
	return { ...job, isBegun: !isUnmerged };
}

async function mergeOfFiles({ uri }: TextDocument): Promise<MergeJob | undefined> {
	const base = await pickRigFile(uri, "Merge into this file (1 of 3): the base that both sides started from", "Choose");
	const ours = base && (await pickRigFile(uri, "Merge into this file (2 of 3): our side", "Choose"));
	const theirs = ours && (await pickRigFile(uri, "Merge into this file (3 of 3): their side", "Choose"));
	return base && ours && theirs && jobOf({ base, ours, theirs });
}

function jobOf({ base, ours, theirs }: Three<Version>): MergeJob {
	const contentOf = ({ text, bytes }: Version): RigContent =>
		text === undefined ? { base64: toBase64(bytes) } : { text };
	return {
		title: "Merge",
		contents: { base: contentOf(base), ours: contentOf(ours), theirs: contentOf(theirs) },
		labels: { base: base.label, ours: ours.label, theirs: theirs.label },
		names: { ours: "Ours", theirs: "Theirs" },
		isBegun: false,
	};
}
