import { quote } from "../../base/wording";
import { attachmentsInSlot, DEFAULT_SKIN } from "../../rig/attachments";
import { ancestry } from "../../rig/timelines";
import { layoutOf } from "../../rig/vertices";
import type { Rule } from "../rule";

export const deformMissesOtherSkin: Rule = {
	code: "deform-misses-other-skin",
	severity: "hint",
	effect: "harmless",
	what: "A mesh of the default skin is deformed, and another skin fills its key with a mesh of the same layout that the animation does not key.",
	why: "A deform reaches only its own mesh and the links to it, so with that skin on nothing moves. The other mesh may have been meant as a link.",
	example: {
		at: "/skins/1/attachments/cloth/flag",
		bad: '{ "type": "mesh", "uvs": [ 0, 1, 1, 1, 1, 0, 0, 0 ], "triangles": [ 0, 1, 2, 2, 3, 0 ], "vertices": [ 0, -20, 100, -20, 100, 20, 0, 20 ] }',
		good: '{ "type": "linkedmesh", "parent": "flag" }',
	},
	check: {
		deform({ timeline, attachment, layout }, { rig, report }): void {
			if (attachment?.kind !== "mesh" || attachment.skin.name !== DEFAULT_SKIN || !layout) return;
			const { slot, key } = attachment;
			const group = ancestry(timeline.node).find(({ name }, depth) => depth > 1 && name === timeline.group);
			const missed = attachmentsInSlot(rig, slot)
				.get(key)
				?.find(
					(other) =>
						other.kind === "mesh" &&
						layoutOf(rig, other)?.deformLength === layout.deformLength &&
						!group?.member(other.skin.name)?.member(slot)?.member(key),
				);
			if (!missed) return;
			report({
				at: timeline.node,
				part: "name",
				message: `Skin ${quote(missed.skin.name)} has its own mesh ${quote(key)}, which these keys miss; a linked mesh would follow them.`,
				related: { at: missed.node, message: "The other skin's mesh." },
			});
		},
	},
};
