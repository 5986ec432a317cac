import type { JsonNode } from "../../json/json-node";
import type { Reporter, Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineMisreadsNumber: Rule = {
	code: "engine-misreads-number",
	severity: "hint",
	effect: "harmless",
	what: "An event's `int`, or a vertex number in `triangles`, needs more bits than spine-csharp or spine-cpp gives it.",
	why: "Both hold an `int` in 32 bits, and spine-csharp first reads it as a float. spine-cpp holds a vertex number in 16 bits.",
	example: {
		bad: '"events": { "score": { "int": 20261229 } }',
		good: '"events": { "score": { "string": "20261229" } }',
	},
	check: {
		setup({ events }, context): void {
			for (const { node } of events.all) checkInt(node, context);
		},
		timeline({ group, node }, context): void {
			if (group === "events") for (const key of node.items()) checkInt(key, context);
		},
		triangles({ node, indices, vertices }, { report }): void {
			const place = vertices.vertexCount > 2 ** 16 ? indices.findIndex((index) => index >= 2 ** 16) : -1;
			const at = place < 0 ? undefined : node.item(place);
			if (at) report({ at, ...onlyIn({ cpp: "misreads" }), message: `Vertex ${at.number} needs more than 16 bits.` });
		},
	},
};

function checkInt(event: JsonNode, { report }: Reporter): void {
	const at = event.member("int");
	const int = at?.number;
	if (!at || int === undefined || !Number.isInteger(int)) return;
	if ((int | 0) !== int) {
		report({ at, ...onlyIn({ csharp: "misreads", cpp: "misreads" }), message: `${int} needs more than 32 bits.` });
	} else if (Math.fround(int) !== int) {
		report({ at, ...onlyIn({ csharp: "misreads" }), message: `As a float, ${int} becomes ${Math.fround(int)}.` });
	}
}
