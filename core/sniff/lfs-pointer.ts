/** Whether this is the note that Git keeps in place of a file which is stored in Git LFS. */
export function isLfsPointer(content: string | Uint8Array): boolean {
	if (typeof content === "string") return content.startsWith(FIRST_LINE);
	return FIRST_BYTES.every((byte, at) => content[at] === byte);
}

/** To follow a file's name in a message. */
export const IS_LFS_POINTER = 'is a Git LFS pointer, not the file itself. Run "git lfs pull"';

const FIRST_LINE = "version https://git-lfs.github.com/spec/";
const FIRST_BYTES = Array.from(FIRST_LINE, (character) => character.charCodeAt(0));
