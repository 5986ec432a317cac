/** Puts each skin in the first outfit where nothing that it claims, such as a slot, is taken yet. */
export function packOutfits(claimsBySkin: ReadonlyMap<string, ReadonlySet<string>>): string[][] {
	const outfits: { readonly skins: string[]; readonly taken: Set<string> }[] = [];
	for (const [skin, claimed] of claimsBySkin) {
		const outfit = outfits.find(({ taken }) => [...claimed].every((claim) => !taken.has(claim)));
		outfit?.skins.push(skin);
		for (const claim of claimed) outfit?.taken.add(claim);
		if (!outfit) outfits.push({ skins: [skin], taken: new Set(claimed) });
	}
	return outfits.map(({ skins }) => skins);
}
