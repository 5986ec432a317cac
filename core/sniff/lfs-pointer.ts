/** Whether this is the note that Git keeps in place of a file which is stored in Git LFS. */
export function isLfsPointer(content: string | Uint8Array): boolean {
	const start = typeof content === "string" ? content : String.fromCharCode(...content.subarray(0, FIRST_LINE.length));
	return start.startsWith(FIRST_LINE);
}

/** To follow a file's name in a message. */
export const IS_LFS_POINTER = 'is a Git LFS pointer, not the file itself. Run "git lfs pull"';

const FIRST_LINE = "version https://git-lfs.github.com/spec/";
