/** Puts each skin in the first outfit where nothing that it claims, such as a slot, is taken yet. */
export function packOutfits(claimsBySkin: ReadonlyMap<string, ReadonlySet<string>>): string[][] {
	const outfits: { readonly skins: string[]; readonly taken: Set<string> }[] = [];
	// Thousands of skins may fill one slot, so the search starts past the outfits that are known to have it.
	const firstFree = new Map<string, number>();
	for (const [skin, claimed] of claimsBySkin) {
		const claims = [...claimed];
		let index = claims.reduce((latest, claim) => Math.max(latest, firstFree.get(claim) ?? 0), 0);
		while (claims.some((claim) => outfits[index]?.taken.has(claim))) index++;
		const outfit = outfits[index] ?? { skins: [], taken: new Set() };
		outfits[index] = outfit;
		outfit.skins.push(skin);
		for (const claim of claims) {
			outfit.taken.add(claim);
			if ((firstFree.get(claim) ?? 0) === index) firstFree.set(claim, index + 1);
		}
	}
	return outfits.map(({ skins }) => skins);
}
