/** Fills an empty skin from others, of which a later one wins. */
export function combineSkins<Skin extends { addSkin(skin: Skin): void }>(empty: Skin, skins: readonly Skin[]): Skin {
	for (const skin of skins) empty.addSkin(skin);
	return empty;
}
