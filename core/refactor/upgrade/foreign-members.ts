import { SKELETON } from "../../format/table/skeleton";
import { existsIn } from "../../format/versions";
import { type FormatEvents, walkFormat } from "../../format/walk-format";
import { renameMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";

/** Gives each field the name that it has in `version`. */
export function renameFields(rig: Rig, version: FormatVersion): TextEdit[] {
	return foreignMembers(rig, version).flatMap(({ node, field: { renamedTo } }) =>
		renamedTo === undefined || node.parent?.member(renamedTo) ? [] : [renameMember(node, renamedTo)],
	);
}

/** The outermost members that the rig's own version passes over, and that would change the pose in `version`. */
export function dormantMembers(rig: Rig, version: FormatVersion): JsonNode[] {
	const dormant: JsonNode[] = [];
	for (const { node, field } of foreignMembers(rig, rig.version)) {
		if (existsIn(field, version) && !field.cosmetic && !dormant.at(-1)?.contains(node)) dormant.push(node);
	}
	return dormant;
}

function foreignMembers(rig: Rig, version: FormatVersion): FormatEvents["foreignMember"][] {
	const members: FormatEvents["foreignMember"][] = [];
	walkFormat(rig.json.root, SKELETON, version, { foreignMember: (member) => members.push(member) });
	return members;
}
