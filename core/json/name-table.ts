/** Gives each member name an id. */
export class NameTable {
	/** By id. The first stands for no name. */
	readonly names: string[] = [""];
	private readonly ids = new Map<string, number>();
	private readonly tables = new Map<object, Uint8Array>();

	/** The bytes that a map has for some names, as an array by id. Ask only once the text is scanned. */
	byId(byName: ReadonlyMap<string, number>): Uint8Array {
		let table = this.tables.get(byName);
		if (!table) {
			table = new Uint8Array(this.names.length);
			for (const [name, value] of byName) {
				const id = this.ids.get(name);
				if (id !== undefined) table[id] = value;
			}
			this.tables.set(byName, table);
		}
		return table;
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
