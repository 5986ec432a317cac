import { memoised } from "../base/memoised";
import type { Rig } from "./rig";

/** As `memoised`, for what is known of a skin or an attachment but rests on other parts, whose edits those outlive. */
export function perSetup<Key extends object, Result>(
	compute: (key: Key, rig: Rig) => Result,
): (key: Key, rig: Rig) => Result {
	const forSetup = memoised((_bones: Rig["bones"]) => memoised(compute));
	return (key, rig) => forSetup(rig.bones)(key, rig);
}
