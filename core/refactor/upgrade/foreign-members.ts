import { memoised } from "../../base/memoised";
import { searchFor } from "../../features/find-places";
import { SKELETON } from "../../format/table/skeleton";
import type { Field, ValueType } from "../../format/types";
import { existsIn } from "../../format/versions";
import { type FormatEvents, walkFormat } from "../../format/walk-format";
import { renameMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";

/** Gives each of the rig's fields the name that it has in `version`. */
export function renameFields(rig: Rig, version: FormatVersion): TextEdit[] {
	const isRenamed = (field: Field): boolean => field.renamedTo !== undefined && existsIn(field, rig.version);
	return foreignMembers(rig, version, isRenamed).flatMap(({ node, field: { renamedTo } }) =>
		renamedTo === undefined || node.parent?.member(renamedTo) ? [] : [renameMember(node, renamedTo)],
	);
}

/** The outermost members that the rig's own version passes over, and that would change the pose in `version`. */
export function dormantMembers(rig: Rig, version: FormatVersion): JsonNode[] {
	const dormant: JsonNode[] = [];
	for (const { node } of foreignMembers(rig, rig.version, (field) => existsIn(field, version) && !field.cosmetic)) {
		if (!dormant.at(-1)?.contains(node)) dormant.push(node);
	}
	return dormant;
}

type ForeignMember = FormatEvents["foreignMember"];

/** The members that `version` lacks and whose field is wanted. What cannot hold one is passed over: mostly the keys. */
function foreignMembers(rig: Rig, version: FormatVersion, isWanted: (field: Field) => boolean): ForeignMember[] {
	const isSought = (field: Field): boolean => !existsIn(field, version) && isWanted(field);
	const { wants, enters } = searchFor(
		memoised((type: ValueType) => type.kind === "object" && type.allFields.some(isSought)),
	);
	const holdsNone = (_: JsonNode, type: ValueType): boolean => !wants(type) && !enters(type);
	const members: ForeignMember[] = [];
	walkFormat(rig.json.root, SKELETON, version, { foreignMember: (member) => members.push(member) }, holdsNone);
	return members.filter(({ field }) => isWanted(field));
}
