import type { JsonNode } from "../../json/json-node";
import type { Transcoder } from "../transcoder";

// The editor orders its table by things that no export holds, and repeats strings in it. For a binary to come back byte
// for byte, the header's `stringTable` gives each entry as a number: 0 for the string that the rig uses first, and so on.

export function stringTable(io: Transcoder): void {
	const { strings, wire } = io;
	io.source?.take("stringTable");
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
	const order = strings.all.map((string) => turns.get(string ?? "")).filter((turn) => turn !== undefined);
	if (order.every((turn, index) => turn === index)) return;
	for (const turn of order) sink.push(turn);
	sink.pushed("stringTable");
}

/** The table for the strings that a rig uses. Any order will do, so one that edits have outdated does no harm. */
export function arrangeStrings(root: JsonNode, used: readonly string[]): string[] {
	const order = root.member("skeleton")?.member("stringTable")?.numbers() ?? [];
	const ordered = order.flatMap((turn) => used[turn] ?? []);
	const placed = new Set(ordered);
	return [...ordered, ...used.filter((string) => !placed.has(string))];
}
