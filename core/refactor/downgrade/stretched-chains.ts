import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { timelinesOf } from "../../rig/timelines";
import { patchMembers } from "../patch-json";
import { bonesOf } from "../upgrade/constrained-bones";
import { timeField } from "./plain-keys";
import { type Put, putInAnimations } from "./put-all";
import { type Loss, lossOf } from "./step-down";

/** From 4.0 on, IK that may stretch two bones puts the second at a y of 0. For 3.8, the setup pose and keys must. */
export function straightenStretchedChains(rig: Rig, losses: Loss[]): TextEdit[] {
	const puts: Put[] = [];
	const inSetup = new Map<string, TextEdit[]>();
	for (const constraint of rig.constraintsByKind.ik.all) {
		const [, child] = bonesOf(rig, constraint);
		if (!child) continue;
		const y = child.node.numberOr("y", 0);
		const setup = stretches(constraint.node);
		const spans = rig.animations.all.map((animation) => {
			const node = animation.node.member("ik")?.member(constraint.name);
			const keys = node ? timelinesOf(rig, { node }).flatMap((timeline) => timeline.keys) : [];
			const states = keys.map(({ time, node, index, curve }) => ({
				time,
				isOn: stretches(node, curve?.string === "stepped" ? undefined : keys[index + 1]?.node),
			}));
			const moves = animation.node.member("bones")?.member(child.name)?.members() ?? [];
			return {
				name: animation.name,
				isEverOn: setup || states.some(({ isOn }) => isOn),
				changes: states.filter(({ isOn }, index) => isOn !== (states[index - 1]?.isOn ?? setup)),
				moves: moves.filter(({ name }) => name.startsWith("translate")),
			};
		});
		if (!setup && !spans.some(({ isEverOn }) => isEverOn)) continue;
		if (constraint.node.member("uniform")?.boolean) losses.push(lossOf(constraint, "now stretches along x alone"));
		const isInTheWay = spans.some(
			({ isEverOn, changes, moves }) =>
				(y !== 0 && changes.length > 0 && moves.length > 0) || (isEverOn && moves.some(keysY)),
		);
		if (isInTheWay || (y !== 0 && constraint.skinOnly && !child.skinOnly)) {
			losses.push(lossOf(constraint, "no longer puts its second bone at a y of 0 while it may stretch"));
		} else if (y !== 0) {
			if (setup) inSetup.set(child.name, patchMembers(child.node, { y: undefined }));
			for (const { name, changes } of spans.filter((it) => it.changes.length > 0)) {
				const value = changes.map(({ time, isOn }, index) => ({
					...timeField(time),
					...(isOn !== setup && { y: setup ? y : -y }),
					...(index < changes.length - 1 && { curve: "stepped" }),
				}));
				puts.push({ path: [name, "bones", child.name, "translate"], value });
			}
		}
	}
	return [...[...inSetup.values()].flat(), ...putInAnimations(rig, puts)];
}

/** Of a constraint, or of a key on its way to the next. At a mix of 0, IK does nothing at all. */
function stretches(settings: JsonNode, next?: JsonNode): boolean {
	return (
		settings.member("stretch")?.boolean === true && [settings, next].some((it) => it && it.numberOr("mix", 1) !== 0)
	);
}

function keysY(timeline: JsonNode): boolean {
	return timeline.items().some((key) => key.numberOr(timeline.name === "translatey" ? "value" : "y", 0) !== 0);
}
