import type { Bone } from "./rig";

/** What a bone takes from its parent in the setup pose, as written, under either version's name for the field. */
export function inheritOf({ node }: Bone): string {
	return (node.member("inherit") ?? node.member("transform"))?.string ?? "normal";
}

/** The runtimes accept a capital first letter. */
export function inheritsNormally(bone: Bone): boolean {
	return /^normal$/i.test(inheritOf(bone));
}
