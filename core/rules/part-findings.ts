import { CONSTRAINT } from "../format/table/constraints";
import type { JsonNode } from "../json/json-node";
import { type DeformTimeline, readDeform } from "../rig/deform";
import { readDrawOrder } from "../rig/draw-order";
import { geometryOwner, namesLinkedFrom } from "../rig/links";
import { perSetup } from "../rig/per-setup";
import { type Premise, SLOT_ORDER } from "../rig/premise";
import type { AnimationPart, Rig } from "../rig/rig";
import { readSequenceTimeline } from "../rig/sequence";
import { type Timeline, timelineAround, timelinesOf } from "../rig/timelines";
import { withoutAnimations } from "../rig/with-animations";
import type { Finding } from "./finding";
import { withRepeatsFolded } from "./fold-repeats";
import { type Checked, keptUnderOutline, standAlone } from "./kept-findings";
import { keyFindings } from "./key-findings";
import { RigRunner } from "./rig-runner";

export interface ReadTimelines {
	readonly timelines: readonly Timeline[];
	readonly deforms: ReadonlyMap<Timeline, DeformTimeline>;
}

/** All that the findings in a part rest on, but for the bones that it keys. */
export function premisesOf(part: AnimationPart, rig: Rig): Premise[] {
	return [...part.node.path.map(String), ...checkUnderSetup(part, withoutAnimations(rig)).premises];
}

/** It also holds the results that `checkPart` does not keep. */
export const checkUnderSetup = perSetup(
	(part: AnimationPart, rig: Rig, onRead?: (read: ReadTimelines) => void): Checked => {
		const checked = checkPart(part, rig, onRead);
		return { findings: findingsOf(checked, rig), premises: checked.premises };
	},
);

interface CheckedPart extends Checked {
	readonly keyedBones: readonly string[];
	/** Apart from the rest, so that a reshaped mesh has only them checked again. */
	readonly deforms: CheckedDeform[];
}

interface CheckedDeform {
	readonly node: JsonNode;
	readonly findings: readonly Finding[];
	/** The slot of the vertices that it moves, and that slot's count in `reshapings` at the time. */
	readonly slot: string;
	readonly reshapings: number | undefined;
	/** The setup that it was checked against. */
	readonly setup: Rig["bones"];
}

export const checkPart = keptUnderOutline(
	(part: AnimationPart, rig: Rig, onRead?: (read: ReadTimelines) => void): CheckedPart => {
		const timelines = timelinesOf(rig, part);
		const deforms = new Map<Timeline, DeformTimeline>();
		for (const it of timelines) if (it.kind.name === "deform") deforms.set(it, readDeform(rig, it));
		onRead?.({ timelines, deforms });
		const runner = new RigRunner(rig);
		runner.walk(part.node, part.type);
		for (const timeline of timelines) showTimeline(runner, rig, timeline);
		for (const { attachment } of deforms.values()) runner.premises.push(...namesLinkedFrom(rig, attachment));
		return {
			findings: withRepeatsFolded(part.node, [...runner.findings, ...keyFindings(timelines, rig)], finderOf(part, rig)),
			// Key after key names the same few attachments, slots or events.
			premises: [...new Set(runner.premises)],
			keyedBones: runner.keyedBones,
			deforms: Array.from(deforms.values(), (it) => checkDeform(it, rig)),
		};
	},
);

/** Apart from `checkPart`, or it would hold on to the keys that were read there. */
function finderOf(part: AnimationPart, rig: Rig): () => Finding[] {
	return () => {
		const runner = new RigRunner(rig);
		runner.walk(part.node, part.type);
		return [...runner.findings, ...keyFindings(timelinesOf(rig, part), rig)];
	};
}

function showTimeline(runner: RigRunner, rig: Rig, timeline: Timeline): void {
	const { kind } = timeline;
	runner.show("timeline", timeline);
	if (CONSTRAINT.variants.has(timeline.group)) runner.show("constraintTimeline", timeline);
	if (kind.name === "sequence") runner.show("sequence", readSequenceTimeline(rig, timeline));
	else if (kind.name === "drawOrder" || kind.name === "drawOrderFolder") {
		runner.premises.push(SLOT_ORDER);
		for (const change of readDrawOrder(rig, timeline)) runner.show("drawOrder", change);
	}
}

function checkDeform(deform: DeformTimeline, rig: Rig): CheckedDeform {
	const runner = new RigRunner(rig);
	runner.show("deform", deform);
	const slot = (deform.attachment && geometryOwner(rig, deform.attachment)?.slot) ?? "";
	return {
		node: deform.timeline.node,
		findings: runner.findings,
		slot,
		reshapings: rig.reshapings.get(slot),
		setup: rig.bones,
	};
}

export function findingsOf({ findings, deforms }: CheckedPart, rig: Rig): Finding[] {
	const all = [...findings];
	for (const [index, kept] of deforms.entries()) {
		const holds = kept.reshapings === rig.reshapings.get(kept.slot) && standAlone(kept.findings);
		const timeline = holds || kept.setup === rig.bones ? undefined : timelineAround(rig, kept.node);
		const deform = timeline ? checkDeform(readDeform(rig, timeline), rig) : kept;
		deforms[index] = deform;
		for (const finding of deform.findings) all.push(finding);
	}
	return all;
}
