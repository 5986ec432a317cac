import { moveDeformGroup } from "../../convert/deform-group";
import { renameMembers } from "../../convert/members";
import { spellOutProperties } from "../../convert/transform-properties";
import { fieldMeantBy, foreignField } from "../../format/fields";
import { countMisfitsIn } from "../../format/infer-version";
import { ANIMATION } from "../../format/table/animation";
import { TRANSFORM_CONSTRAINT } from "../../format/table/constraints";
import type { Field, ObjectType } from "../../format/types";
import { existsIn } from "../../format/versions";
import type { FormatEvents } from "../../format/walk-format";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { FORMAT_VERSIONS, type FormatVersion, TRAITS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { timelinesOf } from "../../rig/timelines";
import { removeMember, renameTo } from "../fixes";
import { keyFixes, playsAlike } from "./key-fixes";

/** The fixes for a member that only other versions have. One is safe when it plays as each of those played it. */
export function fieldFixes(rig: Rig, { node, type, field }: FormatEvents["foreignMember"]): Fix | Fix[] | undefined {
	const { version } = rig;
	const object = node.parent ?? node;
	const sources = FORMAT_VERSIONS.filter((it) => existsIn(field, it));
	if (type === ANIMATION && DEFORM_GROUPS.includes(field.name)) return moveGroup(rig, node, sources);
	if (isInert(field, node) && !fieldMeantBy(type, field.name, version)) return removeMember(node, false);
	if (type === TRANSFORM_CONSTRAINT && TRAITS.transformProperties[version] && !object.member("properties")) {
		// Never safe, since such a constraint is also solved differently. `convert` lists where.
		const edits = [...renameMembers(object, type, version), ...spellOutProperties(object)];
		return { title: `Rewrite the constraint for ${version}`, safe: false, edits };
	}
	const name = fieldMeantBy(type, field.name, version)?.name;
	if (name === undefined || object.member(name)) return undefined;
	if (type.fields[version].has("curve")) return keyFixes(rig, object);
	return renameTo(node, name, canBeRenamedWhole(object, type, version) && !changesIk(rig, node, sources));
}

const DEFORM_GROUPS = ["deform", "attachments"];

/** Whether no pose depends on a member that this version ignores. */
export function isInert(field: Field, node: JsonNode): boolean {
	const isEmpty = (node.kind === "array" || node.kind === "object") && node.length === 0;
	return field.cosmetic || field.name === "order" || isHandle(field) || isEmpty;
}

export function isHandle({ name }: Field): boolean {
	return /^c[234]$/.test(name);
}

/** The group may be the only sign that its whole animation came from a version which played the other keys otherwise. */
function moveGroup(rig: Rig, group: JsonNode, sources: readonly FormatVersion[]): Fix | undefined {
	const to = group.name === "deform" ? "attachments" : "deform";
	const animation = group.parent ?? group;
	const edits = moveDeformGroup(rig, group, to);
	const timelines = timelinesOf(rig, { node: animation });
	const safe = sources.every(
		(source) =>
			timelines.every((timeline) => playsAlike(timeline, source, rig.version)) ||
			countMisfitsIn(animation, ANIMATION, source) > 0,
	);
	return edits && { title: `Move the keys to "${to}"`, safe, edits };
}

/** False when a field beside the renamed one has no counterpart, as with `mixY` beside `mixX` in 3.8. */
function canBeRenamedWhole(object: JsonNode, type: ObjectType, version: FormatVersion): boolean {
	const hasPlace = (member: JsonNode): boolean => {
		const field = foreignField(type, member.name, version);
		return !field || isInert(field, member) || fieldMeantBy(type, member.name, version) !== undefined;
	};
	return type.holds !== undefined || object.members().every(hasPlace);
}

/** Whether a bone's way of inheriting, once it is read, would stop or start an IK pair that the bone is in. */
function changesIk(rig: Rig, member: JsonNode, sources: readonly FormatVersion[]): boolean {
	const bone = rig.bones.get(member.parent?.member("name")?.string);
	if (!bone?.node.is(member.parent) || member.string?.toLowerCase() === "normal") return false;
	const { ikPairMustInherit } = TRAITS;
	return (
		sources.some((source) => ikPairMustInherit[source] !== ikPairMustInherit[rig.version]) &&
		rig.constraintsByKind.ik.all.some(({ node }) => {
			const names = node.member("bones")?.items() ?? [];
			return names.length > 1 && names.some(({ string }) => string === bone.name);
		})
	);
}
