import { rounded } from "../../base/numbers";
import { RigDocument } from "../../document/rig-document";
import type { TextEdit } from "../../protocol/problem";
import { addressOf, allAttachments, attachmentAt } from "../../rig/attachments";
import { setupPathLength } from "../../rig/path-length";
import type { Attachment, Rig } from "../../rig/rig";
import { skeletonText } from "../../rig/skeleton-text";
import { readVertices } from "../../rig/vertices";
import { setNumbers } from "../set-numbers";

/**
 * Edits to the setup pose, and with them the `lengths` of the paths that they stretch. Only a path without constant
 * speed is walked by those numbers, so the others keep theirs.
 */
export function followPathLengths(rig: Rig, edits: readonly TextEdit[]): readonly TextEdit[] {
	const paths = allAttachments(rig).filter(
		({ kind, node }) => kind === "path" && node.member("constantSpeed")?.boolean === false,
	);
	if (paths.length === 0) return edits;
	const skins = [...new Set(paths.map(({ skin }) => skin))];
	const after = new RigDocument(skeletonText(rig, { skins, animations: [] }, edits)).rig;
	return [...edits, ...paths.flatMap((path) => stretchLengths(rig, after, path))];
}

const LEAST_STRETCH = 0.0001;

function stretchLengths(before: Rig, after: Rig, path: Attachment): TextEdit[] {
	const moved = attachmentAt(after, addressOf(path));
	const [was, now, lengths] = [readVertices(path), moved && readVertices(moved), path.node.member("lengths")];
	if (!was?.layout || !now || !lengths?.isNumberArray) return [];
	const stretched = lengths.numbers().map((length, curve) => {
		const factor = setupPathLength(after, now, curve + 1) / setupPathLength(before, was, curve + 1);
		return Number.isFinite(factor) && Math.abs(factor - 1) > LEAST_STRETCH ? rounded(length * factor, 2) : length;
	});
	return setNumbers(lengths, stretched);
}
