import { sniff } from "../../core";

/** A reason that can follow a path, or undefined for a skeleton, however broken. */
export function whyNoSkeleton(text: string, path = ""): string | undefined {
	if (sniff.isSkeleton(text)) return undefined;
	if (text.trim() === "") return "is empty, not a Spine skeleton";
	if (sniff.isLfsPointer(text)) return sniff.IS_LFS_POINTER;
	if (sniff.isAtlasName(path)) return "is an atlas, not a Spine skeleton: name the skeleton, and its atlas comes along";
	if (sniff.isZipName(path)) return "is a zip, which only pose, render, stats and diff can read";
	if (text.includes("\0") && !sniff.isWideText(text)) return "is a binary file, not Spine skeleton JSON";
	return 'is not a Spine skeleton: it has neither a "skeleton" header nor a list of "bones"';
}
