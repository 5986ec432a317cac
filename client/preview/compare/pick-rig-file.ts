import { type Uri, window, workspace } from "vscode";
import { IS_LFS_POINTER, isLfsPointer } from "../../../core/sniff/lfs-pointer";
import { folderOf } from "../../bundle/bundle-uri";
import { fileName } from "../file-name";

/** Another rig, or another version of one. */
export interface OtherRig {
	/** For people: "HEAD", or a file's name. */
	readonly label: string;
	readonly bytes: Uint8Array;
}

/** Asks for a file, starting beside `rig`. Nothing when the user backs out. */
export async function pickRigFile(rig: Uri, title: string, openLabel: string): Promise<OtherRig | undefined> {
	const filters = { "Spine skeletons": ["json", "skel", "bytes", "txt"], "All files": ["*"] };
	const [file] = (await window.showOpenDialog({ title, openLabel, defaultUri: folderOf(rig), filters })) ?? [];
	if (!file) return undefined;
	const bytes = await workspace.fs.readFile(file);
	if (isLfsPointer(bytes)) throw new Error(`${fileName(file)} ${IS_LFS_POINTER}.`);
	return { label: fileName(file), bytes };
}
