/** Gives each member name an id, and makes a string of it only the first time that it is met. */
export class NameTable {
	/** By id. The first stands for no name. */
	readonly names: string[] = [""];
	private readonly ids = new Map<string, number>();
	/** The id last met with each hash. A rig repeats a few dozen names a million times, so this nearly always hits. */
	private readonly recent = new Int32Array(RECENT_SIZE);

	/** For a name with no escapes, lying between `start` and `end`. */
	idAt(text: string, start: number, end: number, hash: number): number {
		const bucket = hash & (RECENT_SIZE - 1);
		const guess = this.recent[bucket] ?? 0;
		if (standsAt(this.names[guess] ?? "", text, start, end)) return guess;
		const id = this.idOf(text.slice(start, end));
		this.recent[bucket] = id;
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

const RECENT_SIZE = 2048;

function standsAt(name: string, text: string, start: number, end: number): boolean {
	if (name.length !== end - start) return false;
	for (let at = 0; at < name.length; at++) if (name.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
	return true;
}

/** V8 keeps one copy of each property name, and compares such strings by address. */
function internalised(name: string): string {
	const holder: Record<string, true> = Object.create(null);
	holder[name] = true;
	return Object.keys(holder)[0] ?? name;
}
