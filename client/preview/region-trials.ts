import { type Disposable, Uri, window, workspace } from "vscode";
import { crc32 } from "../../core/base/crc32";
import { errorMessage } from "../../core/base/error-message";
import { quote } from "../../core/base/wording";
import type { CallHandlers, HostMessage, TrialCalls } from "../../core/protocol/panel-messages";
import { folderOf } from "../bundle/bundle-uri";
import { plainText } from "../plain-text";
import { replaceFile } from "../replace-file";
import type { RigServer } from "../rig-server";
import { watchFile } from "../watch-file";
import { fileName } from "./file-name";
import type { RememberedRig, RigMemory } from "./rig-memory";
import type { RigSource } from "./rig-source";

/** The image that a region of one panel's rig is tried with. It is remembered with the rig, and so outlives the page. */
export class RegionTrials {
	private watcher: Disposable | undefined;

	constructor(
		private readonly source: () => RigSource,
		private readonly services: () => { readonly server: RigServer; readonly memory: RigMemory },
		private readonly post: (message: HostMessage) => void,
	) {}

	readonly handlers: CallHandlers<TrialCalls> = {
		tryRegion: async ({ region }) => {
			// The panel may turn to another rig while the dialog is open.
			const rig = this.source().uri;
			const last = this.trial?.image;
			const picked = await window.showOpenDialog({
				title: plainText(`Try the region ${quote(region)} with`),
				openLabel: "Try",
				defaultUri: folderOf(last ? Uri.parse(last) : rig),
				filters: { Images: ["png", "webp", "jpg", "jpeg", "avif"] },
			});
			if (picked?.[0]) await this.remember(rig, { region, image: picked[0].toString() });
		},
		readTrialImage: async () => {
			if (!this.trial) throw new Error("The trial has ended.");
			const image = Uri.parse(this.trial.image);
			const [read] = await Promise.allSettled([workspace.fs.readFile(image)]);
			if (read.status === "rejected") throw new Error("The image is missing, or cannot be read.");
			return new Uint8Array(read.value);
		},
		endTrial: () => this.remember(this.source().uri, undefined),
		writePage: (page) => this.writePage(page),
	};

	/** Tells a page, which may be a new one, of its rig's trial, and again whenever the image is saved. */
	announce(): void {
		this.dispose();
		if (!this.trial) {
			this.post({ type: "trial", trial: null });
			return;
		}
		const [region, image] = [this.trial.region, Uri.parse(this.trial.image)];
		const tell = (): void => this.post({ type: "trial", trial: { region, imageName: fileName(image) } });
		this.watcher = watchFile(image, tell);
		tell();
	}

	dispose(): void {
		this.watcher?.dispose();
	}

	private get trial(): RememberedRig["trial"] {
		return this.services().memory.get(this.source().uri).trial;
	}

	private async remember(rig: Uri, trial: RememberedRig["trial"]): Promise<void> {
		await this.services().memory.update(rig, { trial });
		if (this.source().is(rig)) this.announce();
	}

	private async writePage(page: TrialCalls["writePage"]["params"]): Promise<void> {
		const [source, file] = [this.source(), Uri.parse(page.uri)];
		const { region, imageName } = page.trial;
		if (this.trial?.region !== region) throw new Error("The trial has ended.");
		if (workspace.fs.isWritableFileSystem(file.scheme) === false) throw new Error("The page is read-only there.");
		// This also refuses a file that is not part of the rig's art.
		const old = await source.readArt(page.uri);
		const question = `Replace the region ${quote(region)} in ${fileName(file)} with ${imageName}?`;
		const detail = [...page.notes, "The rest of the page stays as it is. A new export from Spine will overwrite this."];
		if (!(await window.showWarningMessage(question, { modal: true, detail: detail.join("\n") }, "Write Back"))) return;
		await this.replace(file, page.oldChecksum, page.bytes);
		await this.remember(source.uri, undefined);
		void this.offerUndo(file, crc32(page.bytes), old);
	}

	private async offerUndo(file: Uri, checksum: number, old: Uint8Array): Promise<void> {
		if (!(await window.showInformationMessage(plainText(`Wrote ${fileName(file)}.`), "Undo"))) return;
		await this.replace(file, checksum, old).catch((error) => {
			void window.showWarningMessage(plainText(`Nothing was undone. ${errorMessage(error)}`));
		});
	}

	/** In one step, and only while the file still has `checksum`. */
	private async replace(file: Uri, checksum: number, bytes: Uint8Array): Promise<void> {
		const isUnchanged = crc32(await workspace.fs.readFile(file)) === checksum;
		if (!isUnchanged) throw new Error(`${fileName(file)} has changed meanwhile.`);
		await replaceFile(file, bytes, this.services().server);
		this.post({ type: "changed" });
	}
}
