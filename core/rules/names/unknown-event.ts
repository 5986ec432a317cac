import { quote } from "../../base/wording";
import { insertMember, memberText } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { didYouMean } from "../did-you-mean";
import type { Rule } from "../rule";

export const unknownEvent: Rule = {
	code: "unknown-event",
	severity: "error",
	effect: "breaks",
	what: "A key fires an event that the root's `events` does not declare.",
	why: "The loader throws.",
	example: { at: "/animations/wave/events/0", bad: '{ "name": "clop" }', good: '{ "name": "clap" }' },
	check: {
		unknownName({ node, type, name, part }, { rig: { events, json }, report }): void {
			if (type.of !== "event") return;
			const sentence = `Event ${quote(name)} is not declared in the top-level "events"; the loader throws.`;
			const misspelt = didYouMean(node, part, sentence, events);
			report({
				...misspelt,
				followsOn: !events.complete,
				fix: () => [misspelt.fix?.() ?? [], name === "" ? [] : declare(name, json.root)].flat(),
			});
		},
	},
};

function declare(name: string, root: JsonNode): Fix {
	const events = root.member("events");
	const animations = root.members().findIndex((member) => member.name === "animations");
	const edit = events
		? insertMember(events, name, "{}")
		: insertMember(root, "events", `{${memberText(root, name, "{}")}}`, animations);
	return { title: `Declare event ${quote(name)}`, safe: false, edits: [edit] };
}
