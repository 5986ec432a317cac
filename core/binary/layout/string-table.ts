import type { JsonNode } from "../../json/json-node";
import type { Transcoder } from "../transcoder";

// The editor orders its table by things that no export holds, and repeats strings in it. For a binary to come back byte
// for byte, the header's `stringTable` gives each entry as a number: 0 for the string that the rig uses first, and so on.
// The editor also keeps the names of attachments that it did not export. -1 is the first in `unusedStrings`, and so on.

export function stringTable(io: Transcoder): void {
	const { strings, wire } = io;
	io.source?.take("stringTable");
	io.source?.take("unusedStrings");
	io.sink?.open("stringTable", "array");
	for (let index = 0, count = wire.count(strings.all.length); index < count; index++) {
		strings.add(io.required(wire.string(strings.all[index] ?? null)), index);
	}
	io.sink?.close(false);
}

/** Notes the table's order in the header, unless it is the order of first use. */
export function noteStringOrder({ sink, strings, usedStrings }: Transcoder): void {
	if (!sink) return;
	const turns = new Map(Array.from(usedStrings, (string, turn) => [string, turn]));
	const unused: string[] = [];
	const order = strings.all.map((string = "") => turns.get(string) ?? -unused.push(string));
	if (order.every((turn, index) => turn === index)) return;
	for (const turn of order) sink.push(turn);
	sink.pushed("stringTable");
	sink.open("unusedStrings", "array");
	for (const [index, string] of unused.entries()) sink.text(index, string);
	sink.close(false);
}

/** The table for the strings that a rig uses. Any order will do, so one that edits have outdated does no harm. */
export function arrangeStrings(root: JsonNode, used: readonly string[]): string[] {
	const header = root.member("skeleton");
	const unused = header?.member("unusedStrings")?.items() ?? [];
	const order = header?.member("stringTable")?.numbers() ?? [];
	const ordered = order.flatMap((turn) => used[turn] ?? unused[-1 - turn]?.string ?? []);
	const placed = new Set(ordered);
	return [...ordered, ...used.filter((string) => !placed.has(string))];
}
