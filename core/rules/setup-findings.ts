import { memoised } from "../base/memoised";
import { ATTACHMENT } from "../format/table/attachments";
import { SKELETON, SKIN } from "../format/table/skeleton";
import type { ValueType } from "../format/types";
import { isAnimation, isOneOf } from "../format/walk-format";
import type { JsonNode } from "../json/json-node";
import { LARGE_SECTION } from "../json/placed-scan";
import { clipsIn, hasImage } from "../rig/attachments";
import { CLIPPED_SLOTS, WEIGHTED_BONES } from "../rig/premise";
import type { Attachment, Rig, Skin } from "../rig/rig";
import { readTriangles } from "../rig/triangles";
import { readVertices, type Vertices } from "../rig/vertices";
import type { Finding } from "./finding";
import { type Checked, keptUnderOutline } from "./kept-findings";
import { RigRunner } from "./rig-runner";

/** What the rules of the text find outside the animations. */
export const setupFindings = memoised((_bones: Rig["bones"], rig: Rig): Finding[] => {
	const runner = new RigRunner(rig);
	const skins = rig.skins.all.filter(({ node }) => node.kind === "object");
	runner.walk(rig.json.root, SKELETON, isCheckedApart);
	runner.show("setup", rig);
	for (const constraint of rig.constraints) runner.show("constraint", constraint);
	return [...runner.findings, ...skins.flatMap((skin) => checkSkin(skin, rig).findings)];
});

function isCheckedApart(node: JsonNode, type: ValueType): boolean {
	return isAnimation(node, type) || (type === SKIN && node.kind === "object");
}

const checkSkin = keptUnderOutline(
	({ node, attachmentList }: Skin, rig: Rig): Checked => {
		const runner = new RigRunner(rig);
		// A skin of ordinary length is quicker to check whole.
		const apart = node.end - node.start > LARGE_SECTION ? attachmentList.filter(({ kind }) => kind) : [];
		runner.walk(node, SKIN, apart.length > 0 ? isOneOf(apart) : undefined);
		for (const attachment of attachmentList) {
			if (apart.length === 0 || !attachment.kind) showAttachment(runner, attachment, rig);
		}
		const { findings, premises } = runner;
		for (const checked of apart.map((attachment) => checkAttachment(attachment, rig))) {
			for (const finding of checked.findings) findings.push(finding);
			for (const premise of checked.premises) premises.push(premise);
		}
		return { findings, premises };
	},
	({ attachmentList }) => !attachmentList.some(isJudgedInPose),
);

const checkAttachment = keptUnderOutline(
	(attachment: Attachment, rig: Rig): Checked => {
		const runner = new RigRunner(rig);
		runner.walk(attachment.node, ATTACHMENT);
		showAttachment(runner, attachment, rig);
		return { findings: runner.findings, premises: runner.premises };
	},
	(attachment) => !isJudgedInPose(attachment),
);

function showAttachment(runner: RigRunner, attachment: Attachment, rig: Rig): void {
	const sequence = hasImage(attachment) ? attachment.node.member("sequence") : undefined;
	if (sequence) runner.show("imageSequence", { attachment, node: sequence });
	runner.show("attachment", attachment);
	if (attachment.kind === "mesh") runner.show("mesh", attachment);
	else if (attachment.kind === "linkedmesh") runner.show("linkedMesh", attachment);
	const vertices = readVertices(attachment);
	if (vertices) showVertices(runner, vertices, rig);
}

function showVertices(runner: RigRunner, vertices: Vertices, rig: Rig): void {
	runner.show("vertices", vertices);
	if (vertices.weights) runner.show("weightedVertices", vertices);
	if (vertices.attachment.kind !== "mesh") runner.show("undrawnVertices", vertices);
	const triangles = readTriangles(vertices);
	if (triangles) runner.show("triangles", triangles);
	if (vertices.weights) runner.premises.push(WEIGHTED_BONES);
	else if (triangles && clipsIn(rig.skins).length > 0) runner.premises.push(CLIPPED_SLOTS);
}

/** A path's lengths, and whether a clip crosses itself, depend on where the bones are. */
function isJudgedInPose({ kind }: Attachment): boolean {
	return kind === "path" || kind === "clipping";
}
