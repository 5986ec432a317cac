import { describeAttachment } from "../../rig/attachments";
import { geometryOwner, linkOf } from "../../rig/links";
import type { Attachment } from "../../rig/rig";
import type { Rule } from "../rule";

export const linkSourceNotAMesh: Rule = {
	code: "link-source-not-a-mesh",
	severity: "error",
	effect: "breaks",
	what: "A linked mesh's source is itself, another link, or no mesh at all. A link to an earlier link is a warning.",
	why: "The link is left with no vertices, or the loader throws. Through an earlier link it draws, but the mesh's timelines do not reach it.",
	example: {
		at: "/skins/0/attachments/cloth/torn",
		bad: '{ "type": "linkedmesh", "parent": "torn" }',
		good: '{ "type": "linkedmesh", "parent": "flag" }',
	},
	check: {
		linkedMesh(attachment, { rig, report }): void {
			const link = linkOf(rig, attachment);
			const source = link?.source;
			if (!link || !source || source.kind === "mesh") return;
			const draws =
				source.kind === "linkedmesh" &&
				isLoadedBefore(source, attachment) &&
				geometryOwner(rig, source)?.kind === "mesh";
			const found = source === attachment ? "itself" : describeAttachment(source);
			const outcome = draws
				? "the timelines of the mesh behind it do not reach this link"
				: "the link gets no vertices, or the loader throws";
			report({
				at: link.sourceNode,
				...(draws && { severity: "warning", effect: "misplays" }),
				message: `The source of ${describeAttachment(attachment)} is ${found}, but must be a mesh; ${outcome}.`,
				related: source === attachment ? undefined : { at: source.node, message: "The source." },
				followsOn: source.kind === undefined,
			});
		},
	},
};

/** `for…in` visits names that are numbers first, whatever their place in the text. */
function isLoadedBefore(source: Attachment, link: Attachment): boolean {
	const isNumbered =
		source.skin === link.skin && [source.key, source.slot, link.key, link.slot].some((name) => /^\d+$/.test(name));
	return source.node.start < link.node.start && !isNumbered;
}
