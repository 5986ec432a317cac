import { Uri, workspace } from "vscode";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { PanelCalls } from "../../core/protocol/panel-messages";
import type { PlacedProblems } from "../../core/protocol/placed-problem";
import type { Requests, SceneArt } from "../../core/protocol/requests";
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

	/** Where the rig is stored, which for the JSON of a binary skeleton is not its `uri`. */
	get file(): Uri {
		return fileBehind(this.uri);
	}

	async scene<Method extends "rigscope/scene" | "rigscope/sceneDifference">(
		method: Method,
		selection: PanelCalls["sceneDifference"]["params"],
	): Promise<Requests[Method]["result"] | null> {
		const { atlas } = this.memory.get(this.uri);
		// No version means the newest text, or the file on disk when it is not open or is too large for VS Code to share.
		const textDocument = { uri: this.uri.toString(), version: null };
		const result = await this.server.request(method, { ...selection, textDocument, atlas });
		this.art = result?.art ?? this.art;
		return result ?? null;
	}

	async problems(): Promise<PlacedProblems | null> {
		const textDocument = { uri: this.uri.toString(), version: null };
		return (await this.server.request("rigscope/problems", { textDocument })) ?? null;
	}

	async notePlayed({ version, played }: PanelCalls["played"]["params"]): Promise<boolean> {
		const textDocument = { uri: this.uri.toString(), version };
		return (await this.server.request("rigscope/played", { textDocument, played })) ?? false;
	}

	/** The server names only files inside the workspace or the rig's folder, and the panel gets no others. */
	async readArt(uri: string): Promise<Uint8Array<ArrayBuffer>> {
		const { atlas, images = [], sounds = [] } = this.art ?? {};
		const files = [...(atlas?.pages ?? []), ...images, ...sounds];
		if (!files.some((file) => file.uri === uri)) throw new Error("It is not part of this rig's art.");
		return readBytes(Uri.parse(uri));
	}

	/** True when the user made a choice. */
	async pickAtlas(): Promise<boolean> {
		const choice = await pickAtlas(this.file, this.art?.candidates ?? [], this.art?.atlas?.uri);
		if (choice) await this.memory.update(this.uri, choice);
		return choice !== undefined;
	}
}

/** A Node Buffer would cross to the webview as JSON; a plain Uint8Array crosses as bytes. */
async function readBytes(uri: Uri): Promise<Uint8Array<ArrayBuffer>> {
	return new Uint8Array(await workspace.fs.readFile(uri));
}
