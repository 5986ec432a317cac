import { BONE_PROPERTIES } from "../../format/table/constraints";
import { insertMember, renameMember, replaceValue } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { childText, objectText } from "../json-text";
import { setNumbers } from "../set-numbers";
import { flagIsSet, transformTimelines } from "./transform-mixes";

/**
 * Says that each property of the source drives the same one of the bones, as went without saying before 4.3. All six
 * are listed, since a game may turn up a mix that the file leaves at 0.
 */
export function spellOutProperties(rig: Rig): TextEdit[] {
	return rig.constraintsByKind.transform.all.flatMap(({ node }) => {
		const drives = (name: string): string => objectText(node, [["to", objectText(node, [[name, "{}"]])]]);
		const properties = childText(
			node,
			BONE_PROPERTIES.map((name) => [name, drives(name)]),
		);
		const local = node.member("local");
		const placeOfLocal = node.children(true).findIndex((member) => member.is(local));
		return [
			...(local
				? [insertMember(node, "localSource", local.text, placeOfLocal), renameMember(local, "localTarget")]
				: []),
			insertMember(node, "properties", properties),
		];
	});
}

/** In world space, TransformConstraint up to 4.2 skips the shear unless its mix is above 0. 4.3 applies any mix. */
export function silenceNegativeShear(rig: Rig): TextEdit[] {
	const inWorld = rig.constraintsByKind.transform.all.filter((constraint) => !flagIsSet(constraint, "local"));
	const names = new Set(inWorld.map(({ name }) => name));
	const keys = transformTimelines(rig).flatMap(({ target: [name = ""], keys }) => (names.has(name) ? keys : []));
	const inValues = [...inWorld, ...keys].flatMap(({ node }) => {
		const mix = node.member("mixShearY");
		return mix && (mix.number ?? 0) < 0 ? [replaceValue(mix, "0")] : [];
	});
	const inHandles = keys.flatMap(({ curve }) =>
		curve?.isNumberArray
			? setNumbers(
					curve,
					curve.numbers().map((it, at) => (SHEAR_HANDLES.includes(at) ? Math.max(it, 0) : it)),
				)
			: [],
	);
	return [...inValues, ...inHandles];
}

/** Where y1 and y2 of the sixth channel are in a curve. */
const SHEAR_HANDLES = [21, 23];
