import type { Memento, Uri } from "vscode";
import type { SavedView } from "../../core/protocol/panel-messages";

export interface RememberedRig {
	readonly view?: SavedView;
	/** The URI of the atlas that the user picked. */
	readonly atlas?: string;
	/** A region, and the URI of the image that it is being tried with. */
	readonly trial?: { readonly region: string; readonly image: string };
}

type Entry = RememberedRig & { readonly uri: string };

const KEY = "rigscope.preview.rigs.v1";
const MAX_RIGS = 200;

/** How each of the most recently previewed rigs was left. */
export class RigMemory {
	constructor(private readonly storage: Memento) {}

	get(rig: Uri | string): RememberedRig {
		return this.entries().find((entry) => entry.uri === String(rig)) ?? {};
	}

	async update(rig: Uri | string, change: RememberedRig): Promise<void> {
		const uri = String(rig);
		const others = this.entries().filter((entry) => entry.uri !== uri);
		await this.storage.update(KEY, [{ ...this.get(uri), ...change, uri }, ...others].slice(0, MAX_RIGS));
	}

	private entries(): readonly Entry[] {
		return this.storage.get(KEY, []);
	}
}
