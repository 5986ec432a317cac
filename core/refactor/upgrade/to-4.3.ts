import { spellOutProperties } from "../../convert/transform-properties";
import { numberIn } from "../../format/fields";
import { PHYSICS_CONSTRAINT } from "../../format/table/constraints";
import { insertMember, removeChildren, renameMember, replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { setNumber } from "../set-numbers";
import { timelinesUnder } from "../timelines-under";
import { caveatsOf43 } from "./caveats-of-4.3";
import { mergeConstraints, tagConstraints } from "./merge-constraints";
import { keepBackwardSteps } from "./path-spacing";
import { holdFirstShear, silenceNegativeShear } from "./shear-mixes";
import type { Step } from "./step";

export const TO_4_3: Step = {
	caveats: caveatsOf43,
	passes: [
		writeOutDefaults,
		keepBackwardSteps,
		holdFirstShear,
		silenceNegativeShear,
		(rig: Rig): TextEdit[] => [
			...tagConstraints(rig),
			...rig.constraintsByKind.transform.all.flatMap(({ node }) => spellOutProperties(node)),
			...nameScaleModes(rig),
		],
	],
	atTheRoot: mergeConstraints,
};

/** Writes each value that was left to a default which 4.3 changes. */
function writeOutDefaults(rig: Rig): TextEdit[] {
	const write = (object: JsonNode, name: string, value: number): TextEdit[] =>
		object.member(name) ? [] : [insertMember(object, name, String(value))];
	const inPhysics = rig.constraintsByKind.physics.all.flatMap(({ node }) =>
		["inertia", "damping"].flatMap((name) => write(node, name, numberIn(node, name, PHYSICS_CONSTRAINT, rig.version))),
	);
	// spine-core 4.3 makes an event's volume 0 when it is absent, and takes a key's absent balance from the volume.
	const sounds = new Map(
		rig.events.all.flatMap(({ name, node }) => (node.member("audio")?.string ? [[name, node]] : [])),
	);
	const inKeys = timelinesUnder(rig, "transform", "physics", "events").flatMap(({ group, kind, keys }) =>
		keys.flatMap(({ node }) => {
			if (group === "transform")
				return setNumber(node, "mixScaleY", numberIn(node, "mixScaleY", kind.key, rig.version), 1);
			if (group === "physics" && kind.name === "mix") return write(node, "value", 0);
			const sound = group === "events" ? sounds.get(node.member("name")?.string ?? "") : undefined;
			return sound ? write(node, "balance", sound.member("balance")?.number ?? 0) : [];
		}),
	);
	return [...inPhysics, ...[...sounds.values()].flatMap((sound) => write(sound, "volume", 1)), ...inKeys];
}

function nameScaleModes(rig: Rig): TextEdit[] {
	return rig.constraintsByKind.ik.all.flatMap(({ node }) => {
		const uniform = node.member("uniform");
		if (!uniform) return [];
		return uniform.boolean
			? [renameMember(uniform, "scaleY"), replaceValue(uniform, '"uniform"')]
			: removeChildren([uniform]);
	});
}
