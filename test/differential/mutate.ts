/** A seeded source of numbers from 0 up to 1 (mulberry32). */
export function randomFrom(seed) {
	let state = Math.imul(seed + 1, 0x9e3779b1);
	return () => {
		state = (state + 0x6d2b79f5) | 0;
		let mixed = Math.imul(state ^ (state >>> 15), state | 1);
		mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
		return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
	};
}

const isContainer = (value) => typeof value === "object" && value !== null;

/** The path of every value, and every word of the rig. */
export function survey(rig) {
	const paths = [];
	const words = new Set();
	const visit = (value, path) => {
		if (path.length > 0) paths.push(path);
		if (typeof value === "string") words.add(value);
		if (!isContainer(value)) return;
		for (const [key, child] of Object.entries(value)) {
			if (!Array.isArray(value)) words.add(key);
			visit(child, [...path, Array.isArray(value) ? Number(key) : key]);
		}
	};
	visit(rig, []);
	// Numbers in arrays are most of any rig, so places are drawn by their kind first.
	const byKind = new Map();
	for (const path of paths) {
		const kind = [path[0], path.length, ...path.slice(-2).map((key) => (typeof key === "number" ? "#" : key))].join();
		byKind.set(kind, [...(byKind.get(kind) ?? []), path]);
	}
	return { text: JSON.stringify(rig), kinds: [...byKind.values()], words: [...words] };
}

/** The rig with one value deleted, duplicated, swapped, retyped, renamed or nudged. */
export function mutate({ text, kinds, words }, seed) {
	const random = randomFrom(seed);
	const pick = (choices) => choices[Math.floor(random() * choices.length)];
	const rig = JSON.parse(text);
	const path = pick(pick(kinds));
	const holder = path.slice(0, -1).reduce((value, key) => value[key], rig);
	const key = path.at(-1);
	const value = holder[key];
	const inArray = Array.isArray(holder);
	const other = inArray ? Math.floor(random() * holder.length) : pick(Object.keys(holder));
	const misspelt = (word) => pick([`${word}x`, word.slice(1), word.toUpperCase(), "", pick(words), pick(words)]);
	const set = (replacement) => {
		holder[key] = replacement;
		return JSON.stringify(replacement)?.slice(0, 60);
	};
	const operations = {
		delete: () => (inArray ? holder.splice(key, 1).length : delete holder[key]),
		duplicate() {
			if (inArray) return holder.splice(other, 0, structuredClone(value)).length + other - 1;
			const name = pick(words);
			holder[name] = structuredClone(value);
			return name;
		},
		swap() {
			[holder[key], holder[other]] = [holder[other], holder[key]];
			return other;
		},
		retype: () => set(pick([null, true, false, 0, 1, "", "x", [], {}, [value], JSON.stringify(value)])),
		rename() {
			if (typeof value === "string" && (inArray || random() < 0.7)) return set(misspelt(value));
			if (inArray) return operations.retype();
			const name = misspelt(key);
			delete holder[key];
			holder[name] = value;
			return name;
		},
		nudge() {
			if (typeof value === "boolean") return set(!value);
			if (typeof value !== "number") return operations[pick(["rename", "delete", "swap"])]();
			return set(
				pick([0, -1, -value, value + 1, value - 1, value + 0.5, value * 2, value * 1000, value / 1e6, 1e8, 1e30]),
			);
		},
	};
	const operation = pick([...Object.keys(operations), "nudge"]);
	const detail = operations[operation]();
	return { rig, path, description: `${operation} /${path.join("/")} (${detail})` };
}
