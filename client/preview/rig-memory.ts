import { type Memento, Uri } from "vscode";
import { fileBehind } from "../../core/protocol/binary-uri";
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
		const uri = keyOf(rig);
		return this.entries().find((entry) => entry.uri === uri) ?? {};
	}

	async update(rig: Uri | string, change: RememberedRig): Promise<void> {
		const uri = keyOf(rig);
		const others = this.entries().filter((entry) => entry.uri !== uri);
		await this.storage.update(KEY, [{ ...this.get(uri), ...change, uri }, ...others].slice(0, MAX_RIGS));
	}

	private entries(): readonly Entry[] {
		return this.storage.get(KEY, []);
	}
}

/** A binary skeleton is remembered by its file, and not by its JSON. */
function keyOf(rig: Uri | string): string {
	return String(fileBehind(typeof rig === "string" ? Uri.parse(rig) : rig));
}
