import { quote } from "../../base/wording";
import { standInFor } from "../../format/fields";
import type { Field } from "../../format/types";
import { insertMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { renameTo } from "../fixes";
import type { Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineNeedsField: Rule = {
	code: "engine-needs-field",
	severity: "warning",
	effect: "harmless",
	what: "A field is absent that only the C# or the C++ runtime needs: the header's `hash`, the root's `bones`, a 3.8 skin's `attachments`, or a 4.0 attachment key's `name`.",
	why: "Those loaders read it without asking whether it is there.",
	example: { at: "/skeleton", bad: '{ "spine": "4.2.43" }', good: '{ "hash": "", "spine": "4.2.43" }' },
	check: {
		absentForEngine({ node, type, field, outcomes }, { rig: { version }, report }): void {
			// inferred-version tells of this one, since the value to add is a guess.
			if (field.name === "spine") return;
			// A missing field of JavaScript's own is the first thing to put right.
			if (type.requiredFields.some(({ name }) => !node.member(name))) return;
			const standIn = standInFor(node, field.name, type, version);
			// spine-cpp finds a member in any letter case.
			const isFound = standIn?.name.toLowerCase() === field.name.toLowerCase();
			const left = isFound ? { csharp: outcomes.csharp } : outcomes;
			if (!left.csharp && isFound) return;
			report({
				...(standIn ? { at: standIn, part: "name" } : { at: node }),
				...onlyIn(left, { on: "that", isExported: field.engines?.exportedWithout }),
				message: `This ${type.noun} has no ${quote(field.name)}.`,
				fix: () => (standIn ? renameTo(standIn, field.name, isFound) : addBlank(node, field)),
			});
		},
	},
};

/** Adds the value that means what leaving the field out does. */
function addBlank(object: JsonNode, { name, type }: Field): Fix {
	const json = BLANKS[type.kind] ?? "null";
	const index = type.kind === "text" ? 0 : undefined;
	return { title: `Set ${quote(name)} to ${json}`, safe: true, edits: [insertMember(object, name, json, index)] };
}

const BLANKS: Partial<Record<Field["type"]["kind"], string>> = { text: '""', list: "[]", map: "{}" };
