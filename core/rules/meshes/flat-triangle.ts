import { memoised } from "../../base/memoised";
import { signedArea } from "../../base/signed-area";
import { clipsIn, describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import type { Rule } from "../rule";

export const flatTriangle: Rule = {
	code: "flat-triangle",
	severity: "error",
	effect: "breaks",
	what: "A triangle's corners lie on one line, both in the image and in the setup pose, in a slot that a clipping attachment may cut.",
	why: "Clipping divides by the triangle's area, and hands NaN to the renderer.",
	example: {
		at: "/skins/0/attachments/cloth",
		bad: '{ "mask": { "type": "clipping", "vertexCount": 3, "vertices": [ 0, 0, 9, 0, 0, 9 ] }, "flag": { "type": "mesh", "uvs": [ 0, 0, 0.5, 0, 1, 0, 0, 1 ], "vertices": [ 0, 0, 5, 0, 10, 0, 0, 10 ], "triangles": [ 0, 1, 2, 0, 2, 3 ] } }',
		good: '{ "mask": { "type": "clipping", "vertexCount": 3, "vertices": [ 0, 0, 9, 0, 0, 9 ] }, "flag": { "type": "mesh", "uvs": [ 0, 0, 0.5, 0, 1, 0, 0, 1 ], "vertices": [ 0, 0, 5, 0, 10, 0, 0, 10 ], "triangles": [ 0, 1, 3, 1, 2, 3 ] } }',
	},
	check: {
		triangles({ vertices, node, indices, stray }, { rig, report }): void {
			const { attachment, layout, weights } = vertices;
			if (!layout || weights || stray >= 0 || !mayBeClipped(rig, attachment.slot)) return;
			const planes = [vertices.node.numbers(), attachment.node.member("uvs")?.numbers() ?? []];
			for (let first = 0; first + 2 < indices.length; first += 3) {
				if (!planes.every((points) => signedArea(points, indices, first / 3) === 0)) continue;
				const corners = indices.slice(first, first + 3);
				if (new Set(corners).size < 3) continue;
				const message = `Triangle ${first / 3} of ${describeAttachment(attachment)} has no area: vertices ${corners.join(", ")} lie on one line; clipping it gives NaN.`;
				report({ at: node.item(first) ?? node, message });
				return;
			}
		},
	},
};

function mayBeClipped(rig: Rig, slot: string): boolean {
	const index = rig.slots.get(slot)?.index ?? -1;
	return clippedRanges(rig.slots, rig).some(([first, last]) => index >= first && index <= last);
}

/** In the setup order. */
const clippedRanges = memoised((slots: Rig["slots"], { skins }: Rig) =>
	clipsIn(skins).map(({ slot, node }) => {
		const first = slots.get(slot)?.index ?? 0;
		const last = slots.get(node.member("end")?.string)?.index ?? first;
		// One that ends on its own slot, or before it, never ends.
		return [first, last > first ? last : Number.POSITIVE_INFINITY] as const;
	}),
);
