/**
 * The work of one pose, in bones and slots. Keys count too, since a runtime searches from the start of any timeline
 * that `StretchedTrack` cannot cut. Every key is a time to pose at, so that work grows as the square of its size.
 */
export function poseCost(
	{ bones, slots }: { readonly bones: readonly unknown[]; readonly slots: readonly unknown[] },
	keyCount: number,
): number {
	return bones.length + slots.length + keyCount / KEYS_A_BONE;
}

const KEYS_A_BONE = 100;
