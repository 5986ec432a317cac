import * as v from "valibot";
import { quote } from "../../base/wording";
import { renameSymbol } from "../../features/symbols/rename";
import { type FieldsOf, field } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import { attachmentsInSlot } from "../../rig/attachments";
import type { Attachment, Rig } from "../../rig/rig";
import { someNames } from "../names";
import { describePart, findPart, NAMED_KINDS, partOf, symbolOf } from "../part";
import { defineRefactoring } from "../refactoring";

const SCHEMA = v.object({
	part: field(partOf(NAMED_KINDS), "The part to rename."),
	name: field(v.string(), "Its new name, or an attachment's new key."),
});

/** It has no offers, since editors have their own command for it. */
export const renamePart = defineRefactoring({
	kind: "rename",
	title: "Rename",
	summary: "Renames a bone, slot, skin, attachment, animation, event or constraint wherever it is used.",
	schema: SCHEMA,
	plan,
});

function plan(rig: Rig, intent: FieldsOf<typeof SCHEMA>): IntentResult {
	const part = findPart(rig, intent.part);
	if ("refusal" in part) return part;
	const renamed = renameSymbol(rig, symbolOf(intent.part), intent.name);
	if ("refusal" in renamed) return renamed;
	return {
		title: `Rename ${describePart(part, intent.part.kind)} to ${quote(intent.name)}`,
		edits: renamed.edits,
		sideEffects: "key" in part && renamed.edits.length > 0 ? inOtherSkins(rig, part) : [],
	};
}

function inOtherSkins(rig: Rig, { skin, slot, key }: Attachment): string[] {
	const others = (attachmentsInSlot(rig, slot).get(key) ?? []).filter((it) => it.skin !== skin);
	if (others.length === 0) return [];
	return [`The key ${quote(key)} is renamed in the other skins too: ${someNames(others.map((it) => it.skin.name))}.`];
}
