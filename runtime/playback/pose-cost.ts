/**
 * The work of one pose, in bones and slots. Keys count too, since from 4.0 on a runtime looks for a timeline's key from
 * its start. Every key is a time to pose at, so the work of an animation grows as the square of its size.
 */
export function poseCost(
	{ bones, slots }: { readonly bones: readonly unknown[]; readonly slots: readonly unknown[] },
	keyCount: number,
): number {
	return bones.length + slots.length + keyCount / KEYS_A_BONE;
}

const KEYS_A_BONE = 100;
