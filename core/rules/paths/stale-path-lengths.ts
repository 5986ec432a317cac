import { rounded } from "../../base/numbers";
import { counted } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import { describeAttachment } from "../../rig/attachments";
import { setupPathLength } from "../../rig/path-length";
import { RAIL } from "../example-places";
import type { Rule } from "../rule";

export const stalePathLengths: Rule = {
	code: "stale-path-lengths",
	severity: "warning",
	effect: "misplays",
	what: "A path's `lengths` does not have one number for each point, or no longer matches its shape. With `constantSpeed` false, too few or ones that do not rise are an error.",
	why: "With `constantSpeed` false, the runtime places bones by these distances and not by the shape.",
	example: { at: `${RAIL}/lengths`, bad: "[ 90 ]", good: "[ 90, 180 ]" },
	check: {
		undrawnVertices(vertices, { rig, report }): void {
			const { attachment, vertexCount, layout } = vertices;
			const at = attachment.kind === "path" ? attachment.node.member("lengths") : undefined;
			if (!at?.isNumberArray || !layout || vertexCount % 3 !== 0) return;
			const isUsed = attachment.node.member("constantSpeed")?.boolean === false;
			const fatal = isUsed ? ({ severity: "error", effect: "breaks" } as const) : {};
			const path = describeAttachment(attachment);
			const points = vertexCount / 3;
			const lengths = at.numbers().slice(0, attachment.node.member("closed")?.boolean ? points : points - 1);
			if (at.length !== points) {
				report({
					at,
					...(at.length < points && fatal),
					...(at.length > points &&
						TRAITS.cppTrustsAttachments[rig.version] && { engines: { outcomes: { cpp: "crashes" }, on: "too many" } }),
					message: `"lengths" has ${counted(at.length, "number")}, but ${path} has ${counted(points, "point")}; bones may land in the wrong place.`,
				});
			} else if (isUsed && lengths.some((length, curve) => length <= 0 || length < (lengths[curve - 1] ?? 0))) {
				report({
					at,
					...fatal,
					message: `The lengths of ${path} must rise, since each counts from its start; the runtime misplaces bones or gives NaN.`,
				});
			} else if (isUsed) {
				const [stated = 0, measured] = [lengths.at(-1), setupPathLength(rig, vertices, lengths.length)];
				if (!(Math.abs(stated - measured) > measured * TOLERANCE)) return;
				// Constraints may stretch the bones under it, which this measure leaves out.
				const severity = rig.constraints.some(({ kind }) => kind !== "path") ? "hint" : "warning";
				report({
					at,
					severity,
					message: `"lengths" ends at ${stated}, but ${path} is about ${rounded(measured, 0)} long; bones are spaced by the old shape.`,
				});
			}
		},
	},
};

const TOLERANCE = 0.1;
