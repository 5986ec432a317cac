import { quote } from "../../base/wording";
import { ATTACHMENT_TIMELINES } from "../../format/table/animation";
import { SKIN } from "../../format/table/skeleton";
import type { Typed } from "../../format/walk-format";
import { isCompact } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix, TextEdit } from "../../protocol/problem";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { nestKeys, unnestDeformKeys } from "../../rig/move-deform-group";
import { isSlotOutsideAttachments } from "../../rig/read-skin";
import type { Report, Rule } from "../rule";

export const otherVersionLayout: Rule = {
	code: "other-version-layout",
	severity: "error",
	effect: "breaks",
	what: "Deform keys are nested one level too shallow or too deep for this version, or the skins are laid out as before 3.8.",
	why: "The runtime finds nothing where it looks, and loads the rig without them.",
	example: {
		at: "/animations/wave/attachments/default/cloth/flag",
		bad: '[ { "vertices": [ 4, 9 ] } ]',
		good: '{ "deform": [ { "vertices": [ 4, 9 ] } ] }',
	},
	check: {
		unknownMember({ node, type }, { report }): void {
			if (type !== SKIN || !isSlotOutsideAttachments(node)) return;
			const message = `Slots go straight in a skin only up to 3.7; the runtime ignores ${quote(node.name)} unless it is inside "attachments".`;
			report({
				at: node,
				part: "name",
				message,
				followsOn: !node.is(node.parent?.members().find(isSlotOutsideAttachments)),
			});
		},
		wrongKind(met, { rig: { version }, report }): void {
			const fault = otherLayoutOf(met, version);
			if (fault) report({ at: met.node, ...fault });
		},
	},
};

/** Recognises a value of the wrong kind that would be right in another version. */
export function otherLayoutOf(
	{ node, type, field }: Typed,
	version: FormatVersion,
): Pick<Report, "message" | "fix"> | undefined {
	if (type === ATTACHMENT_TIMELINES && node.kind === "array") {
		const name = node.items().some((key) => key.member("mode") ?? key.member("delay")) ? "sequence" : "deform";
		return {
			message: `Keys go straight under the attachment only up to 4.0; ${version} ignores them unless they are inside "${name}".`,
			fix: () => (holdsKeys(node) ? fixOf(`Put the keys inside "${name}"`, nestKeys(node, name)) : undefined),
		};
	}
	if (
		type.kind === "list" &&
		type.timeline?.name === "deform" &&
		node.member("deform") &&
		!TRAITS.deformUnderAttachments[version]
	) {
		return {
			message: `Keys go inside "deform" only from 4.1; ${version} wants the list straight under the attachment.`,
			fix: () => fixOf('Take the keys out of "deform"', unnestDeformKeys(node)),
		};
	}
	if (field?.name !== "skins" || type !== field.type || node.kind !== "object") return undefined;
	return {
		message: `"skins" is an object by name only up to 3.7; ${version} finds no skins in it, and wants an array of { "name", "attachments" }.`,
		fix: () => fixOf("Turn the skins into an array", skinsAsArray(node)),
	};
}

function holdsKeys(list: JsonNode): boolean {
	const isKey = (item: JsonNode): boolean =>
		item.kind === "object" && !item.member("deform") && !item.member("sequence");
	return list.length > 0 && list.items().every(isKey);
}

function fixOf(title: string, edits: TextEdit[] | undefined): Fix | undefined {
	return edits && { title, safe: true, edits };
}

function skinsAsArray(skins: JsonNode): TextEdit[] | undefined {
	const holdsSlots = (skin: JsonNode): boolean =>
		skin.kind === "object" && !skin.member("attachments") && skin.members().every((slot) => slot.kind === "object");
	if (skins.length === 0 || skins.children(true).length > skins.length || !skins.members().every(holdsSlots))
		return undefined;
	const spaced = (text: string): string => (isCompact(skins) ? text.replaceAll(" ", "") : text);
	const wrapped = skins.members().flatMap((skin) => [
		{
			start: skin.fullSpan.start,
			end: skin.start,
			text: spaced('{ "name": ') + JSON.stringify(skin.name) + spaced(', "attachments": '),
		},
		{ start: skin.end, end: skin.end, text: spaced(" }") },
	]);
	return [
		{ start: skins.start, end: skins.start + 1, text: "[" },
		...wrapped,
		{ start: skins.end - 1, end: skins.end, text: "]" },
	];
}
