import { memoised } from "../base/memoised";
import { ANIMATION } from "../format/table/animation";
import { SKELETON } from "../format/table/skeleton";
import { type FormatVisitor, isAnimation, type NameUse, walkFormat } from "../format/walk-format";
import { JsonDocument } from "../json/json-document";
import { keepShapeOf } from "../json/keep-shape-of";
import { segmentsOf } from "../rig/curves";
import type { Declarations } from "../rig/declarations";
import { readDeform } from "../rig/deform";
import { readDrawOrder } from "../rig/draw-order";
import { readRig } from "../rig/read-rig";
import { type Animation, type AnimationPart, type Bone, declarationsOf, type Rig } from "../rig/rig";
import { readSequenceTimeline } from "../rig/sequence";
import { type Timeline, timelinesOf } from "../rig/timelines";
import { readTriangles } from "../rig/triangles";
import { readVertices } from "../rig/vertices";
import { otherVersionCurve } from "./curves/other-version-curve";
import type { Finding } from "./finding";
import { RULES } from "./registry";
import type { CheckOptions, RigSubjects, RuleContext } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";
import { otherVersionField } from "./version/other-version-field";

/** Runs the rules. What they found in the setup and in each animation is kept until that part is read again. */
export function findFaults(rig: Rig, options: CheckOptions, onRead?: OnRead): Finding[] {
	const file = new RigRunner(rig);
	file.show("file", options);
	const parts = [file.findings, setupFindings(rig.bones, rig)];
	for (const animation of rig.animations.all) {
		const found = animationFindings(animation, rig, onRead);
		if (found.length > 0) parts.push(found);
	}
	const findings = parts.flat();
	const summary = new RigRunner(rig);
	const misspelt = findings.filter(({ rule }) => rule === otherVersionField || rule === otherVersionCurve).length;
	if (misspelt > 0) summary.show("otherVersionFindings", misspelt);
	return [...findings, ...summary.findings];
}

/** Is handed the timelines of an animation that had to be read whole, which saves reading them twice. */
type OnRead = (animation: Animation, rig: Rig, timelines: readonly Timeline[]) => void;

const RULES_BY_HOOK = indexByHook<RigSubjects, RuleContext>(RULES);

class RigRunner extends RuleRunner<RigSubjects, RuleContext> {
	constructor(private readonly rig: Rig) {
		super(RULES_BY_HOOK, (report) => ({ rig, report }));
	}

	/** Passes on what a walk of the format meets. */
	readonly visitor: FormatVisitor = {
		unknownMember: (met) => this.show("unknownMember", met),
		foreignMember: (met) => this.show("foreignMember", met),
		missingMember: (met) => this.show("missingMember", met),
		wrongKind: (met) => this.show("wrongKind", met),
		wrongVariant: (met) => this.show("wrongVariant", met),
		unknownChoice: (met) => this.show("unknownChoice", met),
		outOfRange: (met) => this.show("outOfRange", met),
		largeNumber: (met) => this.show("largeNumber", met),
		color: (met) => this.show("color", met),
		absentForEngine: (met) => this.show("absentForEngine", met),
		nullForEngine: (met) => this.show("nullForEngine", met),
		emptyForEngine: (met) => this.show("emptyForEngine", met),
		name: (met) => this.showName(met),
	};

	private showName(use: NameUse): void {
		const { name, type } = use;
		if (type.declares) this.show("declaration", use);
		else if (name === "" && type.empty !== undefined) return;
		else if (type.of === "attachment") this.show("attachmentKey", use);
		else if (!declarationsOf(this.rig, type.of).get(name)) this.show("unknownName", use);
	}
}

const setupFindings = memoised((_setup: Declarations<Bone>, rig: Rig) => {
	const runner = new RigRunner(rig);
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

const animationFindings = memoised((animation: Animation, rig: Rig, onRead: OnRead | undefined) => {
	const runner = new RigRunner(rig);
	runner.show("animation", animation);
	const { node, parts } = animation;
	if (!parts) {
		const timelines = timelinesOf(rig, animation);
		onRead?.(animation, rig, timelines);
		return [...runner.findings, ...findingsIn({ node, type: ANIMATION }, rig, timelines)];
	}
	const starts = new Set(parts.map((part) => part.node.start));
	walkFormat(node, ANIMATION, rig.version, runner.visitor, ({ start }) => starts.has(start));
	return [...runner.findings, ...parts.flatMap((part) => partFindings(part, rig))];
});

const partFindings = memoised(findingsIn);

function findingsIn(part: AnimationPart, rig: Rig, timelines: Timeline[] = timelinesOf(rig, part)): Finding[] {
	const runner = new RigRunner(rig);
	walkFormat(part.node, part.type, rig.version, runner.visitor);
	for (const timeline of timelines) showTimeline(runner, rig, timeline);
	return runner.findings;
}

function showTimeline(runner: RigRunner, rig: Rig, timeline: Timeline): void {
	const { kind } = timeline;
	runner.show("timeline", timeline);
	for (const segment of segmentsOf(timeline, rig.version)) runner.show("segment", segment);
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

keepShapeOf(new RigRunner(readRig(new JsonDocument(SPECIMEN))));
