/** The list without the item if it has it, and otherwise with the item last. */
export function toggled<Item>(list: readonly Item[], item: Item): readonly Item[] {
	return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
