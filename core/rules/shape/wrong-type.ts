import { listed, quote, withArticle } from "../../base/wording";
import type { Field, ValueType } from "../../format/types";
import { replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { hasAudio } from "../../rig/events";
import { nounOf, type Rig } from "../../rig/rig";
import { outcomesOfVersion } from "../engines/engine-rejects-version";
import { changeTo, removeMember } from "../fixes";
import type { EngineFault, Report, Rule } from "../rule";
import { otherLayoutOf } from "../version/other-version-layout";

export const wrongType: Rule = {
	code: "wrong-type",
	severity: "error",
	effect: "breaks",
	what: "A value is of another JSON type than its field takes. It is a warning when no pose depends on it.",
	why: 'The runtimes convert nothing: "30" plus a key of 45 is 3045 degrees, "false" is true, and null is 0 and not the default.',
	example: { at: "/bones/0", bad: '{ "name": "root", "rotation": "30" }', good: '{ "name": "root", "rotation": 30 }' },
	check: {
		wrongKind(met, { rig, report }): void {
			if (otherLayoutOf(met, rig)) return;
			const { node, type, field } = met;
			if (!node.parent && node.string?.startsWith("{")) {
				report({ at: node, message: "The whole file is one string with JSON in it: the rig was serialised twice." });
				return;
			}
			const isInert = field?.cosmetic && type.kind !== "color";
			const inert = isInert ? ({ severity: "warning", effect: "harmless" } as const) : undefined;
			const engines = engineFaultOf(node, type, field, rig);
			if (type.kind === "number" && typeof node.key === "number" && node.length > 0) {
				report({ ...nestedNumbers(node), ...inert, engines });
				return;
			}
			const outcome = isInert ? "" : `; ${outcomeOf(node, type)}`;
			report({
				at: node,
				...inert,
				engines,
				message: () => `${subjectOf(node)} must be ${expectationOf(type)}, but is ${describeValue(node)}${outcome}.`,
				fix: () => conversionOf(node, type, field),
			});
		},
	},
};

export function describeValue(node: JsonNode): string {
	if (node.kind === "string") return `the text ${quote(node.string ?? "")}`;
	if (node.kind === "number") return `the number ${node.number}`;
	return node.kind === "object" || node.kind === "array" ? `an ${node.kind}` : node.text;
}

function subjectOf({ key, parent }: JsonNode): string {
	if (!parent) return "A skeleton";
	return typeof key === "string" ? quote(key) : `Item ${key} of ${quote(parent.name)}`;
}

function expectationOf(type: ValueType): string {
	switch (type.kind) {
		case "number":
			return "a number";
		case "boolean":
			return "true or false";
		case "numbers":
			return "an array of numbers";
		case "list":
			return type.timeline ? "an array of keys" : "an array";
		case "color":
			return 'a colour in quotes, such as "ffffffff"';
		case "choice":
			return listed(type.values.map(quote), "or");
		case "name":
			return `the name of ${withArticle(nounOf(type.of))}`;
		case "text":
			return "text in quotes";
		default:
			return "an object";
	}
}

function outcomeOf(node: JsonNode, type: ValueType): string {
	if (type.kind === "number")
		return node.kind === "null" ? "the runtime reads 0, not the default" : "the runtime joins it as text or gets NaN";
	if (type.kind === "boolean" && node.string) return "the runtime takes any text for true";
	return "the runtime throws or ignores it";
}

function engineFaultOf(node: JsonNode, type: ValueType, field: Field | undefined, rig: Rig): EngineFault | undefined {
	if (node.is(rig.header.versionNode)) return { outcomes: outcomesOfVersion(rig) };
	const skips = field?.engines?.csharpSkips;
	if (skips === "always" || (skips === "without audio" && !hasAudio(eventOf(node.parent, rig)))) return undefined;
	const isQuoted = type.kind === "number" && isNumeral(node.string?.trim());
	return { outcomes: { csharp: "throws" }, ...(isQuoted && { on: "a number in quotes" }) };
}

function eventOf(eventOrKey: JsonNode | undefined, rig: Rig): JsonNode | undefined {
	return rig.events.get(eventOrKey?.member("name")?.string)?.node ?? eventOrKey;
}

function conversionOf(node: JsonNode, type: ValueType, field: Field | undefined): Fix | undefined {
	const text = node.string?.trim();
	if (type.kind === "number" && isNumeral(text)) return unquoteNumbers(node);
	if (type.kind === "boolean" && /^(true|false)$/i.test(text ?? ""))
		return changeTo(node, text?.toLowerCase() === "true", true);
	if (type.kind === "boolean" && (node.number === 0 || node.number === 1))
		return changeTo(node, node.number === 1, true);
	if (type.kind === "text" && node.kind === "number")
		return changeTo(
			node,
			node.text,
			field?.cosmetic === true && (field.name !== "spine" || /^[34]\.\d$/.test(node.text)),
		);
	const isOptional = field?.type === type && !field.required && field.name !== "time" && type.kind !== "list";
	if (node.kind === "null" && isOptional) return removeMember(node, false);
	return undefined;
}

function isNumeral(text: string | undefined): boolean {
	return /^-?\d{1,15}(\.\d{1,20})?(e-\d{1,2})?$/i.test(text ?? "");
}

/** Only the first stray item of an array is reported, so its fix takes in the others. */
function unquoteNumbers(node: JsonNode): Fix {
	const quoted = (typeof node.key === "number" && node.parent?.items()) || [node];
	const edits = quoted
		.filter((item) => isNumeral(item.string?.trim()))
		.map((item) => replaceValue(item, String(Number(item.string))));
	// Six or eight digits, or a leading 0, may be a colour or a name in the wrong place.
	const safe = !quoted.some((item) => /^(\d\d){3,4}$|^-?0\d/.test(item.string?.trim() ?? ""));
	return { title: "Remove the quotes", safe, edits };
}

/** A script that holds points as `[x, y]` or `{ x, y }` has written them as they are. */
function nestedNumbers(first: JsonNode): Report {
	const name = first.parent?.name ?? "";
	const found = first.kind === "object" ? "objects" : first.length === 2 ? "pairs" : "arrays";
	const example = name === "vertices" || name === "uvs" ? ", as in [x1, y1, x2, y2]" : "";
	return {
		at: first,
		message: `${quote(name)} holds nested ${found}, but must be one flat list of numbers${example}.`,
		fix: () => flatten(first.parent?.items() ?? [], name === "triangles" ? 3 : 2),
	};
}

function flatten(groups: readonly JsonNode[], groupSize: number): Fix | undefined {
	if (!groups.every((group) => group.isNumberArray && group.length > 0)) return undefined;
	const edits = groups.map((group) => {
		const inner = group.text.slice(1, -1);
		// A line comment needs the line break after it.
		return replaceValue(group, inner.includes("//") ? inner : inner.trim());
	});
	// Groups of another size, such as [x, y, z], would put every later number in the wrong place.
	return { title: "Flatten the array", safe: groups.every(({ length }) => length === groupSize), edits };
}
