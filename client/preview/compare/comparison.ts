import { type Disposable, type Uri, window } from "vscode";
import { toBase64 } from "../../../core/base/base64";
import { errorMessage } from "../../../core/base/error-message";
import type { CallHandlers } from "../../../core/protocol/panel-messages";
import type { CompareCalls, CompareSource, ReviewMessage } from "../../../core/protocol/review-calls";
import type { OpenMerge } from "../../merge/open-merge";
import { plainText } from "../../plain-text";
import type { RigServer } from "../../rig-server";
import { fileName } from "../file-name";
import { GitFile } from "./git-file";
import { type OtherRig, pickRigFile } from "./pick-rig-file";

interface Chosen {
	/** The URI of the rig that it was chosen for. */
	readonly of: string;
	readonly label: string;
	readonly read: () => Promise<Uint8Array>;
	readonly merge?: OpenMerge;
}

/** What one panel compares its rig with: a rig that is read once, when it is chosen, or the other side of a merge. */
export class Comparison {
	private chosen: Chosen | undefined;
	private following: Disposable | undefined;

	constructor(
		private readonly rig: () => Uri,
		private readonly server: () => RigServer,
		private readonly post: (message: ReviewMessage) => void,
	) {}

	readonly handlers: CallHandlers<CompareCalls> = {
		compareWith: (source) => this.choose(source),
		comparedRig: async () => {
			const bytes = await this.other?.read();
			const result = bytes && (await this.server().request("rigscope/sceneOfFile", { base64: toBase64(bytes) }));
			return result ?? { refusal: "The comparison has ended." };
		},
		settleConflict: async ({ place, side }) => {
			await this.other?.merge?.settle(place, side).catch((error) => {
				void window.showWarningMessage(plainText(`Rigscope cannot settle that. ${errorMessage(error)}`));
			});
		},
	};

	/** Tells a page, which may be a new one, what its rig is compared with. */
	announce(): void {
		this.post({ type: "compare", label: this.other?.label ?? null, merge: this.other?.merge?.shown });
	}

	async choose(source: CompareSource | null): Promise<void> {
		const rig = this.rig();
		try {
			const other = source === null ? undefined : await readOther(rig, source);
			if (source !== null && !other) return;
			this.show(other && { of: rig.toString(), label: other.label, read: async () => other.bytes });
		} catch (error) {
			void window.showWarningMessage(plainText(`Rigscope cannot compare. ${errorMessage(error)}`));
		}
	}

	follow(merge: OpenMerge): void {
		const read = async (): Promise<Uint8Array> => new TextEncoder().encode(await merge.withOtherSides());
		this.show({ of: this.rig().toString(), label: "the other side", read, merge });
	}

	dispose(): void {
		this.following?.dispose();
	}

	private show(chosen: Chosen | undefined): void {
		this.following?.dispose();
		this.following = chosen?.merge?.onDidChange(() => this.announce());
		this.chosen = chosen;
		this.announce();
	}

	private get other(): Chosen | undefined {
		return this.chosen?.of === this.rig().toString() ? this.chosen : undefined;
	}
}

async function readOther(rig: Uri, source: CompareSource): Promise<OtherRig | undefined> {
	if (source === "file") return pickRigFile(rig, `Compare ${fileName(rig)} with`, "Compare");
	const bytes = await (await GitFile.of(rig)).read("HEAD");
	if (!bytes) throw new Error(`${fileName(rig)} is not in HEAD.`);
	return { label: "HEAD", bytes };
}
