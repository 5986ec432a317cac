/** A mistake that people make, and how to make it in a real export. */
export interface Slip {
	/** Its row in the table. */
	readonly name: string;
	/** The rules that may be said to have found it. */
	readonly codes: readonly string[];
	/** Makes the mistake once, at a random place in `animation`. Nothing when it does not apply there. */
	readonly plant: (site: Site) => Planted | undefined;
}

export interface Site {
	/** The whole export, parsed. It is shared, so leave it as it is. */
	readonly rig;
	/** A copy of one of its animations, to change. */
	readonly animation;
	/** Numbers from 0 up to 1. */
	readonly random: () => number;
}

export interface Planted {
	/** The path, within the animation, that a problem must point at or into. */
	readonly at: readonly (string | number)[];
	/** Members of the rig that the mistake replaces too, such as `skins`. */
	readonly setup?: object;
	/** Whether a fix has undone it. Without this, the animation must be as it was, but for rounding. */
	readonly isUndone?: (fixedAnimation) => boolean;
}

export const pick = <Item>(items: readonly Item[], random: () => number): Item | undefined =>
	items[Math.floor(random() * items.length)];

/** The lists of keys in a parsed animation. `kind` is "rotate", "deform", "ik" and so on, in every version. */
export function timelinesIn(value, path = []) {
	if (path.length === 1 && path[0] === "drawOrderFolder")
		return value.map(({ keys }, index) => ({ path: [...path, index, "keys"], kind: path[0], keys }));
	if (Array.isArray(value)) {
		const kind = ["deform", "ik", "transform"].includes(path[0]) ? path[0] : path.at(-1);
		return [{ path, kind, keys: value }];
	}
	if (typeof value !== "object" || value === null) return [];
	return Object.entries(value).flatMap(([name, inner]) => timelinesIn(inner, [...path, name]));
}

export const keysAt = (animation, path) => path.reduce((inner, name) => inner[name], animation);

/** Every key of these timelines, with its neighbours. */
export function keysIn(timelines) {
	return timelines.flatMap(({ path, kind, keys }) =>
		keys.map((key, index) => ({ path, kind, keys, key, index, previous: keys[index - 1], next: keys[index + 1] })),
	);
}
