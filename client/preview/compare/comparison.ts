import { type Uri, window, workspace } from "vscode";
import { toBase64 } from "../../../core/base/base64";
import { errorMessage } from "../../../core/base/error-message";
import type { CallHandlers } from "../../../core/protocol/panel-messages";
import type { CompareCalls, CompareSource, ReviewMessage } from "../../../core/protocol/review-calls";
import { IS_LFS_POINTER, isLfsPointer } from "../../../core/sniff/lfs-pointer";
import { folderOf } from "../../bundle/bundle-uri";
import { plainText } from "../../plain-text";
import type { RigServer } from "../../rig-server";
import { fileName } from "../file-name";
import { readHead } from "./read-head";

interface OtherRig {
	readonly label: string;
	readonly bytes: Uint8Array;
}

/** What one panel compares its rig with. The other rig is read once, when it is chosen. */
export class Comparison {
	private chosen: (OtherRig & { readonly of: string }) | undefined;

	constructor(
		private readonly rig: () => Uri,
		private readonly server: () => RigServer,
		private readonly post: (message: ReviewMessage) => void,
	) {}

	readonly handlers: CallHandlers<CompareCalls> = {
		compareWith: (source) => this.choose(source),
		comparedRig: async () => {
			const { bytes } = this.other ?? {};
			const result = bytes && (await this.server().request("rigscope/sceneOfFile", { base64: toBase64(bytes) }));
			return result ?? { refusal: "The comparison has ended." };
		},
	};

	/** Tells a page, which may be a new one, what its rig is compared with. */
	announce(): void {
		this.post({ type: "compare", label: this.other?.label ?? null });
	}

	async choose(source: CompareSource | null): Promise<void> {
		const rig = this.rig();
		try {
			const other = source === null ? undefined : await readOther(rig, source);
			if (source !== null && !other) return;
			this.chosen = other && { ...other, of: rig.toString() };
			this.announce();
		} catch (error) {
			void window.showWarningMessage(plainText(`Rigscope cannot compare. ${errorMessage(error)}`));
		}
	}

	private get other(): OtherRig | undefined {
		return this.chosen?.of === this.rig().toString() ? this.chosen : undefined;
	}
}

async function readOther(rig: Uri, source: CompareSource): Promise<OtherRig | undefined> {
	if (source === "head") return { label: "HEAD", bytes: await readHead(rig) };
	const picked = await window.showOpenDialog({
		title: `Compare ${fileName(rig)} with`,
		openLabel: "Compare",
		defaultUri: folderOf(rig),
		filters: { "Spine skeletons": ["json", "skel", "bytes", "txt"], "All files": ["*"] },
	});
	const file = picked?.[0];
	if (!file) return undefined;
	const bytes = await workspace.fs.readFile(file);
	if (isLfsPointer(bytes)) throw new Error(`${fileName(file)} ${IS_LFS_POINTER}.`);
	return { label: fileName(file), bytes };
}
