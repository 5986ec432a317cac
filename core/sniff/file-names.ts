const SKELETON_EXTENSION = /\.(?:json(?:\.txt|\.bytes)?|spine-?json|spjson|skel(?:\.bytes|\.txt)?)$/i;
const ATLAS_EXTENSION = /\.atlas(?:\.txt|\.bytes)?$/i;
const IMAGE_EXTENSION = /\.(?:png|webp|jpe?g|avif)$/i;

/** Whether skeletons are saved under such a name. Only its content tells whether this file is one. */
export function mayBeSkeletonName(name: string): boolean {
	return SKELETON_EXTENSION.test(name);
}

export function isAtlasName(name: string): boolean {
	return ATLAS_EXTENSION.test(name);
}

export function isImageName(name: string): boolean {
	return IMAGE_EXTENSION.test(name);
}

/** A name without its extension, which may have two parts: "hero.v2" for "hero.v2.json.txt". */
export function baseName(name: string): string {
	const extension = [SKELETON_EXTENSION, ATLAS_EXTENSION].find((pattern) => pattern.test(name));
	return name.replace(extension ?? /\.[^./]*$/, "");
}

/** A file's name as Windows and macOS compare it: whatever its case or Unicode form. */
export function foldedName(name: string): string {
	return name.normalize().toLowerCase();
}
