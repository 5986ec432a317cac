import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { keyAround, timelineHeadAround, timelinesOf } from "../../../core/rig/timelines";
import { everything } from "../../fixtures/everything";

const withAllInside = (node) => [node, ...node.children().flatMap(withAllInside)];

test.each(FORMAT_VERSIONS)(
	"each value of a %s timeline leads to the head and the key that a whole read gives",
	(version) => {
		const { rig } = new RigDocument(everything(version).text);
		const timelines = rig.animations.all.flatMap((animation) => timelinesOf(rig, animation));
		expect(timelines.length).toBeGreaterThan(10);
		for (const { keys, kind, node: list, group, target } of timelines) {
			expect(keyAround(timelineHeadAround(rig, list), list)).toBeUndefined();
			for (const { node, index, time } of keys) {
				for (const value of withAllInside(node)) {
					const head = timelineHeadAround(rig, value);
					expect([head.kind === kind, head.node.pointer, head.group, head.target]).toEqual([
						true,
						list.pointer,
						group,
						target,
					]);
					const key = keyAround(head, value);
					expect([key.node.pointer, key.index, key.time]).toEqual([node.pointer, index, time]);
				}
			}
		}
	},
);
