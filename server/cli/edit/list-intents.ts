import { describeIntents } from "../../../core";

/** What `rigscope edit --list` prints. */
export function listIntents(): string {
	const entries = describeIntents().map(({ kind, summary, fields }) =>
		[`${kind}: ${summary}`, ...fields.map((it) => `  ${it.name}: ${it.type}\n      ${it.description}`)].join("\n"),
	);
	return `${[...entries, HOW_TO_WRITE].join("\n\n")}\n`;
}

const HOW_TO_WRITE = `An intent is a JSON object with its "kind" and its fields. A field with ? may be left out.
  {"kind": "rename", "part": {"kind": "bone", "name": "arm"}, "name": "left-arm"}`;
