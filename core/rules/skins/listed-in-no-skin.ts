import { capitalised, quote } from "../../base/wording";
import { CONSTRAINT_KINDS, type ConstraintKind } from "../../format/types";
import type { Declared } from "../../rig/declarations";
import { declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { removeMember } from "../fixes";
import type { Rule } from "../rule";

export const listedInNoSkin: Rule = {
	code: "listed-in-no-skin",
	severity: "warning",
	effect: "misplays",
	what: 'A bone or a constraint has `"skin": true`, but no skin lists it.',
	why: "It is never active: the bone's slots vanish, and the constraint never runs.",
	example: {
		at: "/bones/3",
		bad: '{ "name": "goal", "parent": "root", "skin": true }',
		good: '{ "name": "goal", "parent": "root" }',
	},
	check: {
		setup(rig, { report }): void {
			const unlisted = ({ name, node }: Declared, kind: "bone" | ConstraintKind, outcome: string): void => {
				const at = node.member("skin") ?? node;
				report({
					at,
					message: `${capitalised(nounOf(kind))} ${quote(name)} is active only with a skin, but no skin lists it, so ${outcome}.`,
					followsOn: !listsAreSound(rig, kind),
					fix: () => removeMember(at, false),
				});
			};
			const skinBones = rig.bones.all.filter((bone) => bone.skinOnly);
			const active = new Set(
				skinBones.length > 0 ? rig.skins.all.flatMap((skin) => [...bonesActivatedBy(skin, rig)]) : [],
			);
			for (const bone of skinBones) if (!active.has(bone)) unlisted(bone, "bone", "its slots never show");
			for (const kind of CONSTRAINT_KINDS) {
				const needingSkin = rig.constraintsByKind[kind].all.filter((constraint) => constraint.skinOnly);
				const listedNames = new Set(needingSkin.length > 0 ? namesListed(rig, kind) : []);
				for (const constraint of needingSkin)
					if (!listedNames.has(constraint.name)) unlisted(constraint, kind, "it never runs");
			}
		},
	},
};

function namesListed(rig: Rig, kind: "bone" | ConstraintKind): (string | undefined)[] {
	const list = kind === "bone" ? "bones" : kind;
	return rig.skins.all.flatMap(
		(skin) =>
			skin.node
				.member(list)
				?.items()
				.map((item) => item.string) ?? [],
	);
}

/** A misspelt name in a skin's list may be the missing one. */
function listsAreSound(rig: Rig, kind: "bone" | ConstraintKind): boolean {
	return rig.skins.complete && namesListed(rig, kind).every((name) => declarationsOf(rig, kind).get(name));
}
