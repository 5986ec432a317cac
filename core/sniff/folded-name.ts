/** A file's name as Windows and macOS compare it: whatever its case or Unicode form. */
export function foldedName(name: string): string {
	return name.normalize().toLowerCase();
}
