const RECENT_SIZE = 2048;

/** Gives each member name an id, and makes a string of it only the first time that it is met. */
export class NameTable {
	/** By id. The first stands for no name. */
	readonly names: string[] = [""];
	private readonly ids = new Map<string, number>();
	/** For each hash, where a name with it was last met: start, end and id. A rig repeats a few dozen names a million times. */
	private readonly recent = new Int32Array(RECENT_SIZE * 3);

	/** For a name in plain ASCII, lying between `start` and `end` of the text and of its bytes. */
	idAt(text: string, bytes: Uint8Array, start: number, end: number, hash: number): number {
		const { recent } = this;
		const slot = (hash & (RECENT_SIZE - 1)) * 3;
		let met = recent[slot] ?? 0;
		if (recent[slot + 1] === met + end - start) {
			let at = start;
			while (at < end && bytes[at] === bytes[met++]) at++;
			if (at === end) return recent[slot + 2] ?? 0;
		}
		const id = this.idOf(text.slice(start, end));
		recent[slot] = start;
		recent[slot + 1] = end;
		recent[slot + 2] = id;
		return id;
	}

	idOf(name: string): number {
		if (name === "") return 0;
		let id = this.ids.get(name);
		if (id === undefined) {
			id = this.names.push(internalised(name)) - 1;
			this.ids.set(name, id);
		}
		return id;
	}
}

/** V8 keeps one copy of each property name, and compares such strings by address. */
function internalised(name: string): string {
	const holder: Record<string, true> = Object.create(null);
	holder[name] = true;
	return Object.keys(holder)[0] ?? name;
}
