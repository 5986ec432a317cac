import { memoised } from "../base/memoised";
import type { Rig } from "./rig";

/** As `memoised`, for what is known of one part of a rig but rests on others. The results go with the setup. */
export function perSetup<Key extends object, Rest extends unknown[], Result>(
	compute: (key: Key, rig: Rig, ...rest: Rest) => Result,
): (key: Key, rig: Rig, ...rest: Rest) => Result {
	const forSetup = memoised((_bones: Rig["bones"]) => memoised(compute));
	return (key, rig, ...rest) => forSetup(rig.bones)(key, rig, ...rest);
}
