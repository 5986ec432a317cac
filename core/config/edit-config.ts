import { removeChildren, setMember } from "../json/edits";
import { JsonDocument } from "../json/json-document";
import type { Refusal } from "../protocol/intents";
import type { TextEdit } from "../protocol/problem";
import type { ConfigChange } from "../protocol/requests";

/** The edits that change one setting of a config, and leave the rest of its text as it is. */
export function editConfig(text: string, { setting, value }: ConfigChange): { edits: TextEdit[] } | Refusal {
	const { root, errors } = new JsonDocument(text);
	if (root.kind !== "object" || errors.length > 0) return { refusal: "The config is not valid JSON. Fix it first." };
	const old = root.member(setting);
	if (value === null) return { edits: removeChildren(old ? [old] : []) };
	return { edits: [setMember(root, setting, JSON.stringify(value).replaceAll(",", ", "))] };
}
