/** Gives each member name an id. */
export class NameTable {
	/** By id. The first stands for `NO_NAME`. */
	readonly names: string[] = [""];
	private readonly ids = new Map<string, number>();

	idOf(name: string): number {
		let id = this.ids.get(name);
		if (id === undefined) {
			id = this.names.push(internalised(name)) - 1;
			this.ids.set(name, id);
		}
		return id;
	}
}

/** V8 keeps one copy of each property name, and compares such strings by address. */
export function internalised(name: string): string {
	const holder: Record<string, true> = Object.create(null);
	holder[name] = true;
	return Object.keys(holder)[0] ?? name;
}
