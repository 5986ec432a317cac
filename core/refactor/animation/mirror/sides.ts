/** Two words that tell the sides apart in a name. */
export type WordPair = readonly [string, string];

export interface Sides {
	/** What a name could be on the other side, likeliest first. */
	readonly candidates: (name: string) => string[];
	/** The name's partner among those that exist, or itself. A name is always its partner's partner. */
	readonly partner: (name: string, exists: (name: string) => boolean) => string;
	/** Whether it has a word for a side. */
	readonly hasSide: (name: string) => boolean;
}

const USUAL_PAIRS: readonly WordPair[] = [
	["left", "right"],
	["l", "r"],
	["左", "右"],
];

/** The words of `arm_l`, `LArm`, `leftArm2` and `ARM.LEFT`. */
const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu;

export function sidesOf(extra: readonly WordPair[]): Sides {
	const bothWays = [...extra, ...USUAL_PAIRS].flatMap(([one, other]): WordPair[] => [
		[one, other],
		[other, one],
	]);
	const opposites = new Map(bothWays.map(([one, other]) => [one.toLowerCase(), other] as const).reverse());
	const opposite = (word: string): string => inCaseOf(word, opposites.get(word.toLowerCase()) ?? word);
	const hasSide = (name: string): boolean => name.replace(WORD, opposite) !== name;

	const candidates = (name: string): string[] => {
		const words = [...name.matchAll(WORD)].filter(([word]) => opposites.has(word.toLowerCase())).slice(0, MOST_WORDS);
		const lower = name.toLowerCase();
		const swapped = (index: number, length: number, other: string): string =>
			name.slice(0, index) + other + name.slice(index + length);
		// A single letter means a side only as a word, but "leftarm" and "左腕" have no words to go by.
		const inside = bothWays.flatMap(([one, other]) => {
			const index = /^[a-z]$/i.test(one) ? -1 : lower.indexOf(one.toLowerCase());
			const found = name.slice(index, index + one.length);
			return index < 0 ? [] : [other, inCaseOf(found, other)].map((it) => swapped(index, one.length, it));
		});
		const alone = words.map(({ 0: word, index }) => swapped(index, word.length, opposite(word)));
		return [name.replace(WORD, opposite), ...alone, ...inside].filter((other) => other !== name);
	};
	const partner = (name: string, exists: (name: string) => boolean): string => {
		const other = candidates(name).find(exists);
		return other !== undefined && candidates(other).find(exists) === name ? other : name;
	};
	return { candidates, partner, hasSide };
}

/** No real name has more, and each costs a copy of the name. */
const MOST_WORDS = 8;

function inCaseOf(model: string, word: string): string {
	if (word.toLowerCase() === model.toLowerCase()) return model;
	if (model === model.toLowerCase()) return word.toLowerCase();
	return model === model.toUpperCase()
		? word.toUpperCase()
		: word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}
