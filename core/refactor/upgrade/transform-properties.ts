import { BONE_PROPERTIES } from "../../format/table/constraints";
import { insertMember, renameMember } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { printInside } from "../print-inside";

/**
 * Says that each property of the source drives the same one of the bones, as went without saying before 4.3. All six
 * are listed, since a game may turn up a mix that the file leaves at 0.
 */
export function spellOutProperties(rig: Rig): TextEdit[] {
	return rig.constraintsByKind.transform.all.flatMap(({ node }) => {
		const local = node.member("local");
		const placeOfLocal = node.children(true).findIndex((member) => member.is(local));
		return [
			...(local
				? [insertMember(node, "localSource", local.text, placeOfLocal), renameMember(local, "localTarget")]
				: []),
			insertMember(node, "properties", printInside(node, EACH_DRIVES_ITSELF)),
		];
	});
}

const EACH_DRIVES_ITSELF = Object.fromEntries(BONE_PROPERTIES.map((name) => [name, { to: { [name]: {} } }]));
