import { rounded } from "../base/numbers";
import { pointerOf } from "../base/pointer";
import type { JsonNode } from "../json/json-node";
import { ancestry } from "../rig/timelines";

/** The way to a value by names and times, which is the same in every rig that has it. */
export type Path = readonly string[];

/** A place is written as a pointer is. */
export const placeOfPath: (path: Path) => string = pointerOf;

/** It ends at an array of numbers, whose items have no names. */
export function pathOf(node: JsonNode): Path {
	const steps = ancestry(node).filter(({ key, kind }) => typeof key === "string" || kind !== "number");
	return steps.map((step) => idOf(step, steps[0]?.name));
}

/** The members or items of a container in `section`, in order. Of several with one id, the later ones are numbered. */
export function childrenById(container: JsonNode | undefined, section: string | undefined): Map<string, JsonNode> {
	const children = new Map<string, JsonNode>();
	const repeats = new Map<string, number>();
	for (const child of container?.children() ?? []) {
		const own = idOf(child, section);
		let id = own;
		while (children.has(id)) {
			repeats.set(own, (repeats.get(own) ?? 1) + 1);
			id = `${own}#${repeats.get(own)}`;
		}
		children.set(id, child);
	}
	return children;
}

function idOf(node: JsonNode, section: string | undefined): string {
	if (typeof node.key === "string" || node.kind !== "object")
		return node.parent?.kind === "array" ? (node.string ?? node.name) : node.name;
	const name = node.member("name")?.string ?? "";
	if (section !== "animations") return section === "constraints" ? `${node.member("type")?.string}:${name}` : name;
	const list = node.parent?.name;
	if (list === "drawOrderFolder") {
		return (node.member("slots")?.items() ?? [])
			.map(({ string }) => string)
			.sort()
			.join();
	}
	// Up to 4.2 the editor writes four decimals of a time, and from 4.3 all of them.
	const time = `@${rounded(node.numberOr("time", 0))}`;
	return list === "events" && node.parent?.parent?.parent?.name === "animations" ? `${time} ${name}` : time;
}

/** Follows paths in one text, and lists each container only once. */
export class Places {
	private readonly listed = new Map<JsonNode, ReadonlyMap<string, JsonNode>>();

	constructor(private readonly root: JsonNode) {}

	at(path: Path): JsonNode | undefined {
		const { node, missing } = this.follow(path);
		return missing === undefined ? node : undefined;
	}

	/** Of the value, or of the first thing on the way to it that is missing. A missing item has only its list. */
	pointerOf(path: Path): string {
		const { node, missing } = this.follow(path);
		return node.pointer + (missing !== undefined && node.kind === "object" ? placeOfPath([missing]) : "");
	}

	private follow(path: Path): { readonly node: JsonNode; readonly missing?: string } {
		let node = this.root;
		for (const id of path) {
			const children = this.listed.get(node) ?? childrenById(node, path[0]);
			this.listed.set(node, children);
			const child = children.get(id);
			if (!child) return { node, missing: id };
			node = child;
		}
		return { node };
	}
}
