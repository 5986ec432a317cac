import { counted } from "../../base/wording";
import { describeAttachment } from "../../rig/attachments";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const invalidHull: Rule = {
	code: "invalid-hull",
	severity: "warning",
	effect: "harmless",
	what: "`hull` or `edges` refers to more vertices than the mesh has.",
	why: "No pose depends on them, but the editor's import and the runtimes' debug drawing read past the vertices.",
	example: { at: `${FLAG}/hull`, bad: "8", good: "4" },
	check: {
		vertices({ attachment, vertexCount, layout }, { report }): void {
			if (attachment.kind !== "mesh" || !layout) return;
			const has = (): string => `${describeAttachment(attachment)} has ${counted(vertexCount, "vertex", "vertices")}`;
			const hull = attachment.node.member("hull");
			if (hull && (hull.number ?? 0) > vertexCount)
				report({ at: hull, message: `The hull is ${hull.number} vertices long, but ${has()}.` });
			const at = attachment.node.member("edges")?.itemOutside(0, vertexCount * 2 - 1);
			if (at) report({ at, message: `This edge ends at vertex ${(at.number ?? 0) / 2}, but ${has()}.` });
		},
	},
};
