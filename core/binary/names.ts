/** The names that a binary refers to by index. */
export class Names {
	/** Constraints of several kinds may share their indices, which leaves holes. */
	readonly all: (string | undefined)[] = [];
	/** Made when first asked for, which decoding never does. */
	private indices: Map<string | undefined, number> | undefined;

	constructor(readonly noun: string) {}

	/** Of two entries with one name, the editor refers to the later. */
	add(name: string, index = this.all.length): number {
		this.all[index] = name;
		this.indices?.set(name, index);
		return index;
	}

	indexOf(name: string): number | undefined {
		this.indices ??= new Map(Array.from(this.all, (known, index) => [known, index]));
		return this.indices.get(name);
	}
}
