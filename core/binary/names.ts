/** The names that a binary refers to by index. */
export class Names {
	/** Constraints of several kinds may share their indices, which leaves holes. */
	readonly all: (string | undefined)[] = [];
	private readonly indices = new Map<string, number>();

	constructor(readonly noun: string) {}

	/** Of two entries with one name, the editor refers to the later. */
	add(name: string, index = this.all.length): number {
		this.all[index] = name;
		this.indices.set(name, index);
		return index;
	}

	indexOf(name: string): number | undefined {
		return this.indices.get(name);
	}
}
