import { quote } from "../../base/wording";
import { reorderChildren } from "../../json/edits";
import type { Bone } from "../../rig/rig";
import type { Rule } from "../rule";

export const invalidIkChain: Rule = {
	code: "invalid-ik-chain",
	severity: "error",
	effect: "breaks",
	what: "An IK constraint's `bones` is not one bone, or a parent and then its child; or it starts at a root.",
	why: "With no bones, or a bone that has no parent, the runtime throws. With any other chain it solves nothing, or solves wrongly.",
	example: { at: "/ik/0/bones", bad: '[ "tip", "pole" ]', good: '[ "pole", "tip" ]' },
	check: {
		constraint({ kind, node }, { rig, report }): void {
			const at = kind === "ik" ? node.member("bones") : undefined;
			if (at?.kind !== "array") return;
			const items = at.items();
			const [first, second] = items.map((item) => rig.bones.get(item.string));
			if (items.length < 1 || items.length > 2) {
				report({
					at,
					message: `IK takes one or two bones, but this has ${items.length}; the runtime ${items.length === 0 ? "throws" : "solves nothing"}.`,
				});
			} else if (first && second && second.parent !== first) {
				const isReversed = first.parent === second;
				report({
					at,
					message: `IK takes a parent and then its child, but ${quote(second.name)} is ${isReversed ? "the parent" : "not a child"} of ${quote(first.name)}; the solve is wrong.`,
					followsOn: hasLostParent(second),
					fix: () =>
						isReversed
							? { title: "Swap the bones", safe: true, edits: reorderChildren(items, items.toReversed()) }
							: undefined,
				});
			} else if (first && !first.parent) {
				const message = `Bone ${quote(first.name)} has no parent, which IK needs; the runtime throws on posing it.`;
				report({ at: items[0] ?? at, message, followsOn: hasLostParent(first) });
			}
		},
	},
};

/** Whether it names a parent that could not be found, which has its own problem. */
export function hasLostParent({ node, parent }: Bone): boolean {
	return !parent && Boolean(node.member("parent")?.string);
}
