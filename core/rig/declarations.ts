import { MemoHolder } from "../base/memoised";
import { standInFor } from "../format/fields";
import type { ObjectType } from "../format/types";
import type { JsonKind, JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";

export interface Declared {
	readonly name: string;
	readonly node: JsonNode;
}

/** The things of one kind that a rig declares, in order. */
export class Declarations<T extends Declared> extends MemoHolder {
	private ordered: T[] = [];
	private indexByName = new Map<string, number>();

	/** False when some of them could not be read, so that a name which is not here may still have been meant. */
	complete = true;

	get all(): readonly T[] {
		return this.ordered;
	}

	/** The first of that name, as the runtimes' `find` methods give. */
	get(name: string | undefined): T | undefined {
		const index = name === undefined ? undefined : this.indexByName.get(name);
		return index === undefined ? undefined : this.ordered[index];
	}

	names(): Iterable<string> {
		return this.indexByName.keys();
	}

	/** A copy with others of the same names in their places. Nothing may be added to either afterwards. */
	map(replace: (declared: T) => T): Declarations<T> {
		return this.withSameNames(this.ordered.map(replace));
	}

	/** The same for one of them. */
	replaced(old: T, now: T): Declarations<T> {
		return this.withSameNames(this.ordered.with(this.ordered.indexOf(old), now));
	}

	/** One with no readable name still takes its index. */
	add(declared: T, named = true): void {
		this.ordered.push(declared);
		if (!named) this.complete = false;
		else if (!this.indexByName.has(declared.name)) this.indexByName.set(declared.name, this.ordered.length - 1);
	}

	private withSameNames(ordered: T[]): Declarations<T> {
		const copy = new Declarations<T>();
		copy.ordered = ordered;
		copy.indexByName = this.indexByName;
		copy.complete = this.complete;
		return copy;
	}
}

/** Whether a member that holds declarations is either in good order or plainly absent. */
export function isReadable(
	owner: JsonNode,
	name: string,
	kind: JsonKind,
	type: ObjectType,
	version: FormatVersion,
): boolean {
	const member = owner.member(name);
	if (member) return member.kind === kind && !member.damaged;
	return owner.kind === "object" && !owner.damaged && !standInFor(owner, name, type, version);
}
