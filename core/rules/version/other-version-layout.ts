import { quote } from "../../base/wording";
import { attachmentNamedBy, lacksALevel, nestKeys, unnestDeformKeys } from "../../convert/deform-group";
import { skinsAsList } from "../../convert/skin-list";
import { ATTACHMENT_TIMELINES } from "../../format/table/animation";
import { SKIN } from "../../format/table/skeleton";
import type { Typed } from "../../format/walk-format";
import type { JsonNode } from "../../json/json-node";
import type { Fix, TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { isSlotOutsideAttachments } from "../../rig/read-skin";
import type { Rig } from "../../rig/rig";
import { sequenceOf } from "../../rig/sequence";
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
		wrongKind(met, { rig, report }): void {
			const fault = otherLayoutOf(met, rig);
			if (fault) report({ at: met.node, ...fault });
		},
	},
};

/** Recognises a value of the wrong kind that would be right in another version. */
export function otherLayoutOf(
	{ node, type, field }: Typed,
	rig: Rig,
): Pick<Report, "message" | "fix" | "followsOn"> | undefined {
	const { version } = rig;
	if (type === ATTACHMENT_TIMELINES && node.kind === "array") return keysWithoutTimeline(node, rig);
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

function keysWithoutTimeline(keys: JsonNode, rig: Rig): Pick<Report, "message" | "fix" | "followsOn"> {
	const someKeyHas = (...names: string[]): boolean => keys.items().some((key) => names.some((it) => key.member(it)));
	const name = someKeyHas("mode", "index", "delay") ? "sequence" : "deform";
	const fix = (): Fix | undefined => {
		const attachment = attachmentNamedBy(rig, keys);
		const isDeform = someKeyHas("vertices", "offset", "curve");
		const isCertain = name === "sequence" ? !isDeform : isDeform || !attachment || !sequenceOf(attachment);
		return holdsKeys(keys) ? fixOf(`Put the keys inside "${name}"`, nestKeys(keys, name), isCertain) : undefined;
	};
	return {
		message: `Keys go straight under the attachment only up to 4.0; ${rig.version} ignores them unless they are inside "${name}".`,
		// The keys are then inside their timeline already, and the unknown skin or slot above them is the problem.
		followsOn: lacksALevel(rig, keys),
		fix,
	};
}

function holdsKeys(list: JsonNode): boolean {
	const isKey = (item: JsonNode): boolean =>
		item.kind === "object" && !item.member("deform") && !item.member("sequence");
	return list.length > 0 && list.items().every(isKey);
}

function fixOf(title: string, edits: TextEdit[] | undefined, safe = true): Fix | undefined {
	return edits && { title, safe, edits };
}

function skinsAsArray(skins: JsonNode): TextEdit[] | undefined {
	const holdsSlots = (skin: JsonNode): boolean =>
		skin.kind === "object" && !skin.member("attachments") && skin.members().every((slot) => slot.kind === "object");
	if (skins.length === 0 || skins.children(true).length > skins.length || !skins.members().every(holdsSlots))
		return undefined;
	return skinsAsList(skins);
}
