import { memoised } from "../base/memoised";
import { ATTACHMENT } from "../format/table/attachments";
import { SKELETON, SKIN } from "../format/table/skeleton";
import type { ValueType } from "../format/types";
import { isAnimation, isOneOf } from "../format/walk-format";
import type { JsonNode } from "../json/json-node";
import { LARGE_SECTION } from "../json/placed-scan";
import type { Attachment, Rig, Skin } from "../rig/rig";
import { readTriangles } from "../rig/triangles";
import { readVertices } from "../rig/vertices";
import type { Finding } from "./finding";
import { keptUnderOutline, standAlone } from "./kept-findings";
import { RigRunner } from "./rig-runner";

/** What the rules of the text find outside the animations. */
export const setupFindings = memoised((_bones: Rig["bones"], rig: Rig): Finding[] => {
	const runner = new RigRunner(rig);
	const skins = rig.skins.all.filter(({ node }) => node.kind === "object");
	runner.walk(rig.json.root, SKELETON, isCheckedApart);
	runner.show("setup", rig);
	for (const constraint of rig.constraints) runner.show("constraint", constraint);
	return [...runner.findings, ...skins.flatMap((skin) => skinFindings(skin, rig))];
});

function isCheckedApart(node: JsonNode, type: ValueType): boolean {
	return isAnimation(node, type) || (type === SKIN && node.kind === "object");
}

const skinFindings = keptUnderOutline(
	({ node, attachmentList }: Skin, rig: Rig): Finding[] => {
		const runner = new RigRunner(rig);
		// A skin of ordinary length is quicker to check whole.
		const apart = node.end - node.start > LARGE_SECTION ? attachmentList.filter(({ kind }) => kind) : [];
		runner.walk(node, SKIN, apart.length > 0 ? isOneOf(apart) : undefined);
		for (const attachment of attachmentList) {
			if (apart.length === 0 || !attachment.kind) showAttachment(runner, attachment);
		}
		return [...runner.findings, ...apart.flatMap((attachment) => attachmentFindings(attachment, rig))];
	},
	(findings, { attachmentList }) => standAlone(findings) && !attachmentList.some(isJudgedInPose),
);

const attachmentFindings = keptUnderOutline(
	(attachment: Attachment, rig: Rig): Finding[] => {
		const runner = new RigRunner(rig);
		runner.walk(attachment.node, ATTACHMENT);
		showAttachment(runner, attachment);
		return runner.findings;
	},
	(findings, attachment) => standAlone(findings) && !isJudgedInPose(attachment),
);

function showAttachment(runner: RigRunner, attachment: Attachment): void {
	runner.show("attachment", attachment);
	const vertices = readVertices(attachment);
	if (vertices) runner.show("vertices", vertices);
	const triangles = vertices && readTriangles(vertices);
	if (triangles) runner.show("triangles", triangles);
}

/** A path's lengths, and whether a clip crosses itself, depend on where the bones are. */
function isJudgedInPose({ kind }: Attachment): boolean {
	return kind === "path" || kind === "clipping";
}
