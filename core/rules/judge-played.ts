import { JsonNode } from "../json/json-node";
import { Motion } from "../motion/motion";
import type { Played } from "../protocol/played";
import type { Rig } from "../rig/rig";
import { timelineHeadAround } from "../rig/timelines";
import { withoutAnimations } from "../rig/with-animations";
import { type Finding, levelOf } from "./finding";
import { RULES } from "./registry";
import type { CheckOptions, PlayedContext, PlayedSubjects } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";
import { searchAmong } from "./search-findings";

/**
 * Runs the played rules on what a runtime saw. Their findings last until that animation or the setup is edited.
 * False when there were none before, and are none now.
 */
export function judgePlayed(whole: Rig, { animation: name, observations }: Played): boolean {
	const animation = name === null ? undefined : whole.animations.get(name);
	if (name !== null && !animation) return false;
	const rig = withoutAnimations(whole);
	const motion = animation && observations.length > 0 ? new Motion(rig, animation) : undefined;
	const runner = new RuleRunner(RULES_BY_HOOK, (report) => ({ rig, motion, report }));
	for (const observation of observations) runner.show(observation.kind, observation);
	motion?.forgetKeys();
	const before = judged.get(animation ?? rig.bones) ?? [];
	judged.set(animation ?? rig.bones, runner.findings);
	if (runner.findings.length > 0) faulted.add(rig.bones);
	return before.length + runner.findings.length > 0;
}

/** Those of all that has been played. A timeline that is already faulted, here or among the `others`, is not suspected again. */
export function playedFindings(rig: Rig, others: readonly Finding[], { severities }: CheckOptions): Finding[] {
	if (!faulted.has(rig.bones)) return [];
	const found = [rig.bones, ...rig.animations.all].flatMap((part) => judged.get(part) ?? []);
	if (found.length === 0) return found;
	const told = others.filter((it) => levelOf(it) !== "hint" && severities?.get(it.rule.code) !== "off");
	const toldIn = searchAmong(told);
	const suspected = new Set<number>();
	return found.filter((finding) => {
		const { rule, report } = finding;
		const node =
			levelOf(finding) === "suspicion" && report.at instanceof JsonNode && timelineHeadAround(rig, report.at)?.node;
		if (!node || severities?.get(rule.code) === "off") return true;
		const isTold = suspected.has(node.start) || toldIn(node) !== undefined;
		suspected.add(node.start);
		return !isTold;
	});
}

const judged = new WeakMap<object, readonly Finding[]>();

/** The setups in whose playing anything was found. For the others, a keystroke looks at no animation. */
const faulted = new WeakSet<object>();

const RULES_BY_HOOK = indexByHook<PlayedSubjects, PlayedContext>(RULES);
