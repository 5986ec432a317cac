import { memoised } from "../base/memoised";
import { ANIMATION } from "../format/table/animation";
import { SKELETON } from "../format/table/skeleton";
import { isAnimation, walkFormat } from "../format/walk-format";
import { JsonDocument } from "../json/json-document";
import { keepShapeOf } from "../json/keep-shape-of";
import type { AnimationPart } from "../rig/animation-parts";
import type { Declarations } from "../rig/declarations";
import { readDeform } from "../rig/deform";
import { readDrawOrder } from "../rig/draw-order";
import { readRig } from "../rig/read-rig";
import type { Animation, Bone, Rig } from "../rig/rig";
import { readSequenceTimeline } from "../rig/sequence";
import { type Timeline, timelinesOf } from "../rig/timelines";
import { readTriangles } from "../rig/triangles";
import { readVertices } from "../rig/vertices";
import { otherVersionCurve } from "./curves/other-version-curve";
import { RULES } from "./registry";
import type { CheckOptions, Report, RuleInfo } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";
import { otherVersionField } from "./version/other-version-field";

export interface Finding {
	readonly rule: RuleInfo;
	readonly report: Report;
}

/** Runs the rules. What they found in the setup and in each animation is kept until that part is read again. */
export function findFaults(rig: Rig, options: CheckOptions): Finding[] {
	const file = new RuleRunner(rig, RULES_BY_HOOK);
	file.show("file", options);
	const parts = [file.findings, setupFindings(rig.bones, rig)];
	for (const animation of rig.animations.all) parts.push(animationFindings(animation, rig));
	const findings = parts.filter((part) => part.length > 0).flat();
	const summary = new RuleRunner(rig, RULES_BY_HOOK);
	const misspelt = findings.filter(({ rule }) => rule === otherVersionField || rule === otherVersionCurve).length;
	if (misspelt > 0) summary.show("otherVersionFindings", misspelt);
	return [...findings, ...summary.findings];
}

const RULES_BY_HOOK = indexByHook(RULES);

const setupFindings = memoised((_setup: Declarations<Bone>, rig: Rig) => {
	const runner = new RuleRunner(rig, RULES_BY_HOOK);
	walkFormat(rig.json.root, SKELETON, rig.version, runner.visitor, isAnimation);
	runner.show("setup", rig);
	for (const constraint of rig.constraints) runner.show("constraint", constraint);
	for (const skin of rig.skins.all) {
		for (const attachment of skin.attachmentList) {
			runner.show("attachment", attachment);
			const vertices = readVertices(attachment);
			if (vertices) runner.show("vertices", vertices);
			const triangles = vertices && readTriangles(vertices);
			if (triangles) runner.show("triangles", triangles);
		}
	}
	return runner.findings;
});

const animationFindings = memoised((animation: Animation, rig: Rig) => {
	const runner = new RuleRunner(rig, RULES_BY_HOOK);
	runner.show("animation", animation);
	const { node, parts } = animation;
	if (!parts) return [...runner.findings, ...findingsIn({ node, type: ANIMATION }, rig)];
	const starts = new Set(parts.map((part) => part.node.start));
	walkFormat(node, ANIMATION, rig.version, runner.visitor, ({ start }) => starts.has(start));
	return [...runner.findings, ...parts.flatMap((part) => partFindings(part, rig))];
});

const partFindings = memoised(findingsIn);

function findingsIn(part: AnimationPart, rig: Rig): Finding[] {
	const runner = new RuleRunner(rig, RULES_BY_HOOK);
	walkFormat(part.node, part.type, rig.version, runner.visitor);
	for (const timeline of timelinesOf(rig, part)) showTimeline(runner, rig, timeline);
	return runner.findings;
}

function showTimeline(runner: RuleRunner, rig: Rig, timeline: Timeline): void {
	const { kind, keys } = timeline;
	runner.show("timeline", timeline);
	for (const key of kind.channels.length > 0 ? keys : []) {
		const next = keys[key.index + 1];
		if (key.curve && next) runner.show("segment", { kind, key, next, curve: key.curve });
	}
	if (kind.name === "deform") runner.show("deform", readDeform(rig, timeline));
	else if (kind.name === "sequence") runner.show("sequence", readSequenceTimeline(rig, timeline));
	else if (kind.name === "drawOrder" || kind.name === "drawOrderFolder") {
		for (const change of readDrawOrder(rig, timeline)) runner.show("drawOrder", change);
	}
}

const SPECIMEN = `{
	"skeleton": { "spine": "4.3" },
	"bones": [{ "name": "a" }],
	"slots": [{ "name": "a" }],
	"skins": [{ "attachments": { "a": { "a": {} } } }]
}`;

keepShapeOf(new RuleRunner(readRig(new JsonDocument(SPECIMEN)), RULES_BY_HOOK));
