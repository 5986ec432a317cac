import { memoised } from "../base/memoised";
import { JsonDocument } from "../json/json-document";
import { JsonNode } from "../json/json-node";
import { keepShapeOf } from "../json/keep-shape-of";
import { Motion } from "../motion/motion";
import { playedSequence } from "../motion/played-sequence";
import { withRuns } from "../motion/run";
import { readDeform } from "../rig/deform";
import { isUnsupported } from "../rig/header";
import { readRig } from "../rig/read-rig";
import type { Animation, Rig } from "../rig/rig";
import { readSequenceTimeline } from "../rig/sequence";
import { type Timeline, timelineHeadAround, timelinesOf } from "../rig/timelines";
import { withoutAnimations } from "../rig/with-animations";
import { acrossAnimations } from "./across-animations";
import { type Finding, levelOf } from "./finding";
import type { ReadTimelines } from "./part-findings";
import { RULES } from "./registry";
import type { CheckOptions, MotionContext, MotionSubjects } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";
import { searchAmong } from "./search-findings";

/** Runs the rules of motion. A timeline with an error among the `faults` is not suspected of anything more. */
export function findSlips(rig: Rig, faults: readonly Finding[], { motion = "all" }: CheckOptions): Finding[] {
	const slips = knownSlips(rig, motion === "all").findings;
	if (slips.length === 0) return slips;
	const errors = faults.filter((fault) => levelOf(fault) === "error");
	const errorIn = searchAmong(errors);
	return slips.filter(({ report: { at } }) => {
		const timeline = errors.length > 0 && at instanceof JsonNode && timelineHeadAround(rig, at);
		return !timeline || !errorIn(timeline.node);
	});
}

/** Judges each animation that is new or was edited, and pauses after every piece of work. */
export function* judgeMotion(whole: Rig): Generator<void> {
	const [rig, judged] = [withoutAnimations(whole), judgedUnder(whole.bones)];
	for (const animation of knownSlips(whole, false).pending) {
		if (judged.has(animation)) continue;
		const timelines: Timeline[][] = [];
		for (const part of animation.parts ?? [animation]) {
			yield;
			timelines.push(timelinesOf(rig, part));
		}
		const motion = new Motion(rig, animation, timelines.flat());
		const runner = runnerShown(motion, rig);
		for (const timeline of motion.timelines) {
			yield;
			showTimeline(runner, motion, rig, timeline);
		}
		motion.forgetKeys();
		judged.set(animation, runner.findings);
	}
}

/** The same for one animation, with no pause. */
export function judgeAtOnce(animation: Animation, rig: Rig, read?: ReadTimelines): readonly Finding[] {
	const judged = judgedUnder(rig.bones);
	const known = judged.get(animation);
	if (known) return known;
	const motion = new Motion(rig, animation, read?.timelines);
	const runner = runnerShown(motion, rig);
	for (const timeline of motion.timelines) showTimeline(runner, motion, rig, timeline, read);
	motion.forgetKeys();
	judged.set(animation, runner.findings);
	return runner.findings;
}

/** How many characters of animations `judgeMotion` has yet to get through. */
export function unjudgedLength(rig: Rig): number {
	return knownSlips(rig, false).pending.reduce((sum, { node }) => sum + node.end - node.start, 0);
}

const knownSlips = acrossAnimations((animation, rig, judgesTheRest: boolean) => {
	// No suspicion is told of a file whose version is not supported.
	if (isUnsupported(rig.header)) return [];
	return judgesTheRest ? judgeAtOnce(animation, rig) : judgedUnder(rig.bones).get(animation);
});

const judgedUnder = memoised((_bones: Rig["bones"]) => new WeakMap<Animation, readonly Finding[]>());

const RULES_BY_HOOK = indexByHook<MotionSubjects, MotionContext>(RULES);

type MotionRunner = RuleRunner<MotionSubjects, MotionContext>;

function runnerShown(motion: Motion, rig: Rig): MotionRunner {
	const runner = new RuleRunner(RULES_BY_HOOK, (report) => ({ rig, motion, report }));
	runner.show("motion", motion);
	return runner;
}

function showTimeline(runner: MotionRunner, motion: Motion, rig: Rig, timeline: Timeline, read?: ReadTimelines): void {
	runner.show("timelineInMotion", timeline);
	if (timeline.kind.name === "deform")
		runner.show("deformInMotion", withRuns(rig, read?.deforms.get(timeline) ?? readDeform(rig, timeline)));
	const played = timeline.kind.name === "sequence" && playedSequence(readSequenceTimeline(rig, timeline), motion);
	if (played) runner.show("sequenceInMotion", played);
}

const SPECIMEN = '{ "skeleton": { "spine": "4.3" }, "animations": { "a": { "events": [{ "time": 0.5 }] } } }';

const specimen = readRig(new JsonDocument(SPECIMEN));
for (const animation of specimen.animations.all) keepShapeOf(runnerShown(new Motion(specimen, animation), specimen));
