/**
 * A `WeakMap` whose entries hang from their keys. V8's quick collections keep every value of a long-lived `WeakMap`, and
 * through those the keys, so each rig of a folder would be copied twice and then wait for a full collection.
 */
export class SideTable<Key extends object, Value> {
	get(key: Key): Value | undefined {
		return Entries.of(key).get(this) as Value | undefined;
	}

	has(key: Key): boolean {
		return Entries.of(key).has(this);
	}

	set(key: Key, value: Value): void {
		Entries.of(key).set(this, value);
	}
}

class Adopter {
	constructor(object: object) {
		// biome-ignore lint/correctness/noConstructorReturn: a subclass then puts its private field on that object.
		return object;
	}
}

/** No copy, comparison or printing of an object sees a private field. */
class Entries extends Adopter {
	readonly #byTable = new WeakMap<object, unknown>();

	static of(key: object): WeakMap<object, unknown> {
		return (#byTable in key ? key : new Entries(key)).#byTable;
	}
}
