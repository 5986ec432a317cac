import { quote } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import type { Rig } from "../../rig/rig";
import { lineOf } from "../bones/hierarchy";
import { timelinesUnder } from "../timelines-under";
import { bonesOf, isEver } from "./constrained-bones";
import { fixedPositionCaveats, hasMode } from "./path-spacing";
import type { OldStep } from "./step";
import { flagIsSet, mixValues } from "./transform-mixes";

/** The text stays as it is, but some constraints are solved differently. */
export const TO_3_7: OldStep = {
	dormant: (rig) => ikMembers(rig, ["compress", "stretch", "uniform"]),
	caveats: (rig, route) => [...rescaledSpacings(rig), ...fixedPositionCaveats(rig, route), ...negativeMixes(rig)],
	passes: [],
};

/** The members of these names in IK constraints and their keys. */
export function ikMembers(rig: Rig, names: readonly string[]): JsonNode[] {
	const holders = [...rig.constraintsByKind.ik.all, ...timelinesUnder(rig, "ik").flatMap(({ keys }) => keys)];
	return holders.flatMap(({ node }) => names.flatMap((name) => node.member(name) ?? []));
}

/** In 3.6 a bone's scale stretches its step under "chainScale". From 3.7 on, it does unless the spacing is "percent". */
function rescaledSpacings(rig: Rig): string[] {
	return rig.constraintsByKind.path.all
		.filter((it) => hasMode(it, "spacingMode", hasMode(it, "rotateMode", "chainscale") ? "percent" : "fixed"))
		.filter((it) =>
			bonesOf(rig, it).some(
				(bone) => !bone.node.member("length")?.number || lineOf(bone).some((above) => isEver("scale", rig, above)),
			),
		)
		.map(
			({ name }) =>
				`Path constraint ${quote(name)} spaces its bones differently from 3.7 on, where they are scaled or have no length.`,
		);
}

function negativeMixes(rig: Rig): string[] {
	return rig.constraintsByKind.transform.all
		.filter((it) => flagIsSet(it, "local"))
		.filter((it) => ["mixScaleX", "mixShearY"].some((mix) => mixValues(rig, it, mix).some((value) => value < 0)))
		.map(
			({ name }) =>
				`Transform constraint ${quote(name)} has a scale or shear mix below 0, which 3.6 ignores and later versions apply.`,
		);
}
