import { Uri, window, workspace } from "vscode";
import { counted } from "../../core/base/wording";
import { baseName } from "../../core/sniff/file-names";
import { plainText } from "../plain-text";
import { chooseNewFolder } from "./choose-new-folder";
import { fileName } from "./file-name";
import { freeName, safePath } from "./safe-path";

/** A new folder for files that the panel makes. It starts empty, so nothing of the user's is ever overwritten. */
export class OutputFolder {
	/** In lower case, since many file systems do not tell the cases apart. */
	private readonly paths = new Set<string>();

	private constructor(private readonly uri: Uri) {}

	/** Asks where to put a folder that is named after the rig. Undefined when the user backs out. */
	static async create(rig: Uri, suffix: string): Promise<OutputFolder | undefined> {
		const name = safePath(`${baseName(fileName(rig))}-${suffix}`).join("-");
		const uri = await chooseNewFolder(rig, name, { title: `Create "${name}" in`, openLabel: "Save Here" });
		if (!uri) return undefined;
		await workspace.fs.createDirectory(uri);
		return new OutputFolder(uri);
	}

	/** `name` comes from a rig, so it may be anything. */
	async write(name: string, extension: string, bytes: Uint8Array): Promise<void> {
		const path = freeName(safePath(name).join("/"), `.${safePath(extension).join("")}`, this.paths);
		this.paths.add(path.toLowerCase());
		await workspace.fs.writeFile(Uri.joinPath(this.uri, path), bytes);
	}

	announce(note: string): void {
		void window.showInformationMessage(
			plainText(`Saved ${counted(this.paths.size, "file")} in ${fileName(this.uri)}. ${note}`.trim()),
		);
	}
}
