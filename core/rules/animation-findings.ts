import { memoised, memoisedByName } from "../base/memoised";
import { ANIMATION } from "../format/table/animation";
import { nameOf } from "../format/table/building-blocks";
import type { JsonNode } from "../json/json-node";
import type { Animation, Rig } from "../rig/rig";
import type { Finding } from "./finding";
import { standAlone } from "./kept-findings";
import { checkPart, checkUnderSetup, findingsOf, type ReadTimelines } from "./part-findings";
import { RigRunner } from "./rig-runner";

/** Is handed an animation that had to be read whole, which saves reading it twice. */
export type OnRead = (animation: Animation, rig: Rig, read: ReadTimelines) => void;

/** What the rules of the text find in an animation. */
export function animationFindings(animation: Animation, rig: Rig, onRead: OnRead | undefined): readonly Finding[] {
	const { bones, upsetPremises, reshapings } = rig;
	const checks = lastChecks(rig.outline);
	const last = checks.get(animation.node);
	// Most edits to the setup upset nothing, and then not even the parts need be looked through.
	const isUndisturbed = last?.upsetPremises === upsetPremises && last.reshapings === reshapings;
	if (isUndisturbed && (last.bones === bones || standAlone(last.findings))) return last.findings;
	const findings = checkAnimation(animation, rig, onRead);
	checks.set(animation.node, { bones, upsetPremises, reshapings, findings });
	return findings;
}

interface LastCheck extends Pick<Rig, "bones" | "upsetPremises" | "reshapings"> {
	readonly findings: readonly Finding[];
}

const lastChecks = memoised((_outline: object) => new WeakMap<JsonNode, LastCheck>());

function checkAnimation(animation: Animation, rig: Rig, onRead: OnRead | undefined): Finding[] {
	const runner = new RigRunner(rig);
	runner.show("animation", animation);
	const { node, parts } = animation;
	if (!parts) {
		const checked = checkPart({ node, type: ANIMATION }, rig, (read) => onRead?.(animation, rig, read));
		showUnknownBones(runner, animation, checked.keyedBones, rig);
		return [...runner.findings, ...findingsOf(checked, rig)];
	}
	runner.walk(node, ANIMATION, (_, type) => type !== ANIMATION);
	showUnknownBones(runner, animation, runner.keyedBones, rig);
	const reads: ReadTimelines[] = [];
	const found = parts.flatMap((part) => checkUnderSetup(part, rig, onRead && ((read) => reads.push(read))).findings);
	if (reads.length === parts.length) onRead?.(animation, rig, joined(reads));
	return [...runner.findings, ...found];
}

function joined(reads: readonly ReadTimelines[]): ReadTimelines {
	return {
		timelines: reads.flatMap(({ timelines }) => timelines),
		deforms: new Map(reads.flatMap(({ deforms }) => [...deforms])),
	};
}

/** Apart from the timelines, so that typing in a bone's name has none of those checked again. */
function showUnknownBones(runner: RigRunner, animation: Animation, keyed: readonly string[], { bones }: Rig): void {
	for (const name of keyed) {
		const node = bones.get(name) ? undefined : timelinesOfBone(animation.node, name);
		if (node) runner.show("unknownName", { node, type: BONE_NAME, name, part: "name" });
	}
}

const timelinesOfBone = memoisedByName((animation: JsonNode, name) => animation.member("bones")?.member(name));

const BONE_NAME = nameOf("bone");
