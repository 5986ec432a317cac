import { type TextDocument, Uri, workspace } from "vscode";
import type { PanelScene } from "../../core/protocol/panel-messages";
import type { DocumentVersion, SceneArt } from "../../core/protocol/requests";
import type { SceneSelection } from "../../core/protocol/scene";
import type { RigServer } from "../rig-server";
import { pickAtlas } from "./pick-atlas";
import type { RigMemory } from "./rig-memory";

/** A rig and its art, as far as one panel may read them. */
export class RigSource {
	private art: SceneArt | undefined;

	constructor(
		readonly uri: Uri,
		private readonly server: RigServer,
		private readonly memory: RigMemory,
	) {}

	is(uri: Uri): boolean {
		return uri.toString() === this.uri.toString();
	}

	/** Undefined when the rig is not open, or is too large for VS Code to share. The server then reads the file. */
	get document(): TextDocument | undefined {
		return workspace.textDocuments.find((document) => this.is(document.uri));
	}

	get textDocument(): DocumentVersion {
		return { uri: this.uri.toString(), version: this.document?.version ?? null };
	}

	async scene(selection: SceneSelection): Promise<PanelScene | null> {
		const { atlas } = this.memory.get(this.uri);
		// The panel wants the newest text, whichever version that is by the time the server answers.
		const textDocument = { ...this.textDocument, version: null };
		const result = await this.server.request("rigscope/scene", { ...selection, textDocument, atlas });
		this.art = result?.art ?? this.art;
		return result ?? null;
	}

	/** The server names only files inside the workspace or the rig's folder, and the panel gets no others. */
	async readArt(uri: string): Promise<Uint8Array<ArrayBuffer>> {
		const { atlas, images = [], sounds = [] } = this.art ?? {};
		const files = [...(atlas?.pages ?? []), ...images, ...sounds];
		if (!files.some((file) => file.uri === uri)) throw new Error("It is not part of this rig's art.");
		// A Node Buffer would cross to the webview as JSON, a plain Uint8Array as bytes.
		return new Uint8Array(await workspace.fs.readFile(Uri.parse(uri)));
	}

	/** True when the user made a choice. */
	async pickAtlas(): Promise<boolean> {
		const choice = await pickAtlas(this.uri, this.art?.candidates ?? [], this.art?.atlas?.uri);
		if (choice) await this.memory.update(this.uri, choice);
		return choice !== undefined;
	}
}
